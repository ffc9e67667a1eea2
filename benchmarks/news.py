"""Score the news model, its ablations and the baselines, with weights that never saw the topic.

Usage: python benchmarks/news.py [DATA_FOLDER] [--row NAME]... [--tune] [--models FOLDER]

Prints the table of docs/news-model.md, with 90% bootstrap intervals over topics. Exits with 1 if the full
model's six ratios to datewise average under 1.25. --tune instead varies each weight of the objective.
--models keeps each topic's held-out model, for `timeline news --model`, and reuses those that are there.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from timeline import NewsModel, read_comments
from timeline.evaluation.news import score_news
from timeline.evaluation.rouge import Stemmer
from timeline.news.importance import default_importance
from timeline.news.learning import fit_days, fit_diction, fit_words
from timeline.news.presets import PRESETS
from timeline.news.weights import NewsWeights

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "training"))
from news_rankers import DATA, make_lessons, read_tasks

METRICS = ("AR-1", "AR-2", "Date-F1")
DATEWISE = {"t17": (0.137, 0.041, 0.667), "entities": (0.058, 0.015, 0.242)}
"""news-tls (Ghalandari & Ifrim 2020), run on the same topics."""
TARGET, FOLDS, RESAMPLES = 1.25, 6, 2000
DEFAULT = PRESETS["default"]
ROWS = {
    "full model": {},
    "without comments": {"comments": False},
    "without threads": {"preset": replace(DEFAULT, continuity=0.0)},
    "without alternation": {"method": "greedy"},
    "without coverage": {"preset": replace(DEFAULT, coverage=0.0)},
    "without abstracts": {"preset": replace(DEFAULT, abstracts=0.0)},
    "without keywords": {"keywords": None},
    "paper preset": {"preset": "paper"},
    "chieu-lee": {"method": "chieu-lee"},
    "yan": {"method": "yan"},
    "abstract": {"method": "abstract"},
}
GRID = {"coverage": (0.0, 0.1, 0.4), "continuity": (0.0, 0.1, 0.4), "abstracts": (0.0, 0.03, 0.2)}


def write_held_out_models(tasks, folder):
    """Each model learns from all the other topics, but its slow word ranker from the other folds' only."""
    topics = list(dict.fromkeys(task.folder.name for task in tasks))
    if all((folder / f"{topic}.npz").exists() for topic in topics):
        return
    lessons = make_lessons(tasks)
    taught = list(dict.fromkeys(lesson.topic for lesson in lessons))
    for held_out in [*(taught[fold::FOLDS] for fold in range(FOLDS)), topics[len(taught) :]]:
        words = fit_words([lesson for lesson in lessons if lesson.topic not in held_out])
        for topic in held_out:
            others = [lesson for lesson in lessons if lesson.topic != topic]
            weights = NewsWeights(fit_days(others), words, fit_diction(others), default_importance())
            weights.save(folder / f"{topic}.npz")


@cache
def comments_of(folder):
    return next(map(read_comments, folder.glob("comments.jsonl*")), None)


def run(tasks, models, stemmer, comments=True, **changes):
    """Precision and recall, by task and metric."""
    scores = []
    for task in tasks:
        model = NewsModel(**task.settings | changes, model=models / f"{task.folder.name}.npz")
        story = model.timeline(task.articles, comments_of(task.folder) if comments else None)
        by_metric = score_news(story, task.gold, stemmer)
        scores.append([by_metric[metric][:2] for metric in METRICS])
    return np.array(scores)


def f1(scores):
    """Each metric's F1, from precision and recall averaged over timelines."""
    precision, recall = scores.mean(axis=0).T
    return 2 * precision * recall / np.maximum(precision + recall, 1e-12)


def topics_of(tasks, name):
    """The tasks' indices, for each topic of a set."""
    folders = dict.fromkeys(task.folder for task in tasks if task.set == name)
    return [[index for index, task in enumerate(tasks) if task.folder == folder] for folder in folders]


