"""What the importance of a sentence is judged from. A feature that cannot be had is NaN."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.news.group_vectors import Floats, Rows, count_by_group, group_vectors, relative
from timeline.text.entities import find_entities
from timeline.text.ragged import row_of_each
from timeline.text.tagging import Tag, tag
from timeline.text.terms import all_words
from timeline.text.tokens import Kind, Tokens, tokenize

NAMES = (
    "length",
    "position",
    "first",
    "entities",
    "headline overlap",
    "mean tf-idf",
    "summed tf-idf",
    "centrality",
    "quotation",
    "mean word frequency in comments",
    "summed word frequency in comments",
    "mean relation frequency in comments",
    "summed relation frequency in comments",
)
QUOTES = frozenset(['"', "“", "”", "``", "''"])


def sentence_features(
    sentences: Sequence[str],
    positions: NDArray[np.integer],
    titles: Sequence[str | None],
    group: Rows,
    comments: Sequence[str],
    comment_group: Rows,
) -> Floats:
    """Return a row for each sentence, and a column for each of `NAMES`.

    A group is an article in training, and a day in a timeline. Sentences are compared within their
    group, and with its comments.
    """
    n, m = len(sentences), len(comments)
    tokens = tokenize([*sentences, *comments, *(title or "" for title in titles)])
    terms, groups = all_words(tokens), np.concatenate([group, comment_group, group])
    own = tokens.take(np.arange(n))
    words = own.total(own.form_kind != Kind.PUNCTUATION)

    own_terms = terms.take(np.arange(n))
    vectors = group_vectors(own_terms.offsets, own_terms.term, group)
    summed = vectors.counts @ vectors.idf
    held = count_by_group(row_of_each(terms.offsets), terms.term, groups).sign()
    title_size = held[n + m :].sum(axis=1)
    in_title = (held[:n] * held[n + m :]).sum(axis=1) / np.where(title_size > 0, title_size, np.nan)

    columns = [
        np.log1p(words),
        np.log1p(np.minimum(positions, 40)),
        positions == 0,
        np.log1p(np.bincount(find_entities(own).row, minlength=n)),
        np.sqrt(in_title),
        relative(summed / np.maximum(vectors.counts.sum(axis=1), 1), group),
        relative(summed, group),
        relative(vectors.unit @ vectors.unit.sum(axis=0), group),
        own.total(np.array([form in QUOTES for form in own.forms], bool)) > 0,
    ]
    if m:
        relations = _relations(tokens.take(np.arange(n + m)), groups[: n + m])
        columns += [*_echo(held[:n], held[n : n + m], group), *_echo(relations[:n], relations[n:], group)]
    return np.column_stack(columns + [np.full(n, np.nan)] * (len(NAMES) - len(columns)))


def _echo(sentences: csr_array, comments: csr_array, group: Rows) -> list[Floats]:
    """How many comments hold each of a sentence's terms: the mean, and the sum."""
    summed = sentences @ comments.sum(axis=0)
    return [relative(summed / np.maximum(sentences.sum(axis=1), 1), group), relative(summed, group)]


def _relations(tokens: Tokens, group: Rows) -> csr_array:
    """Which texts hold which pairs of heads of a noun chunk and a verb chunk that are neighbours."""
    tags, row = tag(tokens), row_of_each(tokens.offsets)
    chunk = np.isin(tags, [Tag.NOUN, Tag.PROPER_NOUN]) + 2 * (tags == Tag.VERB)
    heads = np.flatnonzero((chunk > 0) & (np.diff(3 * row + chunk, append=-1) != 0))
    # Each head as a text of its own, to learn its stem, or that it is a stop word.
    alone = Tokens(
        np.arange(len(heads) + 1),
        tokens.form[heads],
        tokens.start[heads],
        tokens.end[heads],
        tokens.forms,
        tokens.form_kind,
    )
    stems = all_words(alone)
    heads, stem = heads[row_of_each(stems.offsets)], stems.term.astype(np.int64)
    paired = np.flatnonzero((np.diff(row[heads]) == 0) & (np.diff(chunk[heads]) != 0))
    pair = np.unique(stem[paired] * len(stems.vocabulary) + stem[paired + 1], return_inverse=True)[1]
    return count_by_group(row[heads[paired]], pair, group).sign()
