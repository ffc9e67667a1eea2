"""The best comments for a fixed set of sentences, found exactly by one matching."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeline.matching import max_weight_matching


class CommentChoice(NamedTuple):
    """What `choose_comments` finds."""

    comments: NDArray[np.intp]
    """The chosen comments, the most valuable first."""
    sentences: NDArray[np.intp]
    """For each, the sentence that it answers, or -1."""
    value: float


def connectivity(similarity: NDArray[np.float64]) -> float:
    """Return the weight of a maximum matching between sentences (rows) and comments (columns)."""
    return float(similarity[max_weight_matching(similarity)].sum())


def choose_comments(
    scores: NDArray[np.float64], similarity: NDArray[np.float64], limit: int, delta: float
) -> CommentChoice:
    """Maximise the sum of at most `limit` comments' scores, plus `delta` times their connectivity.

    The matching's rows are the sentences, and `limit` spare rows for comments that answer none. Its
    columns are the comments, and one heavy column a sentence, which use up all the rows but `limit`.

    Parameters
    ----------
    scores : ndarray of shape (n_comments,)
    similarity : ndarray of shape (n_sentences, n_comments)
    limit : int
    delta : float
    """
    n_sentences, limit = len(similarity), min(limit, len(scores))
    gains = np.vstack([scores + delta * similarity, scores])
    # A row that took a comment outside its own best `limit` could swap it for a better, unused one.
    kept = np.unique(np.argsort(-gains, axis=1, kind="stable")[:, :limit])
    weights = np.full((n_sentences + limit, len(kept) + n_sentences), 2 * gains.max(initial=0))
    weights[:n_sentences, : len(kept)] = gains[:-1, kept]
    weights[n_sentences:, : len(kept)] = scores[kept]
    columns = max_weight_matching(weights)[1]
    chosen = kept[np.sort(columns[columns < len(kept)])]

    # Matched again, because a sentence's row may hold a comment that it has no edge to.
    rows, answers = max_weight_matching(similarity[:, chosen])
    sentences = np.full(len(chosen), -1, dtype=np.intp)
    sentences[answers] = rows
    values = gains[sentences, chosen]
    order = np.argsort(-values, kind="stable")
    return CommentChoice(chosen[order], sentences[order], float(values.sum()))
