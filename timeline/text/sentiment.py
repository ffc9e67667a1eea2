"""Counting positive and negative words, by the lexicon of VADER (Hutto and Gilbert, 2014)."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeline.text.tokens import Tokens


class Sentiment(NamedTuple):
    """Two counts for each text."""

    positive: NDArray[np.int64]
    negative: NDArray[np.int64]


def sentiment(tokens: Tokens) -> Sentiment:
    """Count each text's positive and negative words and emoticons. Negation is not considered.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> sentiment(tokenize(["Brave, kind people in a terrible war :("]))
    Sentiment(positive=array([2]), negative=array([3]))
    """
    lexicon = _lexicon()
    valence = np.array([lexicon.get(word, 0.0) for word in tokens.folded])
    return Sentiment(tokens.total(valence > 0), tokens.total(valence < 0))


@cache
def _lexicon() -> dict[str, float]:
    lines = files("vaderSentiment").joinpath("vader_lexicon.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split("\t") for line in lines)
    return {word.casefold(): float(valence) for word, valence, *_ in entries if not word.isdigit()}
