"""Posts as the networks read them: WordPiece numbers from a fixed vocabulary."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from timeline._ext.wordpiece import Splitter

PAD, START, UNKNOWN = range(3)
MAX_PIECES = 56
SLOTS = 1 << 20
_MAX_CHARACTERS = 400

_ENTITY = re.compile(r"&#?\w{1,8};")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN_MARKS = dict(zip("‘’“”–—", "''\"\"--", strict=True))


@lru_cache(maxsize=1 << 16)
def plain(character: str) -> str:
    """Drop a character's accents and styling. Letters that are still not ASCII all become the code 1."""
    parts = unicodedata.normalize("NFKD", _PLAIN_MARKS.get(character, character))
    kept = (part for part in parts if unicodedata.category(part) not in ("Mn", "Cf", "Sk"))
    return "".join(" " if c.isspace() else "\1" if c.isalnum() and not c.isascii() else c for c in kept)


class Vocabulary:
    """Cuts texts into lower-case pieces. A link reads "http", and a #CamelCaseTag as its words."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self._splitter = Splitter("\n".join(pieces))

    def encode(self, texts: Iterable[str]) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """Return one or more texts' pieces end to end, each opened by START, and how many each has."""
        joined = "\0".join(text[:_MAX_CHARACTERS].replace("\0", " ") for text in texts)
        joined = _ENTITY.sub(lambda entity: html.unescape(entity[0]), joined)
        return self._splitter.split(_NOT_ASCII.sub(lambda found: plain(found[0]), joined), MAX_PIECES)


def ngram_slots(pieces: NDArray[np.int32]) -> NDArray[np.int64]:
    """Hash each piece, and its pair with the piece before, to two columns of numbers below `SLOTS`."""
    before = np.where(pieces == START, PAD, np.roll(pieces, 1)).astype(np.int64)
    return np.stack([pieces, ((before * 40_009 + pieces) * 2_654_435_761 >> 16) % SLOTS], axis=1)
