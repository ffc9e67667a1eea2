"""Comments as evidence: which days stirred readers, and which of a day's words they took up."""

import numpy as np
from scipy.sparse import csr_array

from timeline.news.story import Floats, Rows, Story
from timeline.records import Comments

MOST_READ, LONGEST = 800, 2000
"""How many of a day's comments are read, and how many characters of each."""
REPLY = 0.2
"""What a reply counts for. Replies drift from the news to the argument."""
FEW = 20
"""So many comments carry half the weight of a great many."""
RECALLED = 7


class Readership:
    """A story's comments, by the day on which they were written."""

    def __init__(self, comments: Comments, story: Story) -> None:
        comments = comments.take(~np.isnat(comments.time))
        written = comments.days().astype(np.int64)
        is_reply = comments.parent_id.astype(bool) & (comments.parent_id != comments.article_id)
        order = np.argsort(written, kind="stable")
        self._days, starts, self._sizes = np.unique(written[order], return_index=True, return_counts=True)

        texts: list[str] = []
        weights: list[float] = []
        places: list[int] = []
        for place, rows in enumerate(np.split(order, starts[1:]) if len(order) else []):
            read = sorted(zip(is_reply[rows].tolist(), comments.id[rows], comments.text[rows], strict=True))
            # By text, so that one pasted many times counts once.
            weight_of = {text[:LONGEST]: REPLY if reply else 1.0 for reply, _, text in read[:MOST_READ][::-1]}
            texts += weight_of
            weights += weight_of.values()
            places += [place] * len(weight_of)
        held = story.terms_of(texts).counts().sign()
        shares = np.array(weights) / np.maximum(np.diff(held.indptr) / 20, 1)
        by_day = csr_array((shares, (places, np.arange(len(texts)))), shape=(len(self._days), len(texts)))
        self._holders, self._totals = by_day @ held, by_day.sum(axis=1)
        self._trust = np.diff(by_day.indptr) / (np.diff(by_day.indptr) + FEW)

    def stir(self, days: Rows) -> Floats:
        """How unusually much readers wrote on each day, and how new their words were.

        A day with no comments is a gap in the file, and gets 0.
        """
        stir = np.zeros(len(days))
        _, wanted, known = np.intersect1d(days, self._days, return_indices=True)
        if len(known):
            novelty = np.array([self._novelty(place) for place in known])
            volume = _standardised(np.log1p(self._sizes[known]), 0.5)
            stir[wanted] = (volume / 2 + _standardised(np.sqrt(novelty), 0.1)) * self._trust[known]
        return stir

    def uptake(self, day: int, columns: Rows) -> Floats:
        """For some terms, the logarithm of how widely a day's comments use each. 0 where none does."""
        place = np.searchsorted(self._days, day)
        if day not in self._days[place : place + 1]:
            return np.zeros(len(columns))
        holders = self._holders[place : place + 1].toarray()[0, columns]
        uptake: Floats = np.log1p(holders / (0.002 * self._totals[place] + 0.3)) * self._trust[place]
        return uptake

    def _novelty(self, place: int) -> float:
        """How far the day's five most risen words stand above the days before, or else the days after."""
        near = slice(max(place - RECALLED, 0), place) if place else slice(1, RECALLED + 1)
        today = self._holders[place : place + 1]
        usual = (self._holders[near].sum(axis=0)[today.indices] + 1) / (self._totals[near].sum() + 1)
        share = today.data / (self._totals[place] + FEW)
        return float(np.sort(share * np.log(share / usual).clip(min=0))[-5:].sum())


def _standardised(values: Floats, least_spread: float) -> Floats:
    standardised: Floats = (values - values.mean()) / (values.std() + least_spread)
    return standardised
