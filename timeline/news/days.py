"""Which days matter: features of every day that was written on or about."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.news.lexicon import EVENTS
from timeline.news.story import LEAD, Flags, Floats, Rows, Story, without_terms
from timeline.text.dates import Precision
from timeline.text.ragged import row_of_each

Named = Iterator[tuple[str, Floats]]

MOST_RETELLINGS = 4000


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
        *_deeds(story, days, events, eventful),
        *_bursts(story, days, events),
        *_echoes(story, days),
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
    yield "focused articles that season", total_near(days, story.article_day, story.focus, -120, 120)
    yield "focused articles weeks before", total_near(days, story.article_day, story.focus, -45, -5)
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


def _deeds(story: Story, days: Rows, events: Floats, eventful: Floats) -> Named:
    """Whether the story's subject does something, as against being named in passing."""
    sentence, term = row_of_each(story.terms.offsets), story.terms.term
    place = np.arange(len(term)) - story.terms.offsets[sentence]
    is_keyword = story.keyword_terms[term] > 0
    first = np.full(len(story), 1000)
    np.minimum.at(first, sentence[is_keyword], place[is_keyword])
    after = place - first[sentence]
    past = np.array([word.endswith("ed") for word in story.terms.spelling], bool)[term]
    kinds = {
        "subject": np.exp(-first / 4),
        "subject's event": np.bincount(sentence, events[term] * np.exp(-abs(after) / 4), len(story)).clip(
            max=1
        ),
        "subject's deed": np.bincount(sentence, past & (after > 0) & (after < 4), len(story)).clip(max=1),
    }
    rows, mentioned, _ = story.dated
    for name, weights in kinds.items():
        yield f"{name} in openings", total_near(days, story.reported, weights * (story.position == 0))
        yield f"{name} in leads", total_near(days, story.reported, weights * (story.position < LEAD))
        yield f"{name} in mentions", total_near(days, mentioned, weights[rows])
        yield (
            f"{name} in later mentions",
            total_near(days, mentioned, weights[rows] * (story.published[rows] > mentioned + 1)),
        )
    yield (
        "eventful openings",
        total_near(days, story.reported, eventful * story.has_keyword * (story.position == 0)),
    )


def _echoes(story: Story, days: Rows) -> Named:
    """How often other articles retell a day's leads, though they may give no date."""
    leads = np.flatnonzero((story.position < 2) & (story.focus[story.article] > 0.3))
    others = np.flatnonzero(story.has_keyword)
    others = others[:: len(others) // MOST_RETELLINGS + 1]

    def without_keywords(rows: Rows) -> csr_array:
        return without_terms(story.tfidf[rows], story.keyword_terms > 0)

    retellings = without_keywords(others).T.tocsr()
    # Earlier, at the time, within a fortnight, and later.
    totals = np.zeros((len(leads), 4))
    for start in range(0, len(leads), 500):
        rows = leads[start : start + 500]
        cosines = without_keywords(rows) @ retellings
        close = np.flatnonzero(cosines.data > 0.25)
        lead, other = np.searchsorted(cosines.indptr, close, "right") - 1, others[cosines.indices[close]]
        when = np.digitize(story.published[other] - story.published[rows[lead]], [-1, 1, 15])
        np.add.at(
            totals,
            (start + lead, when),
            cosines.data[close] * (story.article[other] != story.article[rows[lead]]),
        )
    for name, total in zip(("earlier", "at the time", "soon after", "long after"), totals.T, strict=True):
        yield f"told {name}", total_near(days, story.reported[leads], np.log1p(total))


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
