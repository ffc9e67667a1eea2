"""The small models that weigh the features: learnt by training/events/stack.py."""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

import numpy as np

from timeline.people.ranking.networks import Floats


@dataclass(frozen=True)
class Perceptron:
    """Log-odds that are linear in the features, plus one layer of tanh units."""

    direct: Floats
    bias: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def __call__(self, features: Floats) -> Floats:
        return (
            features @ self.direct
            + self.bias
            + np.tanh(features @ self.hidden + self.hidden_bias) @ self.output
        )


@dataclass(frozen=True)
class Scorer:
    same_event: Perceptron
    """Whether a second post tells of a first one's event."""
    post: Perceptron
    """Whether a post tells of an event."""
    entry: Perceptron
    """Whether an entry is an event that no better entry has told."""

    def to_arrays(self) -> dict[str, Floats]:
        return {
            f"{name}.{key}": array for name, part in vars(self).items() for key, array in vars(part).items()
        }


@cache
def shipped_scorer() -> Scorer:
    with files("timeline.weights").joinpath("event_scorer.npz").open("rb") as file, np.load(file) as saved:
        return Scorer(
            *(
                Perceptron(*(saved[f"{part.name}.{key.name}"] for key in fields(Perceptron)))
                for part in fields(Scorer)
            )
        )
