"""Rebuild the tables of docs/people-ranking.md: how well each method finds people's labelled events.

Usage: python benchmarks/people_quality.py [--data ../shared/data] [--seeds 1]

The learnt rows are cross-validated on celebrities and legislators: a person's posts are read by networks that
never saw that person (training/events/held_out.npz), and weighed by a scorer fitted here on the other folds.
The invented feeds are those that the networks never saw, and their scorer is cross-validated likewise.
The ordinary people, whom nothing was trained on, get the package's own weights. Seeds are the topic model's.
"""

import argparse
import runpy
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import timeline as tl
from timeline.evaluation import read_gold_events, score_people
from timeline.people.ranking import find_events
from timeline.people.ranking.events import LEAST_SCORE

sys.path.append(str(Path(__file__).resolve().parents[1] / "training" / "events"))
from corpus import LABELLED
from judged import INVENTED, Judged
from stack import fit_lives, fit_scorer, held_out_weights, make_examples, without_topics

CORPORA = (*LABELLED, "ordinary", INVENTED)
TOP = 60
UNSUPERVISED = {
    "`--rank model`": {"rank": "model"},
    "`--preset paper`": {"preset": "paper"},
    "`--method multilevel-lda`": {"method": "multilevel-lda"},
    "`--method person-dp`": {"method": "person-dp"},
    "`--method public-dp`": {"method": "public-dp"},
}


def timeline_of(user, entries):
    """`entries` are (score, category, id of the shown post, ids of the support), best first."""
    return tl.Timeline(
        kind="person",
        subject=user,
        entries=[
            tl.Entry(
                date=None,
                rank=rank,
                score=score,
                category=kind,
                excerpts=[tl.Excerpt(id=shown, text="")],
                support=ids,
            )
            for rank, (score, kind, shown, ids) in enumerate(entries, 1)
        ],
    )


def learnt_timeline(life, top=TOP, **weights):
    ids = life.posts.id
    events = find_events(life, top, **weights)
    return timeline_of(
        life.user, [(e.score, e.category, ids[e.shown], ids[e.support].tolist()) for e in events]
    )


def learnt_rows(posts, judged, seed):
    """Yield a row's name, a corpus, and its timelines: long ones, then those of the default length."""
    lives = {
        (name, alone): fit_lives(posts[name], alone, seed) for name in CORPORA for alone in (False, True)
    }
    for blind in (False, True):
        view = without_topics if blind else lambda life: life
        taught = [
            view(life) for (name, _), own in lives.items() if name in judged.posts for life in own.values()
        ]
        examples = make_examples(taught, judged)
        weights = held_out_weights(examples, judged)
        for_strangers = {"scorer": fit_scorer(examples)} if blind else {}
        rows = (
            {"without the topic model's features": False}
            if blind
            else {"default": False, "each person alone": True}
        )
        for row, alone in rows.items():
            for name in CORPORA:
                people = [
                    (view(life), weights.get(life.user, for_strangers))
                    for life in lives[name, alone].values()
                ]
                long, default = (
                    [learnt_timeline(life, top, **own) for life, own in people] for top in (TOP, None)
                )
                yield row, name, long, default


def burst_timelines(data, posts):
    bursts = runpy.run_path(str(data.parent / "tools" / "score_people.py"))["bursts"]
    feeds = defaultdict(list)
    for post_id, user, moment, text in zip(
        posts.id, posts.user, posts.time.astype(str), posts.text, strict=True
    ):
        feeds[user].append({"id": post_id, "time": moment, "text": text})
    return [
        timeline_of(user, [(0, None, shown, []) for shown in bursts(feed)[:TOP]])
        for user, feed in feeds.items()
    ]


def print_table(heads, rows):
    for cells in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:.3f}" for cell in cells), "|")
    print()


def print_calibration(timelines, event_of):
    scores, is_new, seen = [], [], {None}
    for entry in (entry for timeline in timelines for entry in timeline.entries):
        event = event_of.get(entry.excerpts[0].id)
        scores.append(entry.score)
        is_new.append(event not in seen)
        seen.add(event)
    edges = [0, 0.1, LEAST_SCORE, 0.5, 0.7, 1]
    band = np.digitize(scores, edges[1:-1])
    rows = [
        [
            f"{edges[n]} to {edges[n + 1]}",
            str(np.sum(band == n)),
            np.mean(scores, where=band == n),
            np.mean(is_new, where=band == n),
        ]
        for n in range(len(edges) - 1)
    ]
    print_table(["score", "entries", "mean score", "share that are labelled events"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--seeds", type=int, default=1)
    args = parser.parse_args()
    judged, ordinary = Judged(args.data), args.data / "people" / "ordinary"
    posts = judged.posts | {"ordinary": tl.read_posts(ordinary / "posts.jsonl.gz")}
    gold = judged.gold | {"ordinary": read_gold_events(ordinary / "events.jsonl")}
    ranked, kept, calibrated = defaultdict(list), defaultdict(list), []
    for seed in range(args.seeds):
        for row, name, timelines, believed in learnt_rows(posts, judged, seed):
            ranked[row, name].append(score_people(timelines, gold[name]))
            kept[row, name].append(score_people(believed, gold[name]))
            calibrated += timelines if (seed, row) == (0, "default") and name in LABELLED else []
        for row, options in UNSUPERVISED.items():
            for name in CORPORA:
                model = tl.PeopleModel(random_state=seed, **options).fit(posts[name])
                ranked[row, name].append(score_people(model.timelines(top=TOP), gold[name]))
                kept[row, name].append(score_people(model.timelines(), gold[name]))
    for name in CORPORA:
        ranked["tf-idf bursts", name].append(
            score_people(burst_timelines(args.data, posts[name]), gold[name])
        )

    def means(results, row, key):
        found = ([result[key] for result in results[row, name] if key in result] for name in CORPORA)
        return [np.mean(values) if values else "" for values in found]

    heads = ["", *(f"{key}, {name}" for key in ("recall@n", "F1") for name in CORPORA)]
    rows = dict.fromkeys(row for row, _ in ranked)
    print_table(heads, [[row, *means(ranked, row, "recall@n"), *means(kept, row, "f1")] for row in rows])
    details = [[key, *means(ranked, "default", key)] for key in ("recall@2n", "major@n")]
    details += [
        [key, *means(kept, "default", key)]
        for key in ("precision", "recall", "category", "post_precision", "post_recall")
    ]
    print_table(["default", *CORPORA], details)
    print_calibration(calibrated, judged.event_of)
    for name in LABELLED:
        lives, start = fit_lives(posts[name], False).values(), time.process_time()
        for life in lives:
            find_events(life)
        seconds = (time.process_time() - start) / len(lives)
        print(f"{name}: {seconds:.3f} CPU-seconds a person of {len(posts[name]) // len(lives):,} posts")


if __name__ == "__main__":
    with threadpool_limits(1, "blas"):
        main()
