"""Merging a person's clusters that are one event (Sec. 5.1), and ranking them."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.people.topics import PAPER_WORD_PRIOR
from timeline.text.ragged import offsets_of, row_of_each
from timeline.text.tfidf import tfidf, unit_rows

Labels = NDArray[np.int32]
"""Each post's cluster, numbered from 0, or -1 for none."""

SAME_EVENT_COSINE = 0.2
SAME_EVENT_DAYS = 30
LONGEST_PAUSE = 3
BURST_WORDS = 5
BLOCK = 256


def numbered(labels: NDArray[np.integer]) -> Labels:
    """Renumber clusters from 0, in the same order."""
    result = np.full(len(labels), -1, dtype=np.int32)
    result[labels >= 0] = np.unique(labels[labels >= 0], return_inverse=True)[1]
    return result


def relabel(labels: Labels, new_numbers: NDArray[np.integer]) -> Labels:
    return numbered(np.append(new_numbers, -1)[labels])


def split_at_pauses(days: NDArray[np.int64], labels: Labels) -> Labels:
    """Cut each cluster wherever it falls silent: a topic can recur for years, an event cannot."""
    order = np.argsort(labels, kind="stable")
    starts = (np.diff(labels[order], prepend=-2) != 0) | (np.diff(days[order], prepend=0) > LONGEST_PAUSE)
    pieces = np.empty_like(labels)
    pieces[order] = np.cumsum(starts)
    return numbered(np.where(labels >= 0, pieces, -1))


def _members(labels: Labels) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """The clusters' posts end to end, and where each cluster starts."""
    posts = np.argsort(labels, kind="stable")[np.count_nonzero(labels < 0) :]
    return posts, offsets_of(np.bincount(labels[posts]))


def pooled(rows: csr_array, labels: Labels) -> csr_array:
    """The sum of each cluster's rows."""
    posts, offsets = _members(labels)
    return (
        csr_array((np.ones(len(posts), rows.dtype), posts, offsets), shape=(len(offsets) - 1, len(labels)))
        @ rows
    )


def bursts(has_word: csr_array, weeks: NDArray[np.int64], labels: Labels) -> NDArray[np.float64]:
    """Sum each cluster's largest values of log(its posts with w) * log(active weeks / weeks with w)."""
    sizes = np.bincount(labels[labels >= 0])
    if sizes.max() == 1:  # The usual case in a crowd of small feeds, and much quicker.
        return np.zeros(len(sizes))
    by_week = pooled(has_word, numbered(weeks - weeks.min()))
    weeks_with = np.bincount(by_week.indices, minlength=has_word.shape[1])
    by_cluster = pooled(has_word, labels)
    values = np.log(by_cluster.data) * np.log(by_week.shape[0] / weeks_with[by_cluster.indices])
    cluster = row_of_each(by_cluster.indptr)
    largest = values[np.lexsort((-values, cluster))]
    counted = np.arange(len(cluster)) - by_cluster.indptr[cluster] < BURST_WORDS
    return np.bincount(cluster, largest * counted, minlength=by_cluster.shape[0]).astype(np.float64)


def merge_by_cosine(counts: csr_array, days: NDArray[np.int64], labels: Labels) -> Labels:
    """Fold each cluster, best first, into the first kept one that is alike and close in time.

    Clusters must be numbered by rank, and posts be in time order.
    """
    posts, offsets = _members(labels)
    median = days[posts[(offsets[:-1] + offsets[1:] - 1) // 2]]
    by_date = np.argsort(median, kind="stable")
    median = median[by_date]
    if not np.any(np.diff(median) <= SAME_EVENT_DAYS):
        return labels
    centres = unit_rows(pooled(tfidf(counts, binary=True), labels))[by_date]
    pairs: list[tuple[int, int]] = []
    for start in range(0, len(median), BLOCK):
        block = median[start : start + BLOCK]
        stop = np.searchsorted(median, block[-1] + SAME_EVENT_DAYS, side="right")
        cosines = (centres[start : start + BLOCK] @ centres[start:stop].T).tocoo()
        one, other = cosines.row + start, cosines.col + start
        alike = (
            (one < other)
            & (cosines.data > SAME_EVENT_COSINE)
            & (median[other] - median[one] <= SAME_EVENT_DAYS)
        )
        one, other = by_date[one[alike]], by_date[other[alike]]
        pairs += zip(np.maximum(one, other).tolist(), np.minimum(one, other).tolist(), strict=True)
    into = list(range(len(median)))
    for worse, better in sorted(pairs):
        if into[worse] == worse and into[better] == better:
            into[worse] = better
    return relabel(labels, np.array(into, dtype=np.int64))


def word_distributions(pooled_counts: NDArray[np.integer]) -> NDArray[np.float64]:
    smoothed = pooled_counts + PAPER_WORD_PRIOR
    distributions: NDArray[np.float64] = smoothed / smoothed.sum(axis=-1, keepdims=True)
    return distributions


def divergences(counts: csr_array, labels: Labels) -> NDArray[np.float64]:
    """The symmetric KL divergence between each two clusters; infinite on the diagonal."""
    distributions = word_distributions(pooled(counts, labels).toarray())
    cross = distributions @ np.log(distributions).T
    one_way = np.diag(cross)[:, None] - cross
    both_ways: NDArray[np.float64] = one_way + one_way.T
    np.fill_diagonal(both_ways, np.inf)
    return both_ways


def balance(counts: csr_array, labels: Labels) -> float:
    """Clustering balance (Eq. 18-20): entropy within the clusters, plus their KL from the centre."""
    pooled_counts = pooled(counts, labels).toarray()
    distributions, centre = word_distributions(pooled_counts), word_distributions(pooled_counts.sum(axis=0))
    members = counts[labels >= 0].tocoo()
    by_word = members.data * np.log(distributions[labels[labels >= 0][members.row], members.col])
    log_chance = np.bincount(members.row, by_word)
    return float(-np.exp(log_chance) @ log_chance + (distributions * np.log(distributions / centre)).sum())


def merge_by_balance(counts: csr_array, labels: Labels) -> Labels:
    """Join the two closest clusters until one is left, and keep the level of lowest balance."""
    best, lowest = labels, balance(counts, labels)
    while (n_clusters := labels.max() + 1) > 1:
        one, other = divmod(int(divergences(counts, labels).argmin()), n_clusters)
        labels = numbered(np.where(labels == other, one, labels))
        if (level := balance(counts, labels)) < lowest:
            best, lowest = labels, level
    return best
