"""Term vectors of texts that fall into groups, such as an article with its comments.

Each group has columns of its own. So one matrix serves every group at once, texts of two groups are never
alike, and nothing about a group depends on which others are in the batch.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.text.ragged import row_of_each
from timeline.text.tfidf import tfidf

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class GroupVectors:
    """A row for each text, and a column for each term of each group."""

    counts: csr_array
    idf: NDArray[np.float32]
    unit: csr_array
    """Tf-idf, of unit length."""

    def part(self, start: int, stop: int | None = None) -> "GroupVectors":
        return GroupVectors(self.counts[start:stop], self.idf, self.unit[start:stop])


def count_by_group(row: NDArray[Any], term: NDArray[Any], group: Rows) -> csr_array:
    """Count the occurrences of terms in rows, given the group of each row."""
    cells = group[row].astype(np.int64) * (int(term.max(initial=0)) + 1) + term
    used, column = np.unique(cells, return_inverse=True)
    return csr_array((np.ones(len(row), np.int32), (row, column)), shape=(len(group), max(len(used), 1)))


def group_vectors(offsets: NDArray[np.int64], term: NDArray[Any], group: Rows) -> GroupVectors:
    """Weigh each text's terms by their rarity among the texts of its group."""
    counts = count_by_group(row_of_each(offsets), term, group)
    group_size = np.zeros(counts.shape[1])
    group_size[counts.indices] = np.repeat(np.bincount(group)[group], np.diff(counts.indptr))
    idf = (1 + np.log((1 + group_size) / (1 + counts.sign().sum(axis=0)))).astype(np.float32)
    return GroupVectors(counts, idf, tfidf(counts, idf=idf).astype(np.float64))


def group_mean(values: NDArray[Any], group: Rows) -> Floats:
    """For each row, the mean of the values in its group."""
    mean: Floats = np.bincount(group, values)[group] / np.bincount(group)[group]
    return mean


def relative(values: NDArray[Any], group: Rows) -> Floats:
    """The root of each value over its group's mean, which does not grow with the group. NaN if all are 0."""
    mean = group_mean(values, group)
    root: Floats = np.sqrt(values / np.where(mean > 0, mean, np.nan)).clip(max=3)
    return root


def group_rank(values: NDArray[Any], group: Rows) -> Floats:
    """Each value's rank in its group, from -0.5 to 0.5. Ties share a rank, and NaN stays NaN."""
    known = np.flatnonzero(~np.isnan(values))
    distinct, level = np.unique(values[known], return_inverse=True)
    first = group[known].astype(np.int64) * len(distinct)
    keys = np.sort(first + level)
    start, below, through, stop = (
        np.searchsorted(keys, first + at) for at in (0, level, level + 1, len(distinct))
    )
    ranks = np.full(len(values), np.nan)
    ranks[known] = ((below + through) / 2 - start) / (stop - start) - 0.5
    return ranks
