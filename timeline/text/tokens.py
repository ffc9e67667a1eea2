"""Cutting texts into words, numbers, handles, hashtags, links, emoji and punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeline._ext.tokenizer import scan
from timeline.text.ragged import row_of_each, select, sum_rows

Texts = Sequence[str] | NDArray[np.object_]


class Kind(IntEnum):
    """What a token is, by its spelling alone."""

    WORD = 0
    NUMBER = 1
    HANDLE = 2
    HASHTAG = 3
    LINK = 4
    EMOJI = 5
    PUNCTUATION = 6


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of a batch of texts. `len()` counts the texts.

    Attributes
    ----------
    offsets : ndarray of shape (n_texts + 1,)
        Text `i` has the tokens from `offsets[i]` up to `offsets[i + 1]`.
    form : ndarray of shape (n_tokens,)
        Each token's index in `forms`.
    start, end : ndarray of shape (n_tokens,)
        Each token's span in its text, in characters.
    forms : list of str
        The distinct spellings.
    form_kind : ndarray of shape (n_forms,)
        The `Kind` of each spelling.
    """

    offsets: NDArray[np.int64]
    form: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    forms: list[str]
    form_kind: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def folded(self) -> list[str]:
        """Each form casefolded, with straight apostrophes."""
        return [form.casefold().replace("’", "'") for form in self.forms]

    def of(self, row: int) -> list[str]:
        """The tokens of one text, as they were written."""
        return [self.forms[form] for form in self.form[self.offsets[row] : self.offsets[row + 1]].tolist()]

    def total(self, by_form: NDArray[Any]) -> NDArray[np.int64]:
        """Add up, over each text's tokens, a whole number or a flag given for each form."""
        return sum_rows(self.offsets, by_form.take(self.form))

    def take(self, rows: ArrayLike) -> "Tokens":
        """The tokens of some texts, with only the forms that they use."""
        offsets, items = select(self.offsets, rows)
        form = self.form[items]
        if len(form) < len(self.forms) // 16:
            used = np.unique(form)
            form = np.searchsorted(used, form).astype(np.int32)
        else:
            present = np.zeros(len(self.forms), bool)
            present[form] = True
            used = np.flatnonzero(present).astype(np.int32)
            form = (np.cumsum(present, dtype=np.int32) - 1).take(form)
        forms = [self.forms[index] for index in used.tolist()]
        return Tokens(offsets, form, self.start[items], self.end[items], forms, self.form_kind[used])


def tokenize(texts: Texts) -> Tokens:
    """Cut each text into tokens.

    Contractions and hyphenated words stay whole. Chinese and Thai, which leave no spaces, give
    overlapping pairs and triples of characters.

    Examples
    --------
    >>> tokenize(["@ada I can't wait: #Mars2020 lands at 9:30!"]).of(0)
    ['@ada', 'I', "can't", 'wait', ':', '#Mars2020', 'lands', 'at', '9:30', '!']
    """
    return Tokens(*scan(texts))


def find_mentions(texts: Texts) -> tuple[NDArray[np.int64], list[str]]:
    """Find the handles that `tokenize` would, without keeping the other tokens.

    Returns
    -------
    rows : ndarray of shape (n_mentions,)
        The text that each mention is in, ascending. A handle written twice is listed twice.
    handles : list of str
        Casefolded, without the first @.

    Examples
    --------
    >>> find_mentions(["write to ada@example.org", "Thanks, @Ada and @bo.bsky.social."])
    (array([1, 1]), ['ada', 'bo.bsky.social'])
    """
    found = Tokens(*scan(texts, handles_only=True))
    handles = [handle[1:] for handle in found.folded]
    return row_of_each(found.offsets), [handles[form] for form in found.form.tolist()]
