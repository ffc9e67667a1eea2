"""Fit the default importance of sentences and comments, and measure it on held-out articles.

Usage: python training/importance.py [DATA_FOLDER] [--measure]

Writes timeline/weights/importance.npz. With --measure it writes nothing, and prints the tables of
docs/comments.md instead.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from timeline.evaluation.rouge import Stemmer
from timeline.news.importance_fit import fit_importance, sentence_labels, solve, sum_terms
from timeline.news.importance_solve import Penalties
from timeline.readers import read_articles, read_comments
from timeline.records import Articles, Comments
from timeline.text.sentences import split_sentences

ROOT = Path(__file__).resolve().parent.parent
SETS = ("nyt_picks_2014", "nyt_threads_2015", "usatoday_cnn", "cnn_highlights")
FOLDS, SHUFFLES = 5, 4


def read_sets(data):
    folders = {name: data / "comments" / name for name in SETS}
    articles = {
        name: read_articles(at / "articles.jsonl.gz", require_time=False) for name, at in folders.items()
    }
    comments = {
        name: read_comments(folders[name] / "comments.jsonl.gz", require_time=False) for name in SETS[:3]
    }
    return articles, comments


def hide(comments, *columns):
    blank = {"votes": np.nan, "pick": np.nan, "time": np.datetime64("NaT", "s")}
    return replace(comments, **{name: np.full(len(comments), blank[name]) for name in columns})


def training_data(articles, comments):
    # Two whole threads would make nine in ten of the pairs of picks, so they serve the graph term only.
    comments = comments | {"nyt_threads_2015": hide(comments["nyt_threads_2015"], "pick")}
    return Articles.concatenate(list(articles.values())), Comments.concatenate(list(comments.values()))


def article_aucs(scores, comments):
    """For each article with both kinds, the chance that a pick outscores another comment."""
    aucs = []
    for name in sorted(set(comments.article_id)):
        own = comments.article_id == name
        gaps = scores[own & (comments.pick == 1), None] - scores[own & (comments.pick == 0)]
        if gaps.size:
            aucs.append((np.sign(gaps).mean() + 1) / 2)
    return np.array(aucs)


def top_sentence_labels(importance, articles, comments):
    """For each article, the mean ROUGE-2 of its three best sentences, and of its first three."""
    means, stemmer = [], Stemmer(stop_words=())
    for row in range(len(articles)):
        sentences = split_sentences([articles.text[row]])
        labels = sentence_labels(sentences, [articles.abstract[row]], stemmer)
        titles, texts = (
            [articles.title[row]] * len(labels),
            comments.text[comments.article_id == articles.id[row]],
        )
        scores = [
            importance.score_sentences(sentences.texts, sentences.position, titles, d) for d in (texts, ())
        ]
        means.append([*(labels[np.argsort(-each)[:3]].mean() for each in scores), labels[:3].mean()])
    return means


def measure(articles, comments):
    picks, threads, tweets = (comments[name] for name in SETS[:3])
    views = {"with votes": (), "votes hidden": ("votes",), "votes and times hidden": ("votes", "time")}
    models = {"joint": Penalties(), "no graph term": Penalties(graph=0)}
    aucs = {(model, view): [] for model in models for view in views}
    rouge = {model: [] for model in models}
    every_article, every_comment = training_data(articles, comments)
    for shuffle in range(SHUFFLES):
        scores = {key: np.zeros(len(picks)) for key in aucs}
        names = np.random.default_rng(shuffle).permutation([*articles[SETS[0]].id, *articles[SETS[2]].id])
        for fold in range(FOLDS):
            held = np.vectorize(set(names[fold::FOLDS]).__contains__)
            rest = (
                every_article.take(~held(every_article.id)),
                every_comment.take(~held(every_comment.article_id)),
            )
            sums, rows = sum_terms(*rest), held(picks.article_id)
            for model, penalties in models.items():
                importance = solve(sums, penalties)
                for view, hidden in views.items():
                    shown = hide(picks.take(rows), "pick", *hidden)
                    scores[model, view][rows] = importance.score_comments(shown, articles[SETS[0]])
                if shuffle == 0:
                    stories = articles[SETS[2]].take(held(articles[SETS[2]].id))
                    rouge[model] += top_sentence_labels(importance, stories, tweets)
        for key, each in scores.items():
            aucs[key].append(article_aucs(each, picks))

    def report(name, on_picks, on_threads):
        error = on_picks.std(ddof=1) / np.sqrt(len(on_picks))
        held_out = article_aucs(on_threads, threads).mean()
        print(f"| {name} | {on_picks.mean():.3f} ± {error:.3f} | {held_out:.3f} |")

    print("| AUC | nyt_picks_2014 | nyt_threads_2015 |\n|---|---|---|")
    lengths = [np.array([len(text.split()) for text in each.text]) for each in (picks, threads)]
    report("length alone", article_aucs(lengths[0], picks), lengths[1])
    report("votes alone", article_aucs(picks.votes, picks), threads.votes)
    sums = sum_terms(every_article, every_comment)
    for (model, view), each in aucs.items():
        on_threads = solve(sums, models[model]).score_comments(hide(threads, *views[view]), articles[SETS[1]])
        report(f"{model}, {view}", np.mean(each, axis=0), on_threads)
    print("\n| ROUGE-2 on usatoday_cnn | with comments | without | first three |\n|---|---|---|---|")
    for model, each in rouge.items():
        print(f"| {model} | " + " | ".join(f"{mean:.3f}" for mean in np.mean(each, axis=0)) + " |")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", nargs="?", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--measure", action="store_true")
    options = parser.parse_args()
    articles, comments = read_sets(options.data)
    if options.measure:
        measure(articles, comments)
    else:
        importance = fit_importance(*training_data(articles, comments))
        np.savez_compressed(ROOT / "timeline" / "weights" / "importance.npz", **importance.to_arrays())


if __name__ == "__main__":
    main()
