"""The networks' fast paths against plain sums, one text at a time in float64."""

import random
from importlib.resources import files

import numpy as np
import pytest
from scipy.special import softmax

from timeline.people.ranking.networks import ShippedReader, blend_sieve
from timeline.people.ranking.pieces import MAX_PIECES, START, UNKNOWN, Vocabulary, ngram_slots

TEXTS = [
    "I got the job!",
    "",
    "lunch " * 100,
    "We moved to #NewYork 🎉 https://t.co/x",
    "ok",
    "Née à Zürich",
] * 8


@pytest.fixture(scope="module")
def weights():
    with np.load(files("timeline.weights") / "event_text.npz") as saved:
        return dict(saved)


def linear(weights, name, x):
    return x @ (weights[f"{name}.weight"] * weights[f"{name}.weight.scale"]).T + weights[f"{name}.bias"]


def normalise(weights, name, x):
    x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
    return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]


def pieces_of(weights, text):
    return Vocabulary(weights["pieces"].tobytes().decode().split("\n")).encode([text])[0]


def embed(weights, name, text):
    pieces = pieces_of(weights, text)
    return weights[f"{name}.pieces.weight"][pieces] * weights[f"{name}.pieces.weight.scale"][pieces].astype(
        float
    )


def plain_sieve(weights, text):
    x = embed(weights, "sieve", text)
    wide = np.pad(x, [(1, 1), (0, 0)])
    peaks = np.max([linear(weights, "sieve.window", wide[n : n + 3].ravel()) for n in range(len(x))], 0)
    mixed = linear(weights, "sieve.mix", np.concatenate([peaks.clip(0), x.sum(0) / np.sqrt(len(x))]))
    output = linear(weights, "sieve.head", mixed.clip(0))
    votes = weights["sieve.ngrams"][ngram_slots(pieces_of(weights, text))].astype(float)
    output[0] = blend_sieve(output[0], votes.sum() / votes.size**0.5 + weights["sieve.ngrams.bias"][0])
    return output


def plain_encoder(weights, text):
    x = embed(weights, "encoder", text)
    x = normalise(
        weights, "encoder.norm", x + (weights["encoder.places"] * weights["encoder.places.scale"])[: len(x)]
    )
    layers = sorted(key.removesuffix(".key.bias") for key in weights if key.endswith(".key.bias"))
    for layer in layers:
        keys, values = (linear(weights, f"{layer}.{part}", x) for part in ("key", "value"))
        x = x.mean(0, keepdims=True) if layer == layers[-1] else x
        queries = linear(weights, f"{layer}.query", x)
        heads = [slice(n, n + 32) for n in range(0, keys.shape[1], 32)]
        attended = np.hstack(
            [softmax(queries[:, h] @ keys[:, h].T / 32**0.5, 1) @ values[:, h] for h in heads]
        )
        x = normalise(weights, f"{layer}.first_norm", x + linear(weights, f"{layer}.merge", attended))
        grown = linear(weights, f"{layer}.grow", x)
        grown *= (1 + np.tanh((2 / np.pi) ** 0.5 * (grown + 0.044715 * grown**3))) / 2
        x = normalise(weights, f"{layer}.second_norm", x + linear(weights, f"{layer}.shrink", grown))
    return linear(weights, "encoder.head", x[0])


@pytest.mark.parametrize(("method", "plain"), [("sift", plain_sieve), ("read", plain_encoder)])
def test_batches_agree_with_plain_sums(weights, method, plain):
    truth = {text: plain(weights, text) for text in set(TEXTS)}
    np.testing.assert_allclose(getattr(ShippedReader(), method)(TEXTS), [truth[t] for t in TEXTS], atol=1e-3)


def test_pieces():
    names = ["[PAD]", "[CLS]", "[UNK]", "new", "york", "##er", "#", "http", "cafe", "soo", "&", "!"]
    pieces, lengths = Vocabulary(names).encode(
        ["#NewYorker &amp; Café", "SOOOOO!!!! https://a.b/c 猫", "new " * 99]
    )
    assert [names[piece] for piece in pieces[1 : lengths[0]]] == ["#", "new", "york", "##er", "&", "cafe"]
    assert pieces[lengths[0] :][: lengths[1]].tolist() == [START, 9, 11, 11, 7, UNKNOWN]
    assert lengths[2] == MAX_PIECES


def test_the_kernel_agrees_with_a_plain_longest_match():
    rng = random.Random(0)

    def word(longest):
        return "".join(rng.choices("0123", k=rng.randint(1, longest)))

    def split(rest, prefix=""):
        ends = [end for end in range(1, len(rest) + 1) if prefix + rest[:end] in names]
        tail = split(rest[ends[-1] :], "##") if ends and ends[-1] < len(rest) else []
        return [names.index(prefix + rest[: ends[-1]]), *tail] if ends and tail != [UNKNOWN] else [UNKNOWN]

    for _ in range(50):
        names = ["[PAD]", "[CLS]", "[UNK]", *sorted({rng.choice(["", "##"]) + word(3) for _ in range(40)})]
        words = [word(6) for _ in range(8)]
        pieces, _ = Vocabulary(names).encode([" ".join(words)])
        assert pieces.tolist() == [START, *(piece for each in words for piece in split(each))]


def test_any_characters_are_safe():
    rng = random.Random(0)
    parts = [
        "\0",
        "\1",
        "\ud800",
        "#",
        "@",
        "_",
        "aB",
        "http://",
        "www.",
        " ",
        "ﷺ",
        "&#0;",
        "&amp;",
        "ab" * 50,
    ]
    texts = ["".join(rng.choices(parts, k=rng.randint(0, 9))) for _ in range(500)]
    pieces, lengths = Vocabulary(["[PAD]", "[CLS]", "[UNK]", "a", "##a", "##b", "h", "##t", "##p"]).encode(
        texts
    )
    assert len(lengths) == len(texts)
    assert np.flatnonzero(pieces == START).tolist() == (np.cumsum(lengths) - lengths).tolist()


def test_the_weights_are_within_their_limit():
    sizes = [
        len(path.read_bytes())
        for path in files("timeline.weights").iterdir()
        if path.name.startswith("event_")
    ]
    assert 0 < sum(sizes) <= 25_000_000
