"""The days that a timeline may have, in order of importance, and how many to keep."""

import datetime
import math

import numpy as np

from timeline.errors import InputError
from timeline.news.days import day_features
from timeline.news.presets import Preset
from timeline.news.ranker import Ranker
from timeline.news.readership import Readership
from timeline.news.story import LEAD, Floats, Rows, Story, date_of, day_number

RUN_UP = 30
"""With no start given, an entry may be this many days older than the first article."""
MOST_DAYS = 30


def rank_days(
    story: Story,
    readership: Readership | None,
    ranker: Ranker,
    preset: Preset,
    start: datetime.date | None,
    end: datetime.date | None,
    every_day: bool,
    doubtful: bool,
) -> tuple[Rows, Floats]:
    """Return the days within a range, the most important first, and their scores.

    Days that were only forecast, or named once in passing, are left out unless `doubtful` is set.
    """
    days, features = day_features(story)
    scores = ranker.score(features)
    if readership is not None:
        scores += preset.comment_days * readership.stir(days)

    first, last = story.article_day[[0, -1]]
    earliest = day_number(start) if start else first - (0 if every_day else RUN_UP)
    in_range = (days >= earliest) & (days <= (day_number(end) if end else last))
    within = np.flatnonzero(in_range & (np.isin(days, _reported(story)) | doubtful))
    if not len(within):
        asked = " ".join(f"{word} {day}" for word, day in (("from", start), ("up to", end)) if day)
        raise InputError(
            f"nothing is reported {asked}: the articles run from {date_of(first)} to {date_of(last)}"
        )
    order = within[np.argsort(-scores[within], kind="stable")]
    return days[order], scores[order]


def _reported(story: Story) -> Rows:
    """The days that have an article, or that are looked back on in a lead, by their date, or twice."""
    rows, mentioned, explicit = story.dated
    past = story.published[rows] >= mentioned
    days, times = np.unique(mentioned[past], return_counts=True)
    plainly = past & (explicit | (story.position[rows] < LEAD))
    return np.concatenate([story.article_day, mentioned[plainly], days[times > 1]])


def usual_length(story: Story, days: Rows) -> int:
    """All the days of a brief story, and a falling share of a longer one's."""
    reported = max(int(np.isin(days, story.article_day).sum()), 1)
    return min(reported, math.ceil(3.5 * math.sqrt(reported)), MOST_DAYS)
