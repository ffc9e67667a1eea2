"""Rows of unequal length, held as one flat array and the offsets at which the rows begin."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Offsets = NDArray[np.int64]


def offsets_of(sizes: NDArray[Any]) -> Offsets:
    """The offsets of rows with these sizes."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def row_of_each(offsets: Offsets) -> NDArray[np.int64]:
    """The row that each item lies in."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int64), np.diff(offsets))


def select(offsets: Offsets, rows: ArrayLike) -> tuple[Offsets, NDArray[np.int64]]:
    """The new offsets and the items of some rows, given as indices or as a mask."""
    chosen = np.asarray(rows)
    if not chosen.size:
        chosen = chosen.astype(np.intp)
    starts = offsets[:-1][chosen]
    sizes = offsets[1:][chosen] - starts
    taken = offsets_of(sizes)
    return taken, np.arange(taken[-1]) + np.repeat(starts - taken[:-1], sizes)


def sum_rows(offsets: Offsets, values: NDArray[Any]) -> NDArray[np.int64]:
    """The sum of each row's whole numbers."""
    sums = np.zeros(len(offsets) - 1, np.int64)
    filled = offsets[1:] > offsets[:-1]
    sums[filled] = np.add.reduceat(values, offsets[:-1][filled], dtype=np.int64)
    return sums
