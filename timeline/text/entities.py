"""The people, places and organisations that English texts name."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from timeline.text.labeller import load_labeller
from timeline.text.terms import without_clitic
from timeline.text.tokens import Kind, Tokens

# A token's state is 0 outside an entity, and otherwise 1 + 3 * label + its part.
ALONE, FIRST, LATER = range(3)


class Label(IntEnum):
    """What an entity is. MISC covers nationalities, events, works and products."""

    PER = 0
    LOC = 1
    ORG = 2
    MISC = 3


@dataclass(frozen=True, eq=False)
class Entities:
    """Mentions of entities, in the order of the texts. `len()` counts the mentions.

    Attributes
    ----------
    row : ndarray of shape (n_mentions,)
        The text that each mention is in.
    first, last : ndarray of shape (n_mentions,)
        Its first and last token, as indices in `Tokens.form`.
    label : ndarray of uint8
        A `Label`.
    """

    row: NDArray[np.int64]
    first: NDArray[np.int64]
    last: NDArray[np.int64]
    label: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.row)

    def names(self, tokens: Tokens) -> list[str]:
        """Each mention as it was written, without a hashtag's sign or a possessive ending."""
        names = [tokens.forms[form] for form in tokens.form[self.first].tolist()]
        first, last = self.first, self.last
        longer = np.flatnonzero(first < last)
        for mention, start, stop in zip(
            longer.tolist(), first[longer].tolist(), last[longer].tolist(), strict=True
        ):
            forms = tokens.form[start + 1 : stop + 1].tolist()
            gaps = (tokens.start[start + 1 : stop + 1] > tokens.end[start:stop]).tolist()
            names[mention] += "".join(
                " " * gap + tokens.forms[form] for gap, form in zip(gaps, forms, strict=True)
            )
        plain = {name: without_clitic(name.lstrip("#")).rstrip() for name in set(names)}
        return [plain[name] for name in names]


def find_entities(tokens: Tokens) -> Entities:
    """Find the names in each text. Handles are left to `find_mentions`.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> tokens = tokenize(["On Monday, Maria Okafor flew to New York for the United Nations."])
    >>> entities = find_entities(tokens)
    >>> entities.names(tokens), [Label(code).name for code in entities.label]
    (['Maria Okafor', 'New York', 'United Nations'], ['PER', 'LOC', 'ORG'])
    """
    return read_states(tokens, load_labeller("entities").label(tokens))


def read_states(tokens: Tokens, states: NDArray[np.uint8]) -> Entities:
    """Join the tokens' states into spans, each of which holds a word."""
    inside = np.flatnonzero(states)
    inside = inside[~np.isin(tokens.form_kind[tokens.form[inside]], [Kind.HANDLE, Kind.LINK, Kind.EMOJI])]
    row = np.searchsorted(tokens.offsets, inside, side="right") - 1
    label, part = np.divmod(states[inside] - 1, 3)
    opens = (part != LATER) | (np.diff(inside, prepend=-2) > 1) | (inside == tokens.offsets[row])
    # A span neither starts nor ends with punctuation.
    solid = np.flatnonzero(tokens.form_kind[tokens.form[inside]] != Kind.PUNCTUATION)
    span = np.cumsum(opens)[solid]
    first, last = solid[np.diff(span, prepend=-1) != 0], solid[np.diff(span, append=-1) != 0]
    return Entities(
        row[first], inside[first], inside[last], np.minimum(label[first], Label.MISC).astype(np.uint8)
    )
