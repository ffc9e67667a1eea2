"""Which days matter: features of every day that was written on or about."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.news.lexicon import EVENTS
from timeline.news.story import LEAD, Flags, Floats, Rows, Story
from timeline.text.dates import Precision

Named = Iterator[tuple[str, Floats]]


def day_features(story: Story) -> tuple[Rows, dict[str, Floats]]:
    """Return the candidate days in order, and each feature's value for each of them.

    Features are standardised within the story, so that one ranker serves a crisis and a biography.
    They depend on the articles alone, never on the range of days that was asked for.
    """
    days = np.union1d(story.article_day, story.dated[1])
    events = story.flag_terms(EVENTS)
    eventful = np.minimum(story.counts @ events, 2) / 2
    centroid = story.tfidf.T @ story.has_keyword.astype(np.float32)
    central = story.tfidf @ centroid
    central = (central / (np.quantile(central, 0.99) + 1e-9)) ** 2
    amounts = [
        *_publication(story, days, eventful, central),
        *_mentions(story, days, eventful, central),
        *_bursts(story, days, events),
    ]
    covered = (days >= story.article_day[0]) & (days <= story.article_day[-1])
    features = {}
    for name, amount in amounts:
        root = np.maximum(amount, 0) ** 0.4
        features[name] = (root - root[covered].mean()) / (root[covered].std() + 0.2)
    features["weekend"] = ((days + 3) % 7 >= 5).astype(np.float64)
    return days, features


def total_near(days: Rows, when: Rows, weights: NDArray[Any], first: int = 0, last: int = 0) -> Floats:
    """For each day, the total weight of the things dated from `first` to `last` days after it."""
    order = np.argsort(when, kind="stable")
    running, when = np.append(0.0, np.cumsum(weights[order], dtype=np.float64)), when[order]
    totals: Floats = (
        running[np.searchsorted(when, days + last, "right")] - running[np.searchsorted(when, days + first)]
    )
    return totals.round(6)


def _publication(story: Story, days: Rows, eventful: Floats, central: Floats) -> Named:
    """How much came out on a day, and around it."""
    keyword, lead = story.has_keyword, story.position < LEAD
    windows = {"": (0, 0), " next day": (1, 1)}
    wider = {
        " day before": (-1, -1),
        " days after": (2, 4),
        " days before": (-4, -2),
        " weeks after": (5, 30),
    }
    for name, weights in {"articles": np.ones(len(story.articles)), "focused articles": story.focus}.items():
        for when, window in (windows | wider).items():
            yield name + when, total_near(days, story.article_day, weights, *window)
    kinds = {
        "keyword sentences": keyword,
        "keyword openings": keyword & (story.position == 0),
        "eventful leads": keyword * lead * eventful,
        "central leads": lead * central,
    }
    for name, weights in kinds.items():
        for when, window in windows.items():
            yield name + when, total_near(days, story.published, weights, *window)


def _mentions(story: Story, days: Rows, eventful: Floats, central: Floats) -> Named:
    """How often, from how far away and by how many articles a day is mentioned."""
    rows, mentioned, explicit = story.dated
    gap, lead = story.published[rows] - mentioned, story.position[rows] < LEAD

    def first_of_each(source: Rows, among: Flags) -> Flags:
        places = np.flatnonzero(among)
        first = np.zeros(len(rows), bool)
        first[places[np.unique(mentioned[places] * 2**32 + source[places], return_index=True)[1]]] = True
        return first

    keyword, focus = story.has_keyword[rows], story.focus[story.article[rows]]
    for name, weights in {"keyword": keyword.astype(np.float64), "focused": focus}.items():
        kinds = {
            "mentions": np.ones(len(rows)),
            "mentions in leads": lead,
            "eventful mentions": eventful[rows],
            "mentioning articles": first_of_each(story.article[rows], weights > 0),
            "mentioning days": first_of_each(gap, (weights > 0) & (gap != 0)),
            "mentioning days far after": first_of_each(gap, (weights > 0) & (gap > 7)),
            "explicit mentions": explicit,
            "mentions that day": gap == 0,
            "mentions next day": gap == 1,
            "mentions that week": (gap > 1) & (gap <= 7),
            "mentions beforehand": gap < 0,
        }
        for kind, counted in kinds.items():
            yield f"{name} {kind}", total_near(days, mentioned, weights * counted)
    yield "central mentions", total_near(days, mentioned, central[rows])
    yield "mentions of day before", total_near(days, mentioned, focus, -1, -1)
    yield "mentions of next day", total_near(days, mentioned, focus, 1, 1)
    yield "mentions of fortnight", total_near(days, mentioned, focus, -7, 7)

    every = story.mentions
    month = every.day.astype(np.int64)
    recalled = (every.precision == Precision.MONTH) & (story.published[every.row] > month + 30)
    yield "mentions of month", total_near(days, month, recalled & story.has_keyword[every.row], -30, 0)


def _bursts(story: Story, days: Rows, events: Floats) -> Named:
    """How new the words of a day's leads and mentions are, names among them, and whether they last."""
    held, (rows, mentioned, _) = story.counts.sign(), story.dated

    def by_day(sentences: Rows, when: Rows) -> csr_array:
        cells = story.relevance[sentences], (np.searchsorted(days, when), sentences)
        return csr_array(cells, shape=(len(days), len(story))) @ held

    printed = by_day(np.arange(len(story)), story.published).tocsc()
    printed.sort_indices()
    span = int(days[-1] - days[0]) + 1
    # Each term has a stretch of the calendar to itself, so that one search serves all terms.
    stretch = (
        np.repeat(np.arange(printed.shape[1]), np.diff(printed.indptr)) * 3 * span + days[printed.indices]
    )
    uses = np.minimum(printed.data, 2)

    leads, after = np.flatnonzero(story.position < LEAD), story.published[rows] >= mentioned
    told = (
        by_day(np.append(leads, rows[after]), np.append(story.published[leads], mentioned[after]))
        .tocsc()
        .tocoo()
    )
    place = told.col.astype(np.int64) * 3 * span + days[told.row]

    def used(first: int, last: int) -> Floats:
        return total_near(place, stretch, uses, max(first, -span), min(last, span))

    def per_day(values: Floats) -> Floats:
        return np.bincount(told.row, values, len(days)).astype(np.float64)

    strength, month_before = np.log1p(told.data), used(-30, -1)
    yield "new words that last", per_day(strength * (used(-span, -1) < 0.5) * np.log1p(used(2, span)))
    burst = strength * used(0, 1) / (used(0, 1) + month_before + 1)
    yield "burst of words", per_day(burst * (told.data > 1))
    yield "burst of event words", per_day(burst * events[told.col])
    yield "repeated event words", per_day(np.maximum(told.data - 1, 0) ** 0.5 * events[told.col])
