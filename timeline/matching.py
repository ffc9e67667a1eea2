"""Maximum-weight matching in a bipartite graph."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeline._ext.matching import match


def max_weight_matching(weights: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pair rows with columns, each at most once, so that the pairs' weights sum to the most.

    Only edges of positive weight are matched, so a row or a column may be left out. The method is
    Ford-Fulkerson's, augmenting along the path of best gain, with potentials. For n rows and m >= n
    columns, or the reverse, it reads the matrix once and then searches among at most n columns.

    Parameters
    ----------
    weights : array_like of shape (n_rows, n_columns)
        Real numbers. Zero, a negative number or ``-inf`` means that there is no edge.

    Returns
    -------
    rows, columns : ndarray of int
        ``rows[k]`` is matched with ``columns[k]``. The rows are in ascending order.

    Raises
    ------
    ValueError
        If `weights` is not a matrix of real numbers, or holds NaN or ``+inf``.

    Examples
    --------
    >>> rows, columns = tl.max_weight_matching([[3, 2], [2, 0], [-1, -1]])
    >>> rows.tolist(), columns.tolist()
    ([0, 1], [1, 0])
    """
    return match(weights)
