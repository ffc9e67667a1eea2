"""Two published methods, for comparison: Chieu and Lee (2004), and Yan et al. (2011).

Both return the chosen sentences' rows by day, the best day first, and ignore comments.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice

import numpy as np
from scipy.special import xlogy

from timeline.news.story import Floats, Rows, Story

Usable = Callable[[int], bool]

WINDOW = 10
"""Days on either side of a sentence that count towards its interest."""
REPEAT = 0.5
"""The cosine from which one sentence repeats another."""
SHORTLIST, SWEEPS, NEIGHBOURS = 60, 3, 2
RELEVANCE, COVERAGE, COHERENCE, DIVERSITY = 0.2, 0.5, 0.1, 0.2
SMOOTHING = 0.2
"""The share of a word distribution that is taken from the whole story's."""


def chieu_lee(story: Story, days: Rows, n_dates: int, sentences: int, usable: Usable) -> dict[int, list[int]]:
    """Take the sentences of most interest, skipping repeats, until `n_dates` of the `days` are full."""
    dates = sentence_dates(story)
    order = np.argsort(-interest(story, dates), kind="stable")
    order = order[np.isin(dates[order], days)]
    chosen: dict[int, list[int]] = {}
    said = _Said(story)
    for row, day in zip(order.tolist(), dates[order].tolist(), strict=True):
        has_room = len(chosen[day]) < sentences if day in chosen else len(chosen) < n_dates
        if has_room and usable(row) and said.add_if_new(row):
            chosen.setdefault(day, []).append(row)
    return chosen


def sentence_dates(story: Story) -> Rows:
    """The earliest day that each sentence mentions, or else the day that it was published."""
    rows, days, _ = story.dated
    dated, earliest = np.unique(rows, return_index=True)
    dates = story.published.copy()
    dates[dated] = days[earliest]
    return dates


def interest(story: Story, dates: Rows) -> Floats:
    """Each sentence's summed cosine with the sentences dated within `WINDOW` days of it."""
    order = np.argsort(dates, kind="stable")
    vectors, dates = story.tfidf[order], dates[order]
    result = np.zeros(len(story))
    for day in np.unique(dates):
        first, start, stop, last = np.searchsorted(dates, [day - WINDOW, day, day + 1, day + WINDOW + 1])
        near = slice(vectors.indptr[first], vectors.indptr[last])
        total = np.bincount(vectors.indices[near], vectors.data[near], vectors.shape[1])
        result[order[start:stop]] = vectors[start:stop] @ total
    return result


def yan(story: Story, days: Rows, n_dates: int, sentences: int, usable: Usable) -> dict[int, list[int]]:
    """Summarise the `n_dates` busiest of the `days`, substituting sentences while the utility rises."""
    dates = sentence_dates(story)
    order = np.argsort(dates, kind="stable")
    starts, stops = (np.searchsorted(dates[order], days + shift) for shift in (0, 1))
    background = story.counts.sum(axis=0) / max(story.counts.sum(), 1)
    # The keywords alone are too few to make a distribution, so the sentences that hold them stand in.
    query = story.holders(np.flatnonzero(story.has_keyword))

    summaries: dict[int, _Summary] = {}
    has_terms = np.diff(story.counts.indptr) > 0
    for index in np.argsort(starts - stops, kind="stable"):
        if len(summaries) == n_dates or starts[index] == stops[index]:
            break
        rows = order[starts[index] : stops[index]]
        vectors = story.tfidf[rows]
        central = rows[np.argsort(-(vectors @ vectors.sum(axis=0)), kind="stable")].tolist()
        if shortlist := list(islice((row for row in central if has_terms[row] and usable(row)), SHORTLIST)):
            summaries[int(days[index])] = _Summary(
                story, shortlist, sentences, background, query, story.holders(rows)
            )

    in_order = [summaries[day] for day in sorted(summaries)]
    for _ in range(SWEEPS):
        for place, summary in enumerate(in_order):
            near = in_order[max(place - NEIGHBOURS, 0) : place] + in_order[place + 1 : place + 1 + NEIGHBOURS]
            summary.substitute(
                story.holders(np.array([row for other in near for row in other.rows], np.int64))
            )
    said = _Said(story)
    chosen = {day: list(filter(said.add_if_new, summary.rows)) for day, summary in summaries.items()}
    return {day: rows for day, rows in chosen.items() if rows}


class _Summary:
    """One day's choice among its shortlist. Words are those of the shortlist alone."""

    def __init__(
        self, story: Story, shortlist: list[int], size: int, background: Floats, query: Floats, day: Floats
    ) -> None:
        counts = story.counts[shortlist]
        self.shortlist, self.chosen = shortlist, list(range(min(size, len(shortlist))))
        self.repeats = (story.tfidf[shortlist] @ story.tfidf[shortlist].T).toarray() >= REPEAT
        self.words = np.unique(counts.indices)
        self.counts, self.background = counts[:, self.words].toarray(), background[self.words]
        self.fixed = RELEVANCE * self._log_model(query) + COVERAGE * self._log_model(day)
        each = self.counts / self.counts.sum(axis=1, keepdims=True)
        smooth = np.log((1 - SMOOTHING) * each + SMOOTHING * self.background)
        divergence = xlogy(each, each).sum(axis=1)[:, None] - each @ smooth.T
        self.apart = (divergence + divergence.T) / 2

    @property
    def rows(self) -> list[int]:
        return [self.shortlist[index] for index in self.chosen]

    def _log_model(self, counts: Floats) -> Floats:
        own = counts[self.words] / max(counts.sum(), 1)
        logs: Floats = np.log((1 - SMOOTHING) * own + SMOOTHING * self.background)
        return logs

    def substitute(self, neighbours: Floats) -> None:
        """Put in each place the sentence that gives the summary the highest utility.

        That is the mean divergence between its sentences, less its own divergence from the query, from the
        day and from the neighbouring days' summaries.
        """
        wanted = self.fixed + COHERENCE * self._log_model(neighbours)
        n_pairs = max(len(self.chosen) * (len(self.chosen) - 1) // 2, 1)
        for place in range(len(self.chosen)):
            rest = self.chosen[:place] + self.chosen[place + 1 :]
            counts = self.counts + self.counts[rest].sum(axis=0)
            model = counts / counts.sum(axis=1, keepdims=True)
            divergence = (RELEVANCE + COVERAGE + COHERENCE) * xlogy(model, model).sum(axis=1) - model @ wanted
            utility = DIVERSITY * self.apart[:, rest].sum(axis=1) / n_pairs - divergence
            utility[self.repeats[rest].any(axis=0)] = -np.inf
            self.chosen[place] = int(utility.argmax())


class _Said:
    """Sentences taken so far, by term."""

    def __init__(self, story: Story) -> None:
        self._vectors = story.tfidf
        self._holders: dict[int, list[tuple[int, float]]] = defaultdict(list)

    def add_if_new(self, row: int) -> bool:
        """Take a sentence, unless it has no terms or repeats one that was taken."""
        span = slice(*self._vectors.indptr[row : row + 2])
        terms = list(
            zip(self._vectors.indices[span].tolist(), self._vectors.data[span].tolist(), strict=True)
        )
        cosines: dict[int, float] = defaultdict(float)
        for term, weight in terms:
            for other, their_weight in self._holders[term]:
                cosines[other] += weight * their_weight
        if not terms or max(cosines.values(), default=0) >= REPEAT:
            return False
        for term, weight in terms:
            self._holders[term].append((row, weight))
        return True
