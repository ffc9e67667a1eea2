"""The one learner behind the scores of days and of words: a linear model plus small boosted trees.

The trees are oblivious: all the nodes of a level ask the same question. That resists overfitting to a
few topics, and a whole forest is evaluated by a handful of array operations.
"""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Features = Mapping[str, Floats]
Loss = Callable[[Floats], tuple[float, Floats, Floats]]
"""From every row's score: the loss, and its first and second derivatives by each score."""

DEPTH = 4
BINS = 16


class Ranker(NamedTuple):
    """Scores rows of named features."""

    names: NDArray[np.str_]
    """The features that it was fitted on, so that a saved ranker still opens when more are added."""
    linear: Floats
    """A weight for each feature, and then the intercept."""
    columns: NDArray[np.int64] = np.zeros((0, DEPTH), np.int64)
    """Of shape (n_trees, DEPTH): the feature that each level asks about."""
    thresholds: Floats = np.zeros((0, DEPTH))
    leaves: Floats = np.zeros((0, 2**DEPTH))

    def score(self, features: Features) -> Floats:
        table = np.array([features[name] for name in self.names.tolist()], np.float32)
        leaf = np.zeros((len(self.leaves), table.shape[1]), np.uint8)
        for columns, thresholds in zip(self.columns.T, self.thresholds.T, strict=True):
            leaf += leaf
            leaf += table[columns] > thresholds[:, None].astype(np.float32)
        reached = self.leaves.take(leaf + 2**DEPTH * np.arange(len(leaf))[:, None])
        scores: Floats = (self.linear[:-1, None] * table).sum(axis=0) + self.linear[-1] + reached.sum(axis=0)
        return scores

    def is_sound(self, known: Collection[str]) -> bool:
        """Whether arrays from a file make a ranker over features that we have."""
        n, trees = self.names.size, self.leaves.size // 2**DEPTH
        return bool(
            [part.shape for part in self]
            == [(n,), (n + 1,), (trees, DEPTH), (trees, DEPTH), (trees, 2**DEPTH)]
            and [part.dtype.kind for part in self] == list("Ufiff")
            and 0 < n == len(set(known).intersection(self.names.tolist()))
            and ((self.columns >= 0) & (self.columns < n)).all()
            and all((abs(part) < 1e6).all() for part in (self.linear, self.thresholds, self.leaves))
        )


def blank_ranker(features: Features) -> Ranker:
    return Ranker(np.array(list(features)), np.zeros(len(features) + 1))


def fit_linear(start: Ranker, features: Features, loss: Loss, penalty: float) -> Ranker:
    """Move a ranker's linear weights to lower a loss, at a `penalty` for each squared standardised step."""
    from scipy.optimize import minimize

    table, base = (
        np.array([features[name] for name in start.names.tolist()], np.float64).T,
        start.score(features),
    )
    centre, spread = table.mean(axis=0), table.std(axis=0) + 0.01
    table = (table - centre) / spread

    def cost(vector: Floats) -> tuple[float, Floats]:
        step = vector[:-1]
        value, slopes, _ = loss(base + table @ step + vector[-1])
        return value + penalty * float(step @ step), np.append(
            slopes @ table + 2 * penalty * step, slopes.sum()
        )

    best = minimize(cost, np.zeros(len(centre) + 1), jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
    step = best[:-1] / spread
    return start._replace(linear=start.linear + np.append(step, best[-1] - centre @ step))


def boost(start: Ranker, features: Features, loss: Loss, trees: int, rate: float, damping: float) -> Ranker:
    """Add trees to a ranker by Newton steps. `damping` is added to each leaf's second derivative."""
    rng = np.random.default_rng(0)
    table = np.array([features[name] for name in start.names.tolist()], np.float32)
    edges = np.quantile(table, np.arange(1, BINS) / BINS, axis=1, method="lower").T
    bins = [np.searchsorted(cuts, values) for cuts, values in zip(edges, table, strict=True)]
    columns, thresholds = np.zeros((trees, DEPTH), np.int64), np.zeros((trees, DEPTH))
    leaves, scores = np.zeros((trees, 2**DEPTH)), start.score(features)
    for tree in range(trees):
        _, slopes, curves = loss(scores)
        leaf = np.zeros(len(scores), np.intp)
        for level in range(DEPTH):
            tried = rng.choice(len(bins), max(len(bins) // 5, 1), replace=False)
            cells = leaf * BINS
            gains = [_split_gains(cells + bins[column], slopes, curves, damping) for column in tried]
            best, cut = divmod(int(np.argmax(gains)), BINS - 1)
            columns[tree, level], thresholds[tree, level] = tried[best], edges[tried[best], cut]
            leaf = 2 * leaf + (bins[tried[best]] > cut)
        slope, curve = (np.bincount(leaf, part, 2**DEPTH) for part in (slopes, curves))
        leaves[tree] = -rate * slope / (curve + damping)
        scores += leaves[tree, leaf]
    return start._replace(
        columns=np.vstack([start.columns, columns]),
        thresholds=np.vstack([start.thresholds, thresholds]),
        leaves=np.vstack([start.leaves, leaves]),
    )


def _split_gains(cells: NDArray[np.intp], slopes: Floats, curves: Floats, damping: float) -> Floats:
    """How much the loss falls, for each place where one feature could be cut."""
    size = 2 ** (DEPTH - 1) * BINS
    slope, curve = (
        np.bincount(cells, part, size).reshape(-1, BINS).cumsum(axis=1) for part in (slopes, curves)
    )
    below = slope**2 / (curve + damping)
    above = (slope[:, -1:] - slope) ** 2 / (curve[:, -1:] - curve + damping)
    gains: Floats = (below + above).sum(axis=0)[:-1]
    return gains
