"""The posts that a person wrote, with what the networks made of them."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.people.clusters import word_counts
from timeline.people.life import Life
from timeline.people.ranking.networks import KINDS, MEANING, Floats, Reader
from timeline.text.tfidf import tfidf
from timeline.text.tokens import Kind

Rows = NDArray[np.intp]

_THREAD_PAUSE_DAYS = 2
_HOPELESS = -4.5
_PLAUSIBLE = -2.6
_PROMISING = -2.0
_WORDLESS = -10.0
_ENCODER_SHARE = 0.75
_CHARACTERS_FOR_ANYONE = 5_000
_CHARACTERS_A_USUAL_FEED = 11_000
_USUAL_POSTS = 1400


def probability(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chance


def _shares(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max(1, keepdims=True))
    weights /= weights.sum(1, keepdims=True)
    return weights


class Feed:
    """One row for each of the person's own posts, oldest first. There must be at least one.

    Reposts and others' posts are left out, so the learnt features are the same with and without them.
    """

    def __init__(self, life: Life, reader: Reader) -> None:
        self.life, self._reader = life, reader
        self.rows = np.flatnonzero(life.own & ~life.posts.repost)
        """Each post's row in the `Life`."""
        self.texts: list[str] = life.posts.text[self.rows].tolist()
        self.time = life.posts.time[self.rows].astype(np.int64) / 86400
        """In days."""
        self.words = life.tokens.total(np.isin(life.tokens.form_kind, (Kind.WORD, Kind.HASHTAG)))[self.rows]
        sifted = reader.sift(self.texts)
        self.first_opinion = np.where(self.words > 0, sifted[:, 0], np.float32(_WORDLESS))
        """The sieve's log-odds of an event."""
        self.log_odds = self.first_opinion.copy()
        """A weighted mean of the sieve's and the encoder's, where that has read the post."""
        self.kinds = _shares(sifted[:, KINDS])
        self.is_read = np.zeros(len(self), bool)
        self.meaning = np.zeros((len(self), 0), np.float32)
        """Unit vectors for the posts that the encoder has read, and zeros for the rest."""

    def __len__(self) -> int:
        return len(self.rows)

    def shortlist(self) -> Rows:
        """Return the posts worth a close reading: a share of a long feed, and much of a short one."""
        order = np.argsort(-self.first_opinion, kind="stable")
        order = order[self.first_opinion[order] > _HOPELESS]
        if self.first_opinion.max() < _PROMISING:  # Most of a crowd, who post a few times and say nothing.
            return order[:0]
        size = len(self) / _USUAL_POSTS
        cost = np.cumsum([min(len(self.texts[row]), 220) + 10 for row in order.tolist()])
        affordable = cost <= _CHARACTERS_A_USUAL_FEED * max(size, size**0.5)
        # The sieve misses news that is told in passing, so its doubts count only once reading gets dear.
        plausible = self.first_opinion[order] > _PLAUSIBLE
        return np.sort(order[affordable & plausible | (cost <= _CHARACTERS_FOR_ANYONE)])

    def read_closely(self, rows: Rows) -> None:
        """Add the encoder's opinion of some posts to the sieve's."""
        output = self._reader.read([self.texts[row] for row in rows.tolist()])
        meaning = output[:, MEANING]
        if not self.is_read.any():
            self.meaning = np.zeros((len(self), meaning.shape[1]), np.float32)
        self.meaning[rows] = meaning / (np.linalg.norm(meaning, axis=1, keepdims=True) + 1e-9)
        self.log_odds[rows] = _ENCODER_SHARE * output[:, 0] + (1 - _ENCODER_SHARE) * self.first_opinion[rows]
        self.kinds[rows] = (self.kinds[rows] + 2 * _shares(output[:, KINDS])) / 3
        self.is_read[rows] = True

    @cached_property
    def vectors(self) -> csr_array:
        """Unit tf-idf rows of the nouns and verbs."""
        return tfidf(word_counts(self.life.terms.take(self.rows)), binary=True)

    @cached_property
    def thread(self) -> Rows:
        """The first post of each post's chain of replies to themselves."""
        posts = self.life.posts
        first, row_of = np.arange(len(self)), dict(zip(posts.id[self.rows], range(len(self)), strict=True))
        for row, parent_id in enumerate(posts.reply_to[self.rows].tolist()):
            parent = row_of.get(parent_id)
            if parent is not None and abs(self.time[row] - self.time[parent]) <= _THREAD_PAUSE_DAYS:
                first[row] = parent
        # Posts of one second are in any order, so follow the links by doubling, not in one pass.
        for _ in range(len(self).bit_length()):
            first = first[first]
        return first
