"""Adapting trained weights to a newsroom's own abstracts, picks and gold timelines."""

import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from timeline.errors import InputError
from timeline.estimator import Progress, check_day
from timeline.evaluation.gold import read_news_gold
from timeline.news.importance_fit import fit_importance
from timeline.news.keywords import split_keywords
from timeline.news.learning import Gold, Lesson, fit_days, fit_diction, fit_words, make_lesson
from timeline.news.story import build_story
from timeline.news.weights import NewsWeights
from timeline.readers import read_articles, read_comments, read_keywords
from timeline.records import Articles

log = logging.getLogger(__name__)


def train(
    start: NewsWeights,
    articles: Any,
    comments: Any,
    gold: Any,
    keywords: list[str],
    progress: Progress,
    **reading: Any,
) -> NewsWeights:
    """Refit each part that the data has labels for. The others stay as in `start`."""
    topics = [
        (
            read_articles(source, require_time=bool(timelines), **reading),
            keywords or read_keywords(source),
            timelines,
        )
        for source, timelines in pair_topics(articles, gold)
    ]
    articles = Articles.concatenate([own for own, _, _ in topics])
    topics = [topic for topic in topics if topic[2]]
    comments = None if comments is None else read_comments(comments, require_time=False, **reading)
    has_labels = any(articles.abstract) or (
        comments is not None and len(set(np.nan_to_num(comments.pick))) > 1
    )
    if not has_labels and not topics:
        raise InputError(
            "no labels to train on: give articles with an abstract, comments of which some are a pick, "
            "or gold timelines"
        )
    weights = start
    if has_labels:
        importance = fit_importance(articles, comments, progress)
        weights = replace(weights, importance=importance, own_abstracts=any(articles.abstract))
    lessons: list[Lesson] = []
    for number, (own, query, timelines) in enumerate(topics, 1):
        story = build_story(own, split_keywords(query))
        lessons += [make_lesson(f"story {number}", story, timeline) for timeline in timelines]
        progress("Reading gold timelines", number, len(topics))
    if lessons:
        log.info("learnt from %d days of gold timelines", sum(lesson.gold_days for lesson in lessons))
        days, words = fit_days(lessons, start.days), fit_words(lessons, start.words)
        weights = replace(weights, days=days, words=words, diction=fit_diction(lessons, start.diction))
    return weights


def pair_topics(articles: Any, gold: Any) -> Iterator[tuple[Any, list[Gold]]]:
    """Yield each story's articles with its gold timelines, and then the articles that have none."""
    sources, golds = (list(each) if isinstance(each, list | tuple) else [each] for each in (articles, gold))
    if gold is None:
        has_gold = [
            isinstance(one, str | os.PathLike) and Path(one, "timelines.jsonl").is_file() for one in sources
        ]
        yield from ((one, _timelines(one)) for one in compress(sources, has_gold))
        if not any(has_gold):
            yield articles, []
        elif not all(has_gold):
            yield [one for one, paired in zip(sources, has_gold, strict=True) if not paired], []
    elif len(golds) == 1 or len(sources) == 1:
        yield articles, [timeline for each in golds for timeline in _timelines(each)]
    elif len(golds) == len(sources):
        yield from zip(sources, map(_timelines, golds), strict=True)
    else:
        raise InputError(
            f"give one gold file, or one for each of the {len(sources)} inputs, not {len(golds)}"
        )


def _timelines(gold: Any) -> list[Gold]:
    if isinstance(gold, str | os.PathLike):
        return list(read_news_gold(gold))
    if not isinstance(gold, Mapping) or not gold:
        raise InputError("a gold timeline must be a file, or map at least one date to its sentences")
    days = ((check_day("a gold date", day), lines) for day, lines in gold.items())
    return [{day: [lines] if isinstance(lines, str) else lines for day, lines in days if day}]
