"""Posts as the networks read them: WordPiece numbers from a fixed vocabulary."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

PAD, START, UNKNOWN = range(3)
MAX_PIECES = 56
_MAX_CHARACTERS = 400
_MAX_PIECE_LENGTH = 18

_LINK = re.compile(r"https?://\S*|www\.\S+|pic\.twitter\.com\S*")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])|_")
_STRETCH = re.compile(r"(\D)\1{2,}")
_WORD_OR_MARK = re.compile(r"[^\W_]+|\S")
_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


def plain_words(chunk: str) -> list[str]:
    """Split text that has no spaces into lower-case words and marks, without accents."""
    if chunk.isascii() and chunk.isalpha():
        return [_STRETCH.sub(r"\1\1", chunk.lower())]
    chunk = _LINK.sub(" http ", html.unescape(chunk))
    if "#" in chunk or "@" in chunk:
        chunk = _CAMEL_HUMP.sub(" ", chunk)
    if not chunk.isascii():
        letters = unicodedata.normalize("NFKD", chunk.translate(_PLAIN_MARKS))
        chunk = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf", "Sk"))
    return _WORD_OR_MARK.findall(_STRETCH.sub(r"\1\1", chunk.lower()))


class Vocabulary:
    """Greedy longest-match WordPiece, in which "##" marks a piece that continues a word."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(pieces)}
        self._split_chunk = lru_cache(maxsize=1 << 17)(self._split_new_chunk)

    def encode(self, texts: Iterable[str]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """Return the texts' pieces end to end, each opened by START, and how many each has."""
        rows = [
            [START, *chain.from_iterable(map(self._split_chunk, text[:_MAX_CHARACTERS].split()))][:MAX_PIECES]
            for text in texts
        ]
        lengths = np.fromiter(map(len, rows), np.intp, len(rows))
        return np.fromiter(chain.from_iterable(rows), np.int32, int(lengths.sum())), lengths

    def _split_new_chunk(self, chunk: str) -> tuple[int, ...]:
        if (number := self._numbers.get(chunk.lower())) is not None and chunk[0] != "#":
            return (number,)
        if chunk.startswith(("http://", "https://")):
            return self._split_chunk("http")
        return tuple(chain.from_iterable(map(self._split_word, plain_words(chunk))))

    def _split_word(self, word: str) -> list[int]:
        found: list[int] = []
        while word:
            prefix = "##" if found else ""
            for end in range(min(len(word), _MAX_PIECE_LENGTH), 0, -1):
                if (number := self._numbers.get(prefix + word[:end])) is not None:
                    break
            else:
                return [UNKNOWN]
            found.append(number)
            word = word[end:]
        return found
