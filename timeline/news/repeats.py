"""Telling when one sentence repeats another, on the same day or anywhere in the timeline."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from timeline.news.shortlist import Shortlist

SAME_DAY, OTHER_DAY = 0.45, 0.55
"""The tf-idf cosine from which a sentence is a repeat."""
SAME_PARTICULARS = 0.35
"""The same within a day, once the words that run through the story are left out."""
CONTAINED = 0.75
"""So is one that shares this much of the shorter sentence's terms."""


def near_copies(first: csr_array, second: csr_array, cosine: float) -> NDArray[np.bool_]:
    """For each pair of tf-idf rows, whether they say the same."""
    shorter = np.minimum.outer(np.diff(first.indptr), np.diff(second.indptr))
    terms = np.unique(second.indices)
    # Dense over the few terms of `second`, which is much the quicker.
    ours, theirs = first[:, terms], second[:, terms].toarray().T
    alike: NDArray[np.bool_] = (ours @ theirs).round(5) >= cosine
    alike |= ours.sign() @ np.sign(theirs) >= CONTAINED * np.maximum(shorter, 4)
    return alike


def same_event(shortlist: Shortlist) -> NDArray[np.bool_]:
    """For each pair of a day's sentences, whether they are too alike to be shown together."""
    alike = near_copies(shortlist.vectors, shortlist.vectors, SAME_DAY)
    alike |= (shortlist.particulars @ shortlist.particulars.T).toarray().round(5) >= SAME_PARTICULARS
    np.fill_diagonal(alike, True)
    return alike


class Said:
    """The sentences that each day of a timeline holds so far."""

    def __init__(self, width: int) -> None:
        self._vectors = csr_array((0, width), dtype=np.float32)
        self._days = np.zeros(0, np.int64)

    def hold(self, day: int, vectors: csr_array) -> None:
        """Give a day these sentences, in place of any that it had."""
        others = self._days != day
        self._vectors = vstack([self._vectors[others], vectors], format="csr")
        self._days = np.append(self._days[others], np.full(vectors.shape[0], day))

    def is_new(self, day: int, vectors: csr_array) -> NDArray[np.bool_]:
        """For each of a day's sentences, whether no other day says the same."""
        is_new: NDArray[np.bool_] = ~near_copies(self._vectors, vectors, OTHER_DAY)[self._days != day].any(
            axis=0
        )
        return is_new
