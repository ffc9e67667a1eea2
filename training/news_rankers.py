"""Fit the default rankers of days and of words to the gold timelines of Timeline17 and Entities.

Usage: python training/news_rankers.py [DATA_FOLDER]

Writes timeline/weights/news.npz. benchmarks/news.py measures the same recipe on held-out topics.
"""

import argparse
import datetime
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from timeline.evaluation.gold import read_news_gold
from timeline.news.learning import fit_days, fit_diction, fit_words, make_lesson
from timeline.news.story import build_story
from timeline.news.weights import timeline_arrays, write_arrays
from timeline.readers import read_articles, read_keywords
from timeline.records import Articles

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
SETS = {"t17": "news/t17", "entities": "news/entities", "events": "events"}


@dataclass
class Task:
    """A gold timeline, and what the benchmarks' protocol tells a system that is to match it."""

    set: str
    folder: Path
    articles: Articles
    gold: dict
    settings: dict


def read_tasks(data):
    tasks = []
    for name, place in SETS.items():
        margin = datetime.timedelta(7 if name == "entities" else 0)
        for folder in sorted(path.parent for path in (data / place).glob("*/timelines.jsonl")):
            articles = read_articles(folder / "articles.jsonl.gz")
            for gold in read_news_gold(folder):
                start, end = min(gold) - margin, max(gold) + margin
                within = (articles.days() >= np.datetime64(start)) & (articles.days() <= np.datetime64(end))
                settings = {
                    "dates": len(gold),
                    "sentences": round(sum(map(len, gold.values())) / len(gold)),
                    "start": start,
                    "end": end,
                    "keywords": read_keywords(folder),
                }
                tasks.append(Task(name, folder, articles.take(within), gold, settings))
    if not tasks:
        raise SystemExit(f"no gold timelines under {data}")
    return tasks


def make_lessons(tasks):
    """The events are never trained on, so that the shipped weights can be measured on them."""
    return [
        make_lesson(task.folder.name, build_story(task.articles, task.settings["keywords"]), task.gold)
        for task in tasks
        if task.set != "events"
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    lessons = make_lessons(read_tasks(parser.parse_args().data))
    arrays = timeline_arrays(fit_days(lessons), fit_words(lessons), fit_diction(lessons))
    write_arrays(ROOT / "timeline/weights/news.npz", arrays)
    print(f"fitted to {sum(lesson.gold_days for lesson in lessons)} days of {len(lessons)} timelines")


if __name__ == "__main__":
    main()
