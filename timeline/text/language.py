"""Telling the texts that the English tagger can judge from those that it cannot."""

import numpy as np
from numpy.typing import NDArray

from timeline.text.labeller import load_lexicon
from timeline.text.stopwords import ENGLISH, FOREIGN
from timeline.text.tokens import Kind, Tokens

# Signs of English that other languages do not share, as they share "a", "in", "me" and "no".
SURELY_ENGLISH = frozenset(word for word in ENGLISH if len(word) > 2) | {"of", "to", "is", "it", "my", "at"}


def is_english(tokens: Tokens) -> NDArray[np.bool_]:
    """Whether each text is in English, judged by its function words and by how many words are known.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> is_english(tokenize(["We moved to Los Angeles", "Nos mudamos a Madrid", "Мы переехали"]))
    array([ True, False, False])
    """
    words = np.flatnonzero(tokens.form_kind == Kind.WORD)
    forms = [tokens.forms[form] for form in words.tolist()]
    folded = [tokens.folded[form] for form in words.tolist()]
    capital = np.array([form[0].isupper() for form in forms], bool)
    # An unknown word with a capital may be a name in any language.
    votes = np.where(load_lexicon().knows(forms), 2, np.where(capital, 0, -3))
    votes[np.array([word in SURELY_ENGLISH for word in folded], bool)] = 5
    foreign = np.array([word in FOREIGN for word in folded], bool)
    votes[foreign] = np.where(capital[foreign], -1, -5)
    by_form = np.zeros(len(tokens.forms), np.int8)
    by_form[words] = votes
    return tokens.total(by_form) > 0
