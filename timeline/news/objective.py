"""What a day's summary is worth: Z(S, C), for sentences S and comments C."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.news.comment_step import connectivity
from timeline.news.presets import Preset
from timeline.news.story import Flags, Floats, Rows

CAP = 4.0
"""A sentence is fully covered by this many times its mean similarity to the day's sentences."""
MOST_TO_COVER = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class Objective:
    """One day's problem, over a shortlist of n sentences and c comments.

    Attributes
    ----------
    importance : ndarray of shape (n,)
        The part of f(s) that a sentence keeps whatever else is chosen.
    content : ndarray of shape (n, n_terms)
        The rest of f(s), by term. A term counts once, in the sentence where it is worth the most.
    clashes : ndarray of shape (n, n)
        Pairs too alike to be shown together. Every sentence clashes with itself.
    reach, caps : ndarray of shape (n, m) and (m,)
        From `coverage_terms`.
    cohesion : ndarray of shape (n, n_threads)
    words : ndarray of shape (n,)
    comment_scores : ndarray of shape (c,)
    answers : ndarray of shape (n, c)
        The similarity of each sentence and comment.
    """

    importance: Floats
    content: Floats
    clashes: Flags
    reach: Floats
    caps: Floats
    cohesion: Floats
    words: Rows
    comment_scores: Floats
    answers: Floats
    preset: Preset

    def value(self, sentences: Sequence[int], comments: Sequence[int]) -> float:
        """Z(S, C)."""
        chosen, preset = list(sentences), self.preset
        return float(
            self.importance[chosen].sum()
            + self.content[chosen].max(axis=0, initial=0).sum()
            + preset.coverage * np.minimum(self.reach[chosen].sum(axis=0), self.caps).sum()
            + preset.continuity * self.cohesion[chosen].max(axis=0, initial=0).sum()
            + preset.comments * self.comment_scores[list(comments)].sum()
            + preset.comments * preset.connectivity * connectivity(self.answers[chosen][:, list(comments)])
        )

    def gains(self, sentences: Sequence[int], comments: Sequence[int]) -> Floats:
        """How much Z would rise if each sentence were added to S."""
        chosen, preset = list(sentences), self.preset
        uncovered = np.maximum(self.caps - self.reach[chosen].sum(axis=0), 0)
        answers = self.answers[:, list(comments)]
        # A new sentence takes one comment, and the others are matched again without it.
        matched = answers[chosen]
        whole = connectivity(matched)
        losses = [whole - connectivity(np.delete(matched, taken, axis=1)) for taken in range(len(comments))]
        gains: Floats = (
            self.importance
            + _improvement(self.content, chosen)
            + preset.coverage * np.minimum(self.reach, uncovered).sum(axis=1)
            + preset.continuity * _improvement(self.cohesion, chosen)
            + preset.comments * preset.connectivity * (answers - losses).max(axis=1, initial=0)
        )
        return gains


def _improvement(values: Floats, chosen: list[int]) -> Floats:
    """What each row would add to the sum of the chosen rows' column maxima."""
    rise: Floats = np.maximum(values - values[chosen].max(axis=0, initial=0), 0).sum(axis=1)
    return rise


def coverage_terms(shortlist: csr_array, day: csr_array) -> tuple[Floats, Floats]:
    """Each shortlisted sentence's cosine with the day's sentences, and their caps (Lin & Bilmes 2011).

    Both are scaled so that full coverage is worth 1, however many sentences the day has.
    """
    centroid: NDArray[np.float64] = day.mean(axis=0, dtype=np.float64)
    sample = day[:: -(-day.shape[0] // MOST_TO_COVER)]
    caps = CAP * (sample @ centroid)
    whole = caps.sum() or 1.0
    return (shortlist @ sample.T).toarray().astype(np.float64) / whole, caps / whole
