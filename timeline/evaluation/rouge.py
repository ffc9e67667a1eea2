"""ROUGE (Lin 2004): the words of a text, its n-grams, and their overlap with another's."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from Stemmer import Stemmer as Snowball
from stop_words import get_stop_words

from timeline.errors import InputError
from timeline.evaluation.gold import read_lines
from timeline.files import PathLike

# ROUGE 1.5.5 sees only ASCII letters and digits. Other scripts would always score zero, so they count too.
WORD = re.compile(r"[A-Za-z0-9]+|[^\W\x00-\u036f\u1e00-\u2bff]+")
LONGEST_UNSTEMMED = 3


class Score(NamedTuple):
    """Precision, recall and their harmonic mean.

    Examples
    --------
    >>> Score.of(0.25, 1.0).f1
    0.4
    """

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> Self:
        """Make a score from its first two parts."""
        return cls(precision, recall, share(2 * precision * recall, precision + recall))


def share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


class Stemmer:
    """Cuts text into the stems that ROUGE counts. Not to be shared between threads.

    Parameters
    ----------
    stop_words : iterable of str, optional
        Words to leave out. By default, the English list of the `stop-words` package.
    irregular : mapping, optional
        The base of each irregular form, such as ``{"sank": "sink"}``. Other words get Porter's stem.

    Examples
    --------
    >>> Stemmer(irregular={"sank": "sink"}).stems("The ferries sank.")
    ['ferri', 'sink']
    """

    def __init__(
        self, stop_words: Iterable[str] | None = None, irregular: Mapping[str, str] | None = None
    ) -> None:
        self._porter = Snowball("porter", 0)
        self._stems = {
            form: base for form, base in (irregular or {}).items() if len(form) > LONGEST_UNSTEMMED
        }
        for word in get_stop_words("en") if stop_words is None else stop_words:
            self._stems[word.lower()] = ""

    @classmethod
    def from_files(cls, stop_words: PathLike | None = None, irregular: PathLike | None = None) -> Self:
        """Load a list of stop words, and a list with an irregular form and its base on each line."""
        bases = {}
        for number, line in read_lines(irregular) if irregular else ():
            words = line.lower().split()
            if len(words) < 2:
                raise InputError(
                    f"{irregular}:{number}: expected a word and its base form, as in 'sank sink'"
                )
            bases[words[0]] = words[1]
        if stop_words is None:
            return cls(None, bases)
        return cls([word for _, line in read_lines(stop_words) for word in line.split()], bases)

    def stems(self, text: str) -> list[str]:
        """Return a text's stems in order, without its stop words."""
        words = [word.lower() for word in WORD.findall(text)]
        for word in set(words).difference(self._stems):
            self._stems[word] = self._porter.stemWord(word) if len(word) > LONGEST_UNSTEMMED else word
        return list(filter(None, map(self._stems.__getitem__, words)))


def ngrams(stems: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
    """Count the runs of `n` stems."""
    return Counter(zip(*(stems[start:] for start in range(n)), strict=False))


def skip_bigrams(stems: Sequence[str], skip: int = 4) -> Counter[tuple[str, ...]]:
    """Count ROUGE-SU's units: single stems, and ordered pairs with at most `skip` stems between them."""
    units = ngrams(stems, 1)
    for distance in range(1, skip + 2):
        units.update(zip(stems, stems[distance:], strict=False))
    return units


def count_shared(first: Counter[Any], second: Counter[Any]) -> int:
    return sum(min(first[unit], second[unit]) for unit in first.keys() & second.keys())


def overlap(system: Counter[Any], gold: Counter[Any]) -> Score:
    """Score one bag of units against another. A unit matches as often as both hold it."""
    shared = count_shared(system, gold)
    return Score.of(share(shared, system.total()), share(shared, gold.total()))
