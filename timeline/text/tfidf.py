"""Tf-idf vectors of unit length, whose dot products are cosines."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array


def inverse_frequency(counts: csr_array) -> NDArray[np.float32]:
    """The smoothed inverse document frequency of each column: `1 + log((1 + rows) / (1 + rows with it))`.

    Examples
    --------
    >>> inverse_frequency(csr_array([[1, 2], [1, 0]])).round(2)
    array([1.  , 1.41], dtype=float32)
    """
    counts = _canonical(counts)
    holders = np.bincount(counts.indices[counts.data != 0], minlength=counts.shape[1])
    idf: NDArray[np.float32] = (1 + np.log((1 + counts.shape[0]) / (1 + holders))).astype(np.float32)
    return idf


def tfidf(counts: csr_array, binary: bool = False, idf: ArrayLike | None = None) -> csr_array:
    """Weigh counts by inverse document frequency, and scale each row to unit length.

    Parameters
    ----------
    counts : csr_array of shape (n_texts, n_terms)
    binary : bool, default False
        Count a term once in a text, however often it occurs.
    idf : ndarray of shape (n_terms,), optional
        By default, `inverse_frequency(counts)`.

    Examples
    --------
    >>> tfidf(csr_array([[3, 4], [1, 1]])).toarray()[0]
    array([0.6, 0.8], dtype=float32)
    """
    counts = _canonical(counts)
    if idf is None:
        idf = inverse_frequency(counts)
    weights = np.asarray(idf, np.float32).take(counts.indices)
    weights *= counts.data != 0 if binary else counts.data
    return unit_rows(csr_array((weights, counts.indices, counts.indptr), shape=counts.shape))


def unit_rows(matrix: csr_array) -> csr_array:
    """A float32 copy whose rows have unit length. Empty rows stay empty.

    Examples
    --------
    >>> unit_rows(csr_array([[0, 2], [0, 0]])).toarray()
    array([[0., 1.],
           [0., 0.]], dtype=float32)
    """
    matrix = _canonical(matrix)
    sizes = np.diff(matrix.indptr)
    filled = sizes > 0
    lengths = np.sqrt(np.add.reduceat(np.square(matrix.data, dtype=np.float64), matrix.indptr[:-1][filled]))
    lengths[lengths == 0] = 1
    values = matrix.data.astype(np.float32)
    values /= np.repeat(lengths.astype(np.float32), sizes[filled])
    return csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def _canonical(matrix: csr_array) -> csr_array:
    """The matrix by rows, with one sorted entry for each cell."""
    matrix = matrix.tocsr()
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    return matrix
