"""From days' summaries to a Timeline, with each sentence's source and each day's headline."""

from typing import Any

import numpy as np
from scipy.special import expit

from timeline.entries import Entry, Excerpt, Thread, Timeline
from timeline.news.headlines import headline_over, outlet
from timeline.news.plan import DaySummary, Plan
from timeline.news.story import Story, date_of


def assemble(plan: Plan, summaries: list[DaySummary], subject: str, settings: dict[str, Any]) -> Timeline:
    """Rank the summaries as they are listed, and put them in date order."""
    story = plan.story
    day_scores = dict(zip(plan.days.tolist(), expit(plan.scores).round(4).tolist(), strict=True))
    # Baselines rank days their own way, and a better rank must never have a lower score.
    scores = sorted((day_scores[summary.day] for summary in summaries), reverse=True)
    threads: dict[str, int] = {}
    entries, headlines = [], set()
    for place, summary in sorted(enumerate(summaries), key=lambda pair: pair[1].day):
        excerpts = []
        for index, (row, text) in enumerate(zip(summary.rows, summary.texts, strict=True)):
            label = summary.threads.get(index)
            excerpts.append(
                _excerpt(story, row, text, None if label is None else threads.setdefault(label, len(threads)))
            )
        headline = headline_over(story, summary.day, summary.rows[0], summary.texts[0])
        supporting = np.unique(story.article[story.candidates(summary.day)])
        entries.append(
            Entry(
                date=date_of(summary.day),
                rank=place + 1,
                score=scores[place],
                label=None if headline in headlines else headline,
                excerpts=excerpts,
                comments=summary.comments,
                support=list(dict.fromkeys(story.articles.id[supporting])),
            )
        )
        headlines.add(headline)
    days, sizes = np.unique(story.article_day, return_counts=True)
    return Timeline(
        kind="news",
        subject=subject,
        entries=entries,
        threads=[Thread(id=number, label=label) for label, number in threads.items()],
        volume=dict(zip(map(date_of, days), sizes.tolist(), strict=True)),
        settings=settings,
    )


def _excerpt(story: Story, row: int, text: str, thread: int | None) -> Excerpt:
    articles, article = story.articles, story.article[row]
    return Excerpt(
        id=articles.id[article],
        text=text,
        url=articles.url[article],
        thread=thread,
        source=outlet(articles.url[article]),
        time=articles.time_text(article),
    )
