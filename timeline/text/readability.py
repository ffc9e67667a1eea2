"""How hard texts are to read, as years of schooling."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeline.text.ragged import sum_rows
from timeline.text.tokens import Kind, Tokens


class Readability(NamedTuple):
    """Two grades for each text. Both are 0 for a text with no words."""

    flesch_kincaid: NDArray[np.float64]
    gunning_fog: NDArray[np.float64]


def readability(tokens: Tokens) -> Readability:
    """Grade each text by the length of its sentences and of its words.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> readability(tokenize(["The cat sat. It was a terrible idea."])).gunning_fog.round(1)
    array([6.6])
    """
    is_word = tokens.form_kind == Kind.WORD
    form_syllables = count_syllables(tokens.folded) * is_word
    words = tokens.total(is_word)
    some_words = np.maximum(words, 1)

    # A sentence begins at the text's first word, and at each word that follows a stop.
    is_stop = tokens.form_kind == Kind.PUNCTUATION
    is_stop[is_stop] = [tokens.forms[form][0] in ".!?。" for form in np.flatnonzero(is_stop)]
    marks = (is_word + 2 * is_stop).astype(np.uint8).take(tokens.form)
    marks = marks[marks > 0]
    offsets = np.concatenate([[0], np.cumsum(words + tokens.total(is_stop))])
    after_stop = np.concatenate([[True], marks == 2])
    after_stop[offsets] = True
    sentence_length = words / np.maximum(sum_rows(offsets, after_stop[:-1] & (marks == 1)), 1)

    grade = 0.39 * sentence_length + 11.8 * tokens.total(form_syllables) / some_words - 15.59
    fog = 0.4 * (sentence_length + 100 * tokens.total(form_syllables >= 3) / some_words)
    return Readability(np.where(words > 0, grade, 0.0), fog)


def count_syllables(words: list[str]) -> NDArray[np.uint8]:
    """Estimate the syllables of lower-case English words: runs of vowels less a silent e, from 1 to 12.

    Examples
    --------
    >>> count_syllables(["make", "table", "wanted", "walked", "horses", "readability"]).tolist()
    [1, 2, 2, 1, 2, 5]
    """
    letters = np.frombuffer(" ".join(["   ", *words, ""]).encode("ascii", "replace"), np.uint8)
    ends = 3 + np.cumsum([len(word) + 1 for word in words], dtype=np.int64)

    def among(places: NDArray[np.int64] | slice, options: bytes) -> NDArray[np.bool_]:
        return np.isin(np.arange(256), list(options))[letters[places]]

    vowel = among(slice(None), b"aeiouy")
    runs = sum_rows(np.concatenate([[3], ends]), vowel & ~np.roll(vowel, 1))
    e = ends - 1 - among(ends - 1, b"sd")
    sounded = among(e - 1, b"l") & ~among(e - 2, b"aeiouylr")
    sounded |= among(e + 1, b"d") & among(e - 1, b"td")
    sounded |= among(e + 1, b"s") & among(e - 1, b"scgxzh")
    silent = among(e, b"e") & ~vowel[e - 1] & ~sounded
    syllables: NDArray[np.uint8] = np.clip(runs - silent, 1, 12).astype(np.uint8)
    return syllables
