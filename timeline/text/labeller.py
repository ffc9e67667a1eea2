"""The trained models that label tokens, shared by the tagger and the entity finder."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from timeline._ext.perceptron import Batch, Model
from timeline._ext.traits import NAMES, describe
from timeline.text.ragged import sum_rows
from timeline.text.tokens import Kind, Tokens

# The columns of the traits: the spelling's own, then the lexicon's.
TRAITS = (*NAMES, "word_class", "name_class", "usual_case", "tail_class")
BASE, CASE, TAIL = (TRAITS.index(name) for name in ("base", "case", "tail"))


@dataclass(frozen=True)
class Lexicon:
    """Sorted hashes of known words, each with its word class, name class and usual case."""

    keys: NDArray[np.uint32]
    classes: NDArray[np.uint16]

    def look_up(self, keys: NDArray[np.uint32]) -> NDArray[np.uint16]:
        """The classes of these words, all 0 for one that is not known."""
        index = np.searchsorted(self.keys[:-1], keys)
        classes: NDArray[np.uint16] = self.classes[index] * (self.keys[index] == keys)[:, None]
        return classes

    def knows(self, forms: list[str]) -> NDArray[np.bool_]:
        """Whether each form is a known word or name."""
        return np.asarray(self.look_up(describe(forms)[:, BASE]).any(axis=1))

    def batch(self, tokens: Tokens, templates: NDArray[np.int32]) -> Batch:
        """The tokens as the perceptron sees them."""
        # All handles are alike, and so are all links, which are half the forms of a crowd's posts.
        is_link = tokens.form_kind == Kind.LINK
        plain = np.flatnonzero(~is_link & (tokens.form_kind != Kind.HANDLE))
        slots = is_link.astype(np.int32)
        slots[plain] = 2 + np.arange(len(plain))
        spelt = describe(["@@", "://", *[tokens.forms[form] for form in plain.tolist()], ""])
        classes = self.look_up(spelt[:, BASE])
        tail_class = classes[:, :1].copy()
        compound = spelt[:, TAIL] != spelt[:, BASE]
        tail_class[compound] = self.look_up(spelt[compound, TAIL])[:, :1]
        traits = np.hstack([spelt, classes, tail_class])

        form, styles = slots.take(tokens.form), np.zeros(len(tokens), np.uint8)
        if (templates[:, 2] < 0).any():
            # A capital means little in A Headline Like This, and its absence little where there are none.
            case = traits[:, CASE].astype(np.uint8).take(form)
            lower, capital = sum_rows(tokens.offsets, case == 1), sum_rows(tokens.offsets, case >> 1 == 1)
            styles[capital == 0], styles[capital > 2 * lower] = 1, 2
        return Batch(tokens.offsets, form, traits, styles, templates)


@dataclass(frozen=True)
class Labeller:
    """A perceptron with the templates and the lexicon that it was trained with."""

    model: Model
    templates: NDArray[np.int32]
    lexicon: Lexicon

    @classmethod
    def from_arrays(cls, arrays: dict[str, NDArray[Any]], lexicon: Lexicon) -> "Labeller":
        """Build one from the arrays of its file."""
        return cls(
            Model(arrays["keys"], arrays["weights"], arrays["transitions"]), arrays["templates"], lexicon
        )

    def label(self, tokens: Tokens) -> NDArray[np.uint8]:
        """The best label for each token."""
        return self.model.predict(self.lexicon.batch(tokens, self.templates))


@cache
def load_lexicon() -> Lexicon:
    """The lexicon that ships with the package."""
    return Lexicon(**_read("lexicon"))


@cache
def load_labeller(name: str) -> Labeller:
    """The "tagger" or "entities" model that ships with the package."""
    return Labeller.from_arrays(_read(name), load_lexicon())


def _read(name: str) -> dict[str, NDArray[Any]]:
    with files("timeline.weights").joinpath(f"{name}.npz").open("rb") as file, np.load(file) as arrays:
        return dict(arrays)