def figures(scores, topics):
    """The six figures, and then their mean ratio to datewise."""
    six = np.array([f1(scores[np.concatenate(topics[name])]) for name in DATEWISE])
    return np.append(six, (six / list(DATEWISE.values())).mean())


def resampled(scores, topics):
    rng = np.random.default_rng(0)
    draws = (
        {name: [each[i] for i in rng.integers(len(each), size=len(each))] for name, each in topics.items()}
        for _ in range(RESAMPLES)
    )
    return np.array([figures(scores, draw) for draw in draws])


def interval(values, style):
    return " to ".join(format(bound, style) for bound in np.quantile(values, [0.05, 0.95]))


def print_table(tasks, topics, measure, names):
    event = next(index for index, task in enumerate(tasks) if task.set == "events")
    columns = [f"{name} {metric}" for name in DATEWISE for metric in METRICS]
    print("| |", " | ".join(columns), "| Mean ratio | Change, 90% interval | Ukraine AR-1 |")
    print("|---" * (len(columns) + 4) + "|")
    full = measure(tasks)
    full_draws = resampled(full, topics)
    for name in names:
        scores = measure(tasks, **ROWS[name]) if ROWS[name] else full
        *six, ratio = figures(scores, topics)
        change = interval(resampled(scores, topics)[:, -1] - full_draws[:, -1], "+.2f") if ROWS[name] else ""
        cells = [
            name,
            *(f"{value:.3f}" for value in six),
            f"{ratio:.2f}",
            change,
            f"{f1(scores[[event]])[0]:.3f}",
        ]
        print("|", " | ".join(cells), "|", flush=True)
        if not ROWS[name]:
            bounds = [
                *(interval(column, ".3f") for column in full_draws.T[:-1]),
                interval(full_draws[:, -1], ".2f"),
            ]
            print("| its 90% interval |", " | ".join(bounds), "| | |", flush=True)
    print(
        "| datewise |",
        " | ".join(f"{value:.3f}" for row in DATEWISE.values() for value in row),
        "| 1.00 | | |",
    )
    return figures(full, topics)[-1]


def tune(tasks, topics, measure):
    """Print the ratio at each value of a weight, and when each topic takes the best value for the rest."""
    measure = cache(lambda preset, measure=measure: measure(tasks, preset=preset))
    for weight, values in GRID.items():
        runs = [measure(replace(DEFAULT, **{weight: value})) for value in values]
        nested = runs[0].copy()
        for held_out in (topic for each in topics.values() for topic in each):
            rest = {name: [topic for topic in each if topic != held_out] for name, each in topics.items()}
            nested[held_out] = max(runs, key=lambda scores: figures(scores, rest)[-1])[held_out]
        ratios = (
            f"{value}: {figures(scores, topics)[-1]:.3f}" for value, scores in zip(values, runs, strict=True)
        )
        print(
            f"{weight:12}", *ratios, f"chosen on other topics: {figures(nested, topics)[-1]:.3f}", sep="   "
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--row", action="append", choices=ROWS, metavar="NAME")
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--models", type=Path, metavar="FOLDER")
    args = parser.parse_args()
    tasks = read_tasks(args.data)
    stemmer = Stemmer.from_files(args.data / "news/stopwords.txt", args.data / "news/irregular.txt")
    with tempfile.TemporaryDirectory() as scratch:
        models = args.models or Path(scratch)
        models.mkdir(exist_ok=True)
        write_held_out_models(tasks, models)

        def measure(tasks, **changes):
            return run(tasks, models, stemmer, **changes)

        # The event's second gold timeline is too short to score.
        scored = [task for task in tasks if task.set in DATEWISE]
        topics = {name: topics_of(scored, name) for name in DATEWISE}
        if args.tune:
            return tune(scored, topics, measure)
        scored.append(next(task for task in tasks if task.set == "events"))
        return int(print_table(scored, topics, measure, args.row or ROWS) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
