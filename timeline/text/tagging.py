"""Parts of speech for English posts and news."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from timeline.text.labeller import load_labeller
from timeline.text.tokens import Tokens


class Tag(IntEnum):
    """The tags of Gimpel and others (2011), with the rare ones merged."""

    NOUN = 0
    PROPER_NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4
    PRONOUN = 5
    DETERMINER = 6
    PREPOSITION = 7
    CONJUNCTION = 8
    PARTICLE = 9
    CONTRACTION = 10
    INTERJECTION = 11
    NUMBER = 12
    PUNCTUATION = 13
    ADDRESS = 14  # A handle, a link, or a hashtag that is no part of the sentence.
    OTHER = 15


def tag(tokens: Tokens) -> NDArray[np.uint8]:
    """The `Tag` of each token.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> [Tag(code).name for code in tag(tokenize(["They book a book"]))]
    ['PRONOUN', 'VERB', 'DETERMINER', 'NOUN']
    """
    return load_labeller("tagger").label(tokens)
