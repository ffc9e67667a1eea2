from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from timeline import max_weight_matching

DRAWS = {
    "uniform": lambda rng, shape: rng.random(shape),
    "signed": lambda rng, shape: rng.normal(size=shape),
    "ties": lambda rng, shape: rng.integers(-2, 4, shape).astype(float),
    "rounded ties": lambda rng, shape: rng.integers(0, 9, shape) * 0.1,
    "missing edges": lambda rng, shape: np.where(rng.random(shape) < 0.7, -np.inf, rng.random(shape)),
    "shared taste": lambda rng, shape: rng.normal(size=shape[1]) + 0.1 * rng.random(shape),
    "product": lambda rng, shape: np.outer(rng.random(shape[0]), rng.random(shape[1])),
    "many scales": lambda rng, shape: 10.0 ** rng.integers(-30, 30, shape),
}


def total(weights):
    """The weight of our matching, once it is known to be a matching of positive edges."""
    rows, columns = max_weight_matching(weights)
    assert rows.dtype == columns.dtype == np.intp
    assert (np.diff(rows) > 0).all()
    assert len(set(columns)) == len(columns) == len(rows)
    edges = np.asarray(weights)[rows, columns]
    assert (edges > 0).all()
    return edges.sum()


def scipy_total(weights):
    clipped = np.maximum(weights, 0)
    return clipped[linear_sum_assignment(clipped, maximize=True)].sum()


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_equals_brute_force(draw):
    rng = np.random.default_rng(0)
    for _ in range(100):
        n, m = sorted(rng.integers(1, 7, 2).tolist())
        weights = draw(rng, (n, m))
        best = np.maximum(weights, 0)[range(n), list(permutations(range(m), n))].sum(axis=1).max()
        assert total(weights) == pytest.approx(best)
        assert total(weights.T) == pytest.approx(best)


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_equals_scipy(draw):
    rng = np.random.default_rng(1)
    for shape in [*map(tuple, rng.integers(1, 70, (100, 2))), (200, 200), (10, 20_001), (20_001, 10)]:
        weights = draw(rng, shape)
        assert total(weights) == pytest.approx(scipy_total(weights), rel=1e-12)


def test_a_heavy_edge_beats_a_larger_matching():
    rows, columns = max_weight_matching([[10, 1], [1, 0]])
    assert (rows.tolist(), columns.tolist()) == ([0], [0])


@pytest.mark.parametrize("weights", [np.zeros((0, 0)), np.zeros((0, 3)), np.zeros((3, 0)), -np.eye(3), [[]]])
def test_no_edges(weights):
    assert [len(side) for side in max_weight_matching(weights)] == [0, 0]


def test_the_largest_weights_do_not_overflow():
    weights = np.random.default_rng(2).uniform(-1, 1, (30, 30))
    assert weights[max_weight_matching(weights * 1.7e308)].sum() == pytest.approx(scipy_total(weights))


def test_any_layout_and_type():
    weights = np.random.default_rng(3).integers(0, 50, (12, 18)).astype(float)
    weights.flags.writeable = False
    unaligned = np.frombuffer(b"x" + weights.tobytes(), offset=1).reshape(weights.shape)
    views = [weights, weights[::-2, ::3], weights.T, unaligned, np.broadcast_to(weights[0], (5, 18))]
    copies = [weights.astype(kind) for kind in ("i1", "u8", "f2", "f4", ">f8", np.longdouble, bool)]
    for matrix in [*views, *copies, weights.tolist()]:
        assert total(matrix) == scipy_total(np.array(matrix, dtype=float))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("shape", [(1, 1), (3, 4), (37, 2)])
def test_nan_and_infinity_are_refused_wherever_they_are(bad, shape):
    for place in np.ndindex(shape):
        weights = np.ones(shape)
        weights[place] = bad
        with pytest.raises(ValueError, match="NaN or"):
            max_weight_matching(weights)


@pytest.mark.parametrize("weights", [1.0, None, [], [1, 2], np.ones((2, 2, 2))])
def test_other_dimensions_are_refused(weights):
    with pytest.raises(ValueError, match="2 dimensions"):
        max_weight_matching(weights)


@pytest.mark.parametrize("weights", [[["1"]], [[1j]], [[None]]])
def test_other_types_are_refused(weights):
    with pytest.raises(ValueError, match="real numbers"):
        max_weight_matching(weights)
