"""Fitting the scorer's small models."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from timeline.people.ranking.scorer import Perceptron


def fit_perceptron(
    features: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    units: int,
    penalty: np.ndarray | float,
    seed: int = 0,
) -> Perceptron:
    """Minimise the weighted log loss, with a ridge `penalty` on each standardised feature."""
    mean, spread = features.mean(0), features.std(0) + 1e-6
    x, width = ((features - mean) / spread).astype(np.float32), features.shape[1]
    penalty = np.broadcast_to(penalty, width)
    ridge = np.concatenate([penalty, [0], np.repeat(penalty, units), np.full(2 * units, 1.0)])
    labels, weights = labels.astype(np.float32), weights.astype(np.float32)

    def unpack(flat: np.ndarray) -> Perceptron:
        direct, bias, hidden, *rest = np.split(
            flat.astype(np.float32), np.cumsum([width, 1, width * units, units])
        )
        return Perceptron(direct, bias, hidden.reshape(width, units), *rest)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        model = unpack(flat)
        activity = np.tanh(x @ model.hidden + model.hidden_bias)
        log_odds = x @ model.direct + model.bias + activity @ model.output
        error = weights * (expit(log_odds) - labels)
        back = error[:, None] * model.output * (1 - activity**2)
        slope = np.concatenate(
            [error @ x, [error.sum()], (x.T @ back).ravel(), back.sum(0), error @ activity]
        )
        value = np.sum(weights * (np.logaddexp(0, log_odds) - labels * log_odds), dtype=np.float64)
        return value + ridge @ flat**2 / 2, slope + ridge * flat

    start = np.random.default_rng(seed).normal(0, 0.1, len(ridge))
    model = unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x)
    direct, hidden = model.direct / spread, model.hidden / spread[:, None]
    return Perceptron(
        direct, model.bias - mean @ direct, hidden, model.hidden_bias - mean @ hidden, model.output
    )
