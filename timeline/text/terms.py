"""From tokens to the stemmed terms that the models count."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray
from Stemmer import Stemmer

from timeline.text.language import is_english
from timeline.text.ragged import offsets_of, select, sum_rows
from timeline.text.stopwords import ENGLISH, FOREIGN
from timeline.text.tagging import Tag, tag
from timeline.text.tokens import Kind, Tokens

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LONGEST_TERM = 64
FIRST_NOT_LATIN = "\u0370"
INVISIBLE = str.maketrans({"’": "'", "\xad": None, "\u200d": None, "\ufe0f": None, "\u2010": "-"})
CLITICS = frozenset(["s", "d", "m", "re", "ve", "ll"])


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of a batch of texts. `len()` counts the texts.

    Attributes
    ----------
    offsets : ndarray of shape (n_texts + 1,)
        Text `i` has the terms from `offsets[i]` up to `offsets[i + 1]`.
    term : ndarray of shape (n_occurrences,)
        Indices in `vocabulary`, in the order of the text.
    vocabulary : list of str
        The stems, sorted, so that a term's index does not depend on the order of the texts.
    spelling : list of str
        The commonest way in which each term was written.
    """

    offsets: NDArray[np.int64]
    term: NDArray[np.int32]
    vocabulary: list[str]
    spelling: list[str]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def of(self, row: int) -> list[str]:
        """The stems of one text."""
        return [self.vocabulary[term] for term in self.term[self.offsets[row] : self.offsets[row + 1]]]

    def take(self, rows: ArrayLike) -> "Terms":
        """The terms of some texts, with the same vocabulary."""
        offsets, items = select(self.offsets, rows)
        return replace(self, offsets=offsets, term=self.term[items])

    def counts(self) -> "csr_array":
        """How often each text (row) has each term (column), as int32 with sorted indices."""
        from scipy.sparse import csr_array  # Slow to import, and not every caller needs it.

        offsets = self.offsets.astype(np.int32 if len(self.term) < 2**31 else np.int64)
        entries = np.ones(len(self.term), np.int32), self.term.copy(), offsets
        counts = csr_array(entries, shape=(len(self), len(self.vocabulary)))
        counts.sum_duplicates()
        return counts


def content_words(tokens: Tokens) -> Terms:
    """Keep the nouns, verbs and hashtags, without stop words.

    A text that is not in English keeps its words, since the tagger cannot judge them.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> content_words(tokenize(["We finally moved to a lovely house in #Leeds"])).of(0)
    ['move', 'hous', 'leed']
    """
    english = np.repeat(is_english(tokens), np.diff(tokens.offsets))
    is_word = tokens.form_kind == Kind.WORD
    other_script = is_word & np.array([form[0] >= FIRST_NOT_LATIN for form in tokens.forms], bool)
    always = other_script | (tokens.form_kind == Kind.HASHTAG)
    in_foreign_text = is_word & np.array([word not in FOREIGN for word in tokens.folded], bool)
    keep = (tag(tokens) <= Tag.VERB) & is_word.take(tokens.form)
    keep = np.where(english, keep, in_foreign_text.take(tokens.form)) | always.take(tokens.form)
    return _gather(tokens, keep, ENGLISH)


def all_words(tokens: Tokens, stop_words: bool = False) -> Terms:
    """Keep every word, number and hashtag, without tagging.

    Parameters
    ----------
    tokens : Tokens
    stop_words : bool, default False
        Keep the stop words too.

    Examples
    --------
    >>> from timeline.text.tokens import tokenize
    >>> all_words(tokenize(["The mayor's 12 bridges reopened."])).of(0)
    ['mayor', '12', 'bridg', 'reopen']
    """
    wanted = np.isin(tokens.form_kind, [Kind.WORD, Kind.NUMBER, Kind.HASHTAG])
    return _gather(tokens, wanted.take(tokens.form), frozenset() if stop_words else ENGLISH)


def without_clitic(word: str) -> str:
    """Drop the ending of "Ada's" or "they've"."""
    head, _, tail = word.replace("’", "'").rpartition("'")
    return word[: len(head)] if head and tail.lower() in CLITICS else word


def _gather(tokens: Tokens, keep: NDArray[np.bool_], stop_words: frozenset[str]) -> Terms:
    """Stem the forms of the tokens to `keep`, each distinct word once."""
    form_counts = np.bincount(tokens.form[keep], minlength=len(tokens.forms))
    used = np.flatnonzero(form_counts)
    written: dict[str, int] = {}
    kept_forms, words, spellings = [], [], []
    for form, count in zip(used.tolist(), form_counts[used].tolist(), strict=True):
        spelling = tokens.forms[form]
        if not spelling.isascii():
            spelling = normalize("NFKC", spelling).translate(INVISIBLE)
        if "'" in spelling:
            spelling = without_clitic(spelling)
        word = spelling.casefold().lstrip("#")
        # The country is no pronoun.
        if spelling in ("US", "U.S.", "U.S"):
            word = "u.s."
        if word not in stop_words and 0 < len(word) <= LONGEST_TERM:
            kept_forms.append(form)
            words.append(word)
            spellings.append(spelling)
            written[spelling] = written.get(spelling, 0) + count

    distinct = list(set(words))
    # A stemmer of its own, since they are not safe to share between threads.
    stem_of = dict(zip(distinct, Stemmer("english", 0).stemWords(distinct), strict=True))
    stems = [stem_of[word] for word in words]
    commonest: dict[str, str] = {}
    for stem, spelling in zip(stems, spellings, strict=True):
        rival = commonest.setdefault(stem, spelling)
        if rival is not spelling and (written[spelling], spelling) > (written[rival], rival):
            commonest[stem] = spelling
    vocabulary = sorted(commonest)
    index = {stem: term for term, stem in enumerate(vocabulary)}

    form_term = np.full(len(tokens.forms), -1, np.int32)
    form_term[kept_forms] = [index[stem] for stem in stems]
    term = form_term.take(tokens.form)
    keep = keep & (term >= 0)
    offsets = offsets_of(sum_rows(tokens.offsets, keep))
    return Terms(offsets, term[keep], vocabulary, [commonest[stem] for stem in vocabulary])
