"""The two linear scorers, of sentences and of comments, after Wang, Cardie and Marchetti (2015)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError
from timeline.news import comment_features, sentence_features
from timeline.news.discussions import Discussions
from timeline.news.group_vectors import Floats
from timeline.records import Articles, Comments

MOST_DEVIATIONS = 6
FEATURES = {"sentence": sentence_features.NAMES, "comment": comment_features.NAMES}


@dataclass(frozen=True, eq=False)
class Scorer:
    """Weights over standardised features."""

    names: NDArray[np.str_]
    """The features that it was fitted on, so that a saved scorer still opens when more are added."""
    mean: Floats
    scale: Floats
    weights: Floats
    covariance: Floats
    """This scorer's block of the inverse of the matrix that was solved."""

    def score(self, features: Floats, names: Sequence[str]) -> Floats:
        """Score each row by the weights that would have been fitted without the features that it lacks."""
        values = (features[:, [names.index(name) for name in self.names]] - self.mean) / self.scale
        # A feature that hardly varied in training must not decide a score alone.
        values = values.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
        missing = np.isnan(values)
        pattern = missing @ (1 << np.arange(len(self.names), dtype=np.int64))
        scores = np.zeros(len(values))
        for first in np.unique(pattern, return_index=True)[1]:
            rows, gone = pattern == pattern[first], missing[first]
            shift = np.linalg.solve(self.covariance[np.ix_(gone, gone)], self.weights[gone])
            weights = self.weights - self.covariance[:, gone] @ shift
            scores[rows] = (values[np.ix_(rows, ~gone)] * weights[~gone]).sum(axis=1)
        return scores

    def is_sound(self, known: Sequence[str]) -> bool:
        n, numbers = self.names.size, [self.mean, self.scale, self.weights, self.covariance]
        return bool(
            [self.names.shape, *(array.shape for array in numbers)] == [(n,)] * 4 + [(n, n)]
            and self.names.dtype.kind == "U"
            and 0 < n == len(set(known).intersection(self.names.tolist()))
            and all(array.dtype == np.float64 and (abs(array) < 1e12).all() for array in numbers)
            and (self.scale > 1e-12).all()
            and (np.linalg.eigvalsh(self.covariance + self.covariance.T) > 0).all()
        )


@dataclass(frozen=True, eq=False)
class Importance:
    """How much sentences and comments matter, in standard deviations of their labels."""

    sentence: Scorer
    comment: Scorer

    def score_sentences(
        self,
        sentences: Sequence[str],
        positions: NDArray[np.integer],
        titles: Sequence[str | None],
        discussion: Sequence[str] = (),
    ) -> Floats:
        """Score one day's sentences, given each one's place and headline, and the day's comments."""
        if not len(sentences):
            return np.zeros(0)
        group, comment_group = np.zeros(len(sentences), np.intp), np.zeros(len(discussion), np.intp)
        features = sentence_features.sentence_features(
            sentences, np.asarray(positions), titles, group, discussion, comment_group
        )
        scores = self.sentence.score(features, FEATURES["sentence"])
        return scores - float(scores.mean())

    def score_comments(self, comments: Comments, articles: Articles | None = None) -> Floats:
        """Score each comment, in the order given. A score depends only on the comment's own discussion."""
        discussions, scores = Discussions(comments, articles), np.zeros(len(comments))
        for rows in discussions.batches():
            scores[rows] = self.comment.score(discussions.features(rows), FEATURES["comment"])
        return scores

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """Return plain arrays, for an .npz file."""
        return {
            f"{side}_{part.name}": getattr(getattr(self, side), part.name)
            for side in FEATURES
            for part in fields(Scorer)
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """Undo `to_arrays`."""
        scorers = {}
        for side, known in FEATURES.items():
            scorers[side] = Scorer(
                *(np.asarray(arrays.get(f"{side}_{part.name}", ())) for part in fields(Scorer))
            )
            if not scorers[side].is_sound(known):
                raise InputError(f"the weights for {side}s are missing or damaged")
        return cls(**scorers)


@cache
def default_importance() -> Importance:
    """The weights that ship with the package."""
    with files("timeline.weights").joinpath("importance.npz").open("rb") as file:
        return Importance.from_arrays(dict(np.load(file, allow_pickle=False)))
