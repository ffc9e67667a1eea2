"""Fit the scorer that weighs the networks' opinions against context, on the students' held-out readings.

python training/events/stack.py [--data ../shared/data]      writes timeline/weights/event_scorer.npz
"""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from corpus import FOLDS, TRAINING
from judged import Judged
from perceptron import fit_perceptron

import timeline as tl
from timeline.people.life import Life
from timeline.people.ranking.features import post_features
from timeline.people.ranking.feed import Feed, probability
from timeline.people.ranking.folding import entry_features, fold
from timeline.people.ranking.pairs import Pairs, find_pairs, pair_features
from timeline.people.ranking.scorer import Scorer

LONG_FEED = 200
THINNED_SHARE = 0.15
CROWDED_SPAN = np.timedelta64(150, "D")


@dataclass(frozen=True)
class Example:
    """A labelled feed."""

    feed: Feed
    pairs: Pairs
    event: np.ndarray
    """Each post's event, or -1."""
    weight: float


def fit_lives(posts: tl.Posts, alone: bool, seed: int = 0) -> dict[str, Life]:
    """Run the topic model on the crowd, or on each person's posts alone."""
    users = sorted(set(posts.user))
    if alone:
        return {user: fit_lives(posts.take(posts.user == user), False, seed)[user] for user in users}
    model = tl.PeopleModel(rank="model", random_state=seed).fit(posts)
    return {user: model.life(user) for user in users}


def without_topics(life: Life) -> Life:
    nothing = np.full_like(life.topic, -1)
    return replace(
        life,
        type_posterior=0 * life.type_posterior,
        topic=nothing,
        topic_share=0 * life.topic_share,
        cluster=nothing,
    )


def only_rows(life: Life, rows: np.ndarray) -> Life:
    names = "days", "own", "type_posterior", "topic", "topic_share", "cluster"
    columns = {name: getattr(life, name)[rows] for name in names}
    tables = {name: getattr(life, name).take(rows) for name in ("posts", "tokens", "terms")}
    return replace(life, **columns, **tables)


def thinned(life: Life, rng: np.random.Generator) -> Life:
    """Keep a random few of the posts: most people write far less than public figures do."""
    return only_rows(life, np.flatnonzero(rng.random(len(life.posts)) < THINNED_SHARE))


def crowded(life: Life) -> Life:
    """Lay the years over one another. Invented events seldom share a week, as real ones can."""
    time = life.posts.time[0] + (life.posts.time - life.posts.time[0]) % CROWDED_SPAN
    return only_rows(replace(life, posts=replace(life.posts, time=time)), np.argsort(time, kind="stable"))


def make_examples(lives: Iterable[Life], judged: Judged) -> list[Example]:
    rng, examples = np.random.default_rng(0), []
    for whole in lives:
        if len(whole.posts) > LONG_FEED:
            views = (whole, 0.5), (thinned(whole, rng), 0.25)
        else:
            views = (whole, 0.15), (crowded(whole), 0.15)
        for life, weight in views:
            feed = Feed(life, judged.reader[life.user])
            if len(candidates := feed.shortlist()):
                feed.read_closely(candidates)
                event = np.array([judged.event_of.get(post, -1) for post in life.posts.id[feed.rows]])
                examples.append(Example(feed, find_pairs(feed, candidates), event, weight))
    return examples


def _joined(rows: list[tuple[np.ndarray, ...]]) -> list[np.ndarray]:
    return [np.concatenate(column) for column in zip(*rows, strict=True)]


def _pair_rows(example: Example) -> tuple[np.ndarray, ...]:
    first, second = (
        example.event[example.pairs.candidates[example.pairs.first]],
        example.event[example.pairs.second],
    )
    known = first >= 0
    weights = example.weight / np.sqrt(np.bincount(example.event + 1)[first[known] + 1])
    return pair_features(example.feed, example.pairs)[known], (first == second)[known], weights


def _post_rows(example: Example, features: np.ndarray) -> tuple[np.ndarray, ...]:
    event = example.event[example.pairs.candidates]
    # Finding an event counts once, however many posts tell of it.
    weights = np.where(event >= 0, np.bincount(event + 1)[event + 1] ** -0.5, 1)
    return features, event >= 0, example.weight * weights


def _entry_rows(example: Example, same_event: np.ndarray, log_odds: np.ndarray) -> tuple[np.ndarray, ...]:
    groups = fold(example.feed, example.pairs, same_event, log_odds, np.zeros(len(example.feed), bool))
    events = example.event[[group.shown for group in groups]].tolist()
    is_new = np.array([event >= 0 and event not in events[:place] for place, event in enumerate(events)])
    return entry_features(groups), is_new, np.full(len(groups), example.weight)


def fit_scorer(examples: list[Example]) -> Scorer:
    same_event = fit_perceptron(*_joined([_pair_rows(example) for example in examples]), units=6, penalty=1.0)
    chances = [probability(same_event(pair_features(e.feed, e.pairs))) for e in examples]
    features = [post_features(e.feed, e.pairs, chance) for e, chance in zip(examples, chances, strict=True)]
    penalty = np.where(np.arange(features[0].shape[1]) == 0, 1.0, 300.0)  # Spare the networks' opinion.
    post = fit_perceptron(*_joined(list(map(_post_rows, examples, features))), units=0, penalty=penalty)
    entries = list(map(_entry_rows, examples, chances, map(post, features)))
    return Scorer(same_event, post, fit_perceptron(*_joined(entries), units=0, penalty=1.0))


def held_out_weights(examples: list[Example], judged: Judged) -> dict[str, dict]:
    """Return, for each person, arguments of `find_events` that owe nothing to that person's labels."""
    scorers = [
        fit_scorer([e for e in examples if judged.fold[e.feed.life.user] != fold]) for fold in range(FOLDS)
    ]
    return {user: {"reader": judged.reader[user], "scorer": scorers[n]} for user, n in judged.fold.items()}


def all_lives(judged: Judged) -> list[Life]:
    """Everyone twice: in their crowd, and alone."""
    fitted = (fit_lives(posts, alone) for posts in judged.posts.values() for alone in (False, True))
    return [life for lives in fitted for life in lives.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    judged = Judged(parser.parse_args().data)
    scorer = fit_scorer(make_examples(all_lives(judged), judged))
    np.savez(TRAINING.parent / "timeline" / "weights" / "event_scorer.npz", **scorer.to_arrays())


if __name__ == "__main__":
    main()
