"""The joint objective J, summed article by article in constant memory, and its closed-form minimum.

For the sentences, and again for the comments, J has

    |Xw - Y|² + β|w|² + λ Σ ((x_preferred - x_other)·w - 1)²

over the pairs of rows within an article. The graph term λsc Σ A_sc (x_s·ws - x_c·wc)² joins the two.
Features and labels are standardised, and a missing feature is at its mean. The means are not known until
the end, so the sums are kept for each raw value and a flag for its presence, of which the standardised
value is a linear function.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from scipy.sparse import csr_array

from timeline.news.group_vectors import Floats, Rows


@dataclass(frozen=True)
class Penalties:
    """The weights of J's terms. Each λ is relative, so that it means the same for any amount of data."""

    ridge: float = 300.0
    """β."""
    first_sentence: float = 0.01
    """λs, times the pairs, over the labelled sentences."""
    picks: float = 1.0
    """λc, times the pairs, over the labelled comments."""
    graph: float = 0.02
    """λsc, times the sum of A, over the labelled rows of the side that has fewer."""


def _with_presence(features: Floats) -> Floats:
    return np.hstack([np.nan_to_num(features), ~np.isnan(features)])


class SideSums:
    """The terms of J that concern only the sentences, or only the comments."""

    def __init__(self, n_features: int) -> None:
        size = 2 * n_features
        self.totals, self.squares = np.zeros(size), np.zeros(size)
        self.labelled = np.zeros((size + 2, size + 2))
        """The Gram matrix of the labelled rows, with the label and a 1 appended to each."""
        self.pair_gram, self.pair_total, self.n_pairs = np.zeros((size, size)), np.zeros(size), 0.0

    @property
    def n_labelled(self) -> float:
        return float(self.labelled[-1, -1])

    @property
    def label_spread(self) -> float:
        square, total = self.labelled[-2, -2:] / max(self.n_labelled, 1)
        return float(np.sqrt(max(square - total**2, 0)))

    def add(
        self,
        features: Floats,
        labels: Floats,
        article: Rows,
        preferred: NDArray[np.bool_],
        other: NDArray[np.bool_],
    ) -> None:
        """Add whole articles. A label may be NaN. In each, `preferred` rows are paired with `other` ones."""
        rows = _with_presence(features)
        self.totals += rows.sum(axis=0)
        self.squares += np.square(rows).sum(axis=0)
        labelled = np.column_stack([rows, labels, np.ones(len(rows))])[~np.isnan(labels)]
        self.labelled += labelled.T @ labelled

        # The pairs are never listed: with p preferred rows summing to u and n others summing to v,
        # their differences have the Gram matrix n PᵀP + p NᵀN - uvᵀ - vuᵀ and the total nu - pv.
        members = csr_array((np.ones(len(rows)), (article, np.arange(len(rows)))))
        p, n = members @ preferred, members @ other
        u, v = members @ (rows * preferred[:, None]), members @ (rows * other[:, None])
        partners = n[article] * preferred + p[article] * other
        self.pair_gram += (rows.T * partners) @ rows - u.T @ v - v.T @ u
        self.pair_total += n @ u - p @ v
        self.n_pairs += p @ n

    def moments(self) -> tuple[Floats, Floats]:
        """Each feature's mean and scale among the labelled rows, or among all if none of those has it."""
        labelled = np.array([self.labelled[:-2, -1], self.labelled.diagonal()[:-2]])
        seen = np.tile(np.split(labelled[0], 2)[1] > 0, 2)
        (totals, counts), (squares, _) = np.where(seen, labelled, [self.totals, self.squares]).reshape(
            2, 2, -1
        )
        mean = totals / np.maximum(counts, 1)
        variance = squares / np.maximum(counts, 1) - mean**2
        return mean, np.sqrt(np.where(variance > 1e-9, variance, 1))

    def standardiser(self) -> Floats:
        """The matrix that takes raw values and their flags to standardised features."""
        mean, scale = self.moments()
        return np.vstack([np.diag(1 / scale), np.diag(-mean / scale)])

    def equations(self, pairwise: float) -> tuple[Floats, Floats]:
        """XᵀX + λX'ᵀX' and XᵀY + λX'ᵀ1, before the features are standardised."""
        weight = pairwise * self.n_labelled / max(self.n_pairs, 1)
        mean_label = self.labelled[-2, -1] / max(self.n_labelled, 1)
        target = (self.labelled[:-2, -2] - mean_label * self.labelled[:-2, -1]) / (self.label_spread or 1)
        return self.labelled[:-2, :-2] + weight * self.pair_gram, target + weight * self.pair_total


class JointSums:
    """Everything that J needs to know of the articles added so far."""

    def __init__(self, n_sentence_features: int, n_comment_features: int) -> None:
        self.sentences, self.comments = SideSums(n_sentence_features), SideSums(n_comment_features)
        self.graph = np.zeros((2 * (n_sentence_features + n_comment_features),) * 2)
        self.total_similarity = 0.0

    def link(
        self, sentences: Floats, sentence_vectors: csr_array, comments: Floats, comment_vectors: csr_array
    ) -> None:
        """Add the graph term, where A is the product of the vectors. A itself is never formed."""
        left, right = _with_presence(sentences), _with_presence(comments)
        left_degree = sentence_vectors @ comment_vectors.sum(axis=0)
        right_degree = comment_vectors @ sentence_vectors.sum(axis=0)
        cross = (sentence_vectors.T @ left).T @ (comment_vectors.T @ right)
        self.graph += np.block(
            [[(left.T * left_degree) @ left, -cross], [-cross.T, (right.T * right_degree) @ right]]
        )
        self.total_similarity += left_degree.sum()

    def solve(self, penalties: Penalties) -> tuple[Floats, Floats]:
        """Return the minimum, sentences' weights first, and the inverse of the matrix that gave it."""
        grams, targets = zip(
            self.sentences.equations(penalties.first_sentence),
            self.comments.equations(penalties.picks),
            strict=True,
        )
        # A side without labels has nothing to teach the other, and would only pull it towards zero.
        labelled = min(side.n_labelled * (side.label_spread > 0) for side in (self.sentences, self.comments))
        graph = penalties.graph * labelled / (self.total_similarity or 1) * self.graph
        to_standard = block_diag(self.sentences.standardiser(), self.comments.standardiser())
        system = to_standard.T @ (block_diag(*grams) + graph) @ to_standard
        inverse = np.linalg.inv(system + penalties.ridge * np.eye(len(system)))
        return inverse @ to_standard.T @ np.concatenate(targets), inverse
