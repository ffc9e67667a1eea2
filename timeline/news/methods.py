"""The methods by name: the full model, its greedy start, and the baselines, which ignore comments."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np

from timeline.news.baselines import Usable, chieu_lee, yan
from timeline.news.plan import DaySummary, Plan
from timeline.news.repeats import Said
from timeline.news.social import summarise
from timeline.news.story import Rows, Story
from timeline.text.tfidf import tfidf

Baseline = Callable[[Story, Rows, int, int, Usable], dict[int, list[int]]]


def abstract(plan: Plan) -> list[DaySummary]:
    """For each of the busiest days, the abstract, or else the lead, of its most central article."""
    story, said, summaries = plan.story, Said(plan.story.counts.shape[1]), []
    days, sizes = np.unique(story.article_day[np.isin(story.article_day, plan.days)], return_counts=True)
    for day in days[np.argsort(-sizes, kind="stable")].tolist():
        rows = story.published_in(day, day)
        if not len(rows):
            continue
        vectors = story.tfidf[rows]
        articles, place, lengths = np.unique(story.article[rows], return_inverse=True, return_counts=True)
        centrality = np.bincount(place, vectors @ vectors.sum(axis=0)) / np.sqrt(lengths)
        for article in articles[np.argsort(-centrality, kind="stable")]:
            own = rows[story.article[rows] == article].tolist()
            lines = [(own[0], line) for line in story.articles.abstract[article] or ()]
            lines = lines or [(row, span) for row in own[:20] if (span := plan.edit(row))]
            spans = tfidf(story.terms_of([span for _, span in lines]).counts(), idf=story.idf)
            new = np.flatnonzero(said.is_new(day, spans))
            if (summary := _within_budget(plan, day, [lines[index] for index in new])).rows:
                said.hold(day, spans[new[: len(summary.rows)]])
                summaries.append(summary)
                break
        if len(summaries) == plan.n_dates:
            break
    return summaries


def _published(baseline: Baseline, plan: Plan) -> list[DaySummary]:
    edit = cache(plan.edit)
    chosen = baseline(
        plan.story, np.sort(plan.days), plan.n_dates, plan.budget.room, lambda row: bool(edit(row))
    )
    return [
        _within_budget(plan, day, [(row, edit(row) or "") for row in rows]) for day, rows in chosen.items()
    ]


def _within_budget(plan: Plan, day: int, lines: Iterable[tuple[int, str]]) -> DaySummary:
    summary, words = DaySummary(day, [], []), 0
    for row, text in lines:
        words += len(text.split())
        if words > plan.budget.words or len(summary.rows) >= plan.budget.sentences:
            break
        summary.rows.append(row)
        summary.texts.append(text)
    return summary


METHODS: dict[str, Callable[[Plan], list[DaySummary]]] = {
    "social": summarise,
    "greedy": partial(summarise, alternate=False),
    "chieu-lee": partial(_published, chieu_lee),
    "yan": partial(_published, yan),
    "abstract": abstract,
}
