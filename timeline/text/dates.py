"""Finding the dates that English texts mention, and resolving them against the day of writing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeline.text.date_cursor import Context
from timeline.text.date_patterns import PATTERNS
from timeline.text.date_words import Precision as Precision
from timeline.text.tokens import Texts, Tokens, tokenize


@dataclass(frozen=True, eq=False)
class DateMentions:
    """Mentions of dates, in the order of the texts. `len()` counts the mentions.

    Attributes
    ----------
    row : ndarray of shape (n_mentions,)
        The text that each mention is in.
    day : ndarray of datetime64[D]
        The day, or the first day of the week (Monday), month or year.
    precision : ndarray of uint8
        A `Precision`.
    explicit : ndarray of bool
        Whether the text names the month or the year, as against "on Tuesday" or "last year".
    start, end : ndarray of int32
        The span in the text, in characters.
    """

    row: NDArray[np.int64]
    day: NDArray[np.datetime64]
    precision: NDArray[np.uint8]
    explicit: NDArray[np.bool_]
    start: NDArray[np.int32]
    end: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.row)


def find_dates(texts: Texts | Tokens, days: ArrayLike) -> DateMentions:
    """Find the dates that each text mentions.

    Parameters
    ----------
    texts : sequence of str, or Tokens
        Passing tokens that you already have saves most of the time.
    days : array of datetime64[D], of shape (n_texts,)
        When each text was written. With NaT, only dates that give their year are found.

    Examples
    --------
    >>> find_dates(["She quit on Tuesday and will sail on March 30."], ["2003-03-20"]).day
    array(['2003-03-18', '2003-03-30'], dtype='datetime64[D]')
    """
    tokens = texts if isinstance(texts, Tokens) else tokenize(texts)
    written = np.asarray(days, "datetime64[D]")
    if written.shape != (len(tokens),):
        raise ValueError(f"{len(tokens)} texts need as many days, not an array of shape {written.shape}")
    anchors = Context(tokens, written).anchors
    matches = [pattern(anchors.only(role)).columns() for role, pattern in PATTERNS.items()]
    row, first, last, day, precision, explicit = map(np.concatenate, zip(*matches, strict=True))

    # Where matches overlap, the one that starts first wins, and then the longest.
    order = np.lexsort((-last, first))
    reached = np.concatenate([[-1], np.maximum.accumulate(last[order])])[:-1]
    keep = order[(first[order] > reached) & ~np.isnat(day[order])]
    spans = tokens.start[first[keep]], tokens.end[last[keep]]
    return DateMentions(row[keep], day[keep], precision[keep].astype(np.uint8), explicit[keep], *spans)
