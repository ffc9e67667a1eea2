"""Time `max_weight_matching` beside SciPy's `linear_sum_assignment`, and check that their totals agree.

Usage: python benchmarks/matching.py

Prints SciPy's CPU time over ours, and our time. The marks are 3x on wide inputs and 1x on square ones: a cell
that misses its mark is printed in bold.
"""

import time
from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from timeline import max_weight_matching

SHAPES = [(10, 50_000), (50_000, 10), (10, 10), (30, 30), (100, 100), (300, 300), (1000, 1000)]
WEIGHTS = {
    "uniform": lambda rng, n, m: rng.random((n, m)),
    "signed normal": lambda rng, n, m: rng.normal(size=(n, m)),
    "integers 1-10": lambda rng, n, m: rng.integers(1, 11, (n, m)).astype(float),
    "5% edges": lambda rng, n, m: rng.random((n, m)) * (rng.random((n, m)) < 0.05),
    "importance + cosine": lambda rng, n, m: rng.random(m) + 2 * rng.beta(0.3, 8, (n, m)),
    "points in a plane": lambda rng, n, m: 2 - cdist(rng.random((n, 2)), rng.random((m, 2))),
    "sorted products": lambda rng, n, m: np.outer(np.sort(rng.random(n)), np.sort(rng.random(m))),
}


def seconds_each(solve, matrices):
    start = time.process_time()
    for matrix in matrices:
        solve(matrix)
    return (time.process_time() - start) / len(matrices)


def compare(draw, n, m):
    """Our time and SciPy's. Small matrices are many, or the processor would learn one's branches by heart."""
    rng = np.random.default_rng(0)
    matrices = [draw(rng, n, m) for _ in range(min(2000, 1 + 500_000 // (n * m)))]
    # SciPy must match every row, so it is given the negative weights already raised to zero.
    clipped = [np.maximum(matrix, 0) for matrix in matrices]
    scipy = partial(linear_sum_assignment, maximize=True)
    for ours, theirs in zip(matrices, clipped, strict=True):
        np.testing.assert_allclose(ours[max_weight_matching(ours)].sum(), theirs[scipy(theirs)].sum())
    rounds = [(seconds_each(max_weight_matching, matrices), seconds_each(scipy, clipped)) for _ in range(5)]
    return np.min(rounds, axis=0)


def main():
    print("| weights | " + " | ".join(f"{n:,} x {m:,}" for n, m in SHAPES) + " |")
    print("|---" * (len(SHAPES) + 1) + "|")
    for name, draw in WEIGHTS.items():
        cells = []
        for n, m in SHAPES:
            ours, theirs = compare(draw, n, m)
            mark = "**" * int(theirs / ours < (1 if n == m else 3))
            milliseconds = float(f"{ours * 1000:.2g}")
            cells.append(f"{mark}{theirs / ours:.1f}x{mark} ({milliseconds:g} ms)")
        print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
