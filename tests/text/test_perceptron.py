from itertools import product

import numpy as np
import pytest

from timeline._ext.perceptron import Batch, Model, learn

TEMPLATES = np.array([[0, 0, 0, 0], [1, -2, 0, -2], [0, 1, 0, 1], [0, -1, 1, 2], [1, 0, -1, 0]], np.int32)


def batch_arguments(random, sizes):
    return {
        "offsets": np.cumsum([0, *sizes], dtype=np.int64),
        "form": random.integers(6, size=sum(sizes), dtype=np.int32),
        "traits": random.integers(5, size=(7, 2), dtype=np.uint32),
        "styles": random.integers(3, size=len(sizes), dtype=np.uint8),
        "templates": TEMPLATES,
    }


@pytest.mark.parametrize("largest", [1, 20, 127])
def test_the_labels_score_as_well_as_the_best_by_enumeration(largest):
    random = np.random.default_rng(largest)
    arguments = batch_arguments(random, random.integers(4, size=60))
    batch = Batch(**arguments)
    features = batch.features()
    keys = np.unique(features)[::2].copy()
    weights, moves = (random.integers(-largest, largest + 1, (n, 16), np.int8) for n in (len(keys), 16))
    scores = (features[:, :, None] == keys).sum(axis=1) @ weights.astype(int)
    labels = Model(keys, weights, moves).predict(batch)
    for tokens in np.split(np.arange(len(labels)), arguments["offsets"][1:-1]):
        paths = np.array([labels[tokens], *product(range(16), repeat=len(tokens))], int)
        totals = scores[tokens, paths].sum(axis=1) + moves[paths[:, :-1], paths[:, 1:]].sum(axis=1)
        assert totals[0] == totals.max()


def test_a_long_text_of_the_largest_weights_does_not_overflow():
    arguments = batch_arguments(np.random.default_rng(0), [5000]) | {"templates": TEMPLATES[[0] * 64]}
    keys = np.unique(Batch(**arguments).features())
    weights = np.full((len(keys), 16), -128, np.int8)
    weights[:, 3] = 127
    assert set(Model(keys, weights, np.full((16, 16), 127, np.int8)).predict(Batch(**arguments))) == {3}


def test_it_learns_a_rule_from_sets_of_allowed_labels():
    arguments = batch_arguments(np.random.default_rng(0), [6] * 50)
    batch = Batch(**arguments)
    keys, rows = np.unique(batch.features(), return_inverse=True)
    rows = rows.reshape(300, -1).astype(np.int32) + 16
    allowed = (3 << 2 * arguments["traits"][arguments["form"], 0]).astype(np.uint16)
    weights, lags = np.zeros((len(keys) + 16, 16), np.int8), np.zeros((len(keys) + 16, 16), np.int64)
    clock = learn(arguments["offsets"], rows, allowed, np.tile(np.arange(50), 20), weights, lags, 1, 5)
    mean = np.round(weights - lags / clock).astype(np.int8)
    assert clock == 1001
    assert (allowed >> Model(keys, mean[16:], mean[:16]).predict(batch) & 1).all()


@pytest.mark.parametrize(
    "change",
    [
        {"offsets": np.array([0, 9, 4])},
        {"offsets": np.array([0, 2, 5])},
        {"offsets": np.array([], np.int64)},
        {"form": np.array([0, 0, 0, 7], np.int32)},
        {"form": np.array([0, 0, 0, -1], np.int32)},
        {"styles": np.zeros(1, np.uint8)},
        {"traits": None},
        {"templates": np.array([[2, 0, 0, 0]], np.int32)},
        {"templates": np.array([[0, 3, 0, 0]], np.int32)},
        {"templates": TEMPLATES[[0] * 65]},
    ],
)
def test_arrays_that_do_not_fit_are_refused(change):
    with pytest.raises((ValueError, TypeError)):
        Batch(**batch_arguments(np.random.default_rng(0), [2, 2]) | change)
