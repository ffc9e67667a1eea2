"""The two networks that read posts: a sieve for all of them, and a small transformer for the likeliest.

training/events/ rebuilds them.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from timeline.parallel import thread_map
from timeline.people.ranking.pieces import PAD, Vocabulary, ngram_slots

Floats = NDArray[np.float32]

CATEGORIES = (
    "family", "health", "career", "education", "release", "award", "appearance", "travel", "move", "incident",
)  # fmt: skip
MEANING = slice(1 + len(CATEGORIES), None)
KINDS = slice(1, MEANING.start)

_HEAD_WIDTH = 32
_loading = Lock()


class Reader(Protocol):
    """Gives a row for each of one or more texts: the log-odds of an event, then the `KINDS`' logits."""

    def sift(self, texts: Sequence[str]) -> Floats:
        """Read quickly."""

    def read(self, texts: Sequence[str]) -> Floats:
        """Read closely, and add the text's `MEANING`, a vector."""


class _Network:
    """Weights by name, and texts in batches of like length."""

    batch_pieces: int

    def __init__(self, name: str) -> None:
        self._weights: dict[str, Floats] = {}
        with files("timeline.weights").joinpath("event_text.npz").open("rb") as file, np.load(file) as saved:
            arrays = {key.removeprefix(f"{name}."): saved[key] for key in saved if key.startswith(f"{name}.")}
        # The embeddings stay bytes: a run looks up few of them.
        self._steps, self._scales = arrays.pop("pieces.weight"), arrays.pop("pieces.weight.scale")
        for key, array in arrays.items():
            floats = array * arrays[f"{key}.scale"] if array.dtype == np.int8 else array
            # BLAS packs a transposed matrix faster when it is stored so. Keys and values are also reshaped.
            transposed = key.endswith(".weight") and not key.endswith((".key.weight", ".value.weight"))
            self._weights[key] = np.asfortranarray(floats) if transposed else floats

    def run(self, pieces: NDArray[np.int32], lengths: NDArray[np.intp], n_jobs: int | None = 1) -> Floats:
        starts, order = np.cumsum(lengths) - lengths, np.argsort(-lengths, kind="stable")
        batches, done = [], 0
        while done < len(order):
            batches.append(order[done : done + self.batch_pieces // lengths[order[done]]])
            done += len(batches[-1])

        def run_batch(rows: NDArray[np.intp]) -> Floats:
            places = np.arange(lengths[rows[0]])
            mask = places < lengths[rows, None]
            batch = np.where(mask, pieces.take(starts[rows, None] + places, mode="clip"), PAD)
            embedded = self._steps.take(batch, axis=0).astype(np.float32)
            embedded *= self._scales.take(batch, axis=0) * mask[..., None]
            return self._forward(embedded, mask.astype(np.float32))

        return np.concatenate(list(thread_map(run_batch, batches, n_jobs)))[np.argsort(order)]

    def _forward(self, x: Floats, mask: Floats) -> Floats:
        raise NotImplementedError

    def _linear(self, name: str, x: Floats) -> Floats:
        y = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T
        y += self._weights[f"{name}.bias"]
        return y.reshape(*x.shape[:-1], -1)


class _Sieve(_Network):
    """A convolution over three pieces, and a linear model on hashed pieces and pairs of pieces."""

    batch_pieces = 2048

    def run(self, pieces: NDArray[np.int32], lengths: NDArray[np.intp], n_jobs: int | None = 1) -> Floats:
        outputs = super().run(pieces, lengths, n_jobs)
        votes = self._weights["ngrams"].take(ngram_slots(pieces).ravel()).astype(np.float32)
        ngrams = np.add.reduceat(votes, 2 * (np.cumsum(lengths) - lengths))
        ngrams /= np.sqrt(2 * lengths)
        outputs[:, 0] = blend_sieve(outputs[:, 0], ngrams + self._weights["ngrams.bias"])
        return outputs

    def _forward(self, x: Floats, mask: Floats) -> Floats:
        width = x.shape[2]
        windows = np.zeros((*mask.shape, 3 * width), np.float32)
        windows[:, 1:, :width], windows[:, :, width:-width], windows[:, :-1, -width:] = x[:, :-1], x, x[:, 1:]
        responses = self._linear("window", windows)
        responses[mask == 0] = 0
        bag = x.sum(1) / np.sqrt(mask.sum(1, keepdims=True))
        mixed = self._linear("mix", np.concatenate([responses.max(1, initial=0), bag], 1))
        return self._linear("head", np.maximum(mixed, 0))


class _Encoder(_Network):
    """A pruned MiniLM, whose last layer is worked out for the text's mean alone."""

    batch_pieces = 448

    def _forward(self, x: Floats, mask: Floats) -> Floats:
        *layers, last = sorted(key.removesuffix(".query.bias") for key in self._weights if ".query.b" in key)
        x = self._normalise("norm", x + self._weights["places"][: x.shape[1]])
        padding = (mask - 1) * np.float32(1e4)
        for layer in layers:
            x = self._finish_layer(layer, x, self._attend(layer, x, padding))
        mean = (mask / mask.sum(1, keepdims=True))[:, None] @ x
        return self._linear(
            "head", self._finish_layer(last, mean, self._attend_once(last, mean, x, padding))[:, 0]
        )

    def _attend(self, layer: str, x: Floats, padding: Floats) -> Floats:
        query, key, value = (
            self._linear(f"{layer}.{part}", x).reshape(*padding.shape, -1, _HEAD_WIDTH).transpose(0, 2, 1, 3)
            for part in ("query", "key", "value")
        )
        # Keys run down the columns, where NumPy reduces fastest.
        attention = _softmax(key @ query.transpose(0, 1, 3, 2), padding[:, None, :, None])
        attended: Floats = attention.transpose(0, 1, 3, 2) @ value
        return attended.transpose(0, 2, 1, 3).reshape(*padding.shape, -1)

    def _attend_once(self, layer: str, mean: Floats, x: Floats, padding: Floats) -> Floats:
        """With one query a text, it is cheaper to move that through the key weights than all of `x`."""
        keys, values = (
            self._weights[f"{layer}.{part}.weight"].reshape(-1, _HEAD_WIDTH, x.shape[2])
            for part in ("key", "value")
        )
        query = self._linear(f"{layer}.query", mean).reshape(len(x), -1, _HEAD_WIDTH).transpose(1, 0, 2)
        attention = _softmax(x @ (query @ keys).transpose(1, 2, 0), padding[:, :, None])
        attended: Floats = (attention.transpose(0, 2, 1) @ x).transpose(1, 0, 2) @ values.transpose(0, 2, 1)
        return attended.transpose(1, 0, 2).reshape(len(x), 1, -1) + self._weights[f"{layer}.value.bias"]

    def _finish_layer(self, layer: str, x: Floats, attended: Floats) -> Floats:
        x = self._normalise(f"{layer}.first_norm", x + self._linear(f"{layer}.merge", attended))
        grown = _gelu(self._linear(f"{layer}.grow", x))
        return self._normalise(f"{layer}.second_norm", x + self._linear(f"{layer}.shrink", grown))

    def _normalise(self, name: str, x: Floats) -> Floats:
        x -= x.mean(-1, keepdims=True)
        x *= 1 / np.sqrt(np.vecdot(x, x)[..., None] / x.shape[-1] + 1e-12)
        x *= self._weights[f"{name}.weight"]
        x += self._weights[f"{name}.bias"]
        return x


def _softmax(scores: Floats, padding: Floats) -> Floats:
    scores *= _HEAD_WIDTH**-0.5
    scores += padding
    scores -= scores.max(-2, keepdims=True)
    # The floor keeps subnormal numbers, which are slow, out of the products that follow.
    np.exp(np.maximum(scores, -40, out=scores), out=scores)
    scores /= scores.sum(-2, keepdims=True)
    return scores


def _gelu(x: Floats) -> Floats:
    gate = x * x
    gate *= 0.0356774
    gate += 0.7978846
    gate *= x
    np.tanh(gate, out=gate)
    gate += 1
    gate *= x
    gate *= 0.5
    return gate


@cache
def _vocabulary() -> Vocabulary:
    with files("timeline.weights").joinpath("event_text.npz").open("rb") as file, np.load(file) as saved:
        return Vocabulary(saved["pieces"].tobytes().decode().split("\n"))


@cache
def _network(name: str) -> _Network:
    return {"sieve": _Sieve, "encoder": _Encoder}[name](name)


class ShippedReader:
    """The `Reader` whose weights are in the package. Each network loads on first use."""

    def __init__(self, n_jobs: int | None = 1) -> None:
        self.n_jobs = n_jobs

    def sift(self, texts: Sequence[str]) -> Floats:
        return self._run("sieve", texts)

    def read(self, texts: Sequence[str]) -> Floats:
        return self._run("encoder", texts)

    def _run(self, name: str, texts: Sequence[str]) -> Floats:
        with _loading:
            vocabulary, network = _vocabulary(), _network(name)
        return network.run(*vocabulary.encode(texts), self.n_jobs)


def blend_sieve(convolution: Floats, ngrams: Floats) -> Floats:
    """Join the log-odds of the sieve's two halves, which were trained apart and err differently."""
    return 0.45 * convolution + 0.7 * ngrams
