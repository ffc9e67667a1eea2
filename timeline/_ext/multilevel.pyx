"""Gibbs sampling of multi-level LDA, the baseline with no topics (Li & Cardie 2014, Sec. 7.1)."""

cimport cython
from libc.stdint cimport int32_t

from timeline._ext.chain cimport EVENT, Chain
from timeline._ext.corpus cimport Corpus

import numpy as np


@cython.final
cdef class MultilevelSampler(Chain):
    """A post draws its words from the background, its week, its user or its user-week: those are the topics.

    All posts start as events.
    """

    cdef double eta
    cdef const int32_t[:, ::1] choices
    cdef int32_t[:, ::1] user_types

    def __cinit__(self, Corpus corpus not None, seed, *, double eta=20):
        if not 0 < eta < 1e9:
            raise ValueError("eta must be positive")
        user_week = np.repeat(np.arange(corpus.n_user_weeks), np.diff(corpus.user_week_start))
        sizes = [1, corpus.n_weeks, corpus.n_users, corpus.n_user_weeks]
        groups = np.column_stack([0 * user_week, corpus.week, corpus.user, user_week])
        self.choices = (groups + np.cumsum(sizes) - sizes).astype(np.int32)
        self.eta, self.topic_of = eta, np.array(self.choices[:, <int32_t>EVENT])
        self.type_of = np.full(corpus.n_posts, EVENT, dtype=np.int32)
        self.user_types = np.outer(np.diff(corpus.user_start), [0, 0, 0, 1]).astype(np.int32)
        self.open(corpus, seed, sum(sizes))
        cdef int32_t post
        with nogil:
            for post in range(corpus.n_posts):
                self.likelihood.insert(post, self.topic_of[post])

    cdef int _sweep(self) except -1:
        cdef int32_t post
        with nogil:
            for post in range(self.corpus.n_posts):
                self._update(post)
        return 0

    cdef void _update(self, int32_t post) noexcept nogil:
        cdef int32_t user = self.corpus.user[post], old = self.type_of[post], kind
        cdef double[4] weights
        self.user_types[user, old] -= 1
        self.likelihood.load(post, self.topic_of[post])
        self.likelihood.score(&self.choices[post, 0], 4)
        for kind in range(4):
            weights[kind] = (self.user_types[user, kind] + self.eta) * self.likelihood.scaled[kind]
        kind = self.draw_type(post, weights)
        if kind != old:
            self.likelihood.move(self.choices[post, kind], kind, old)
        self.type_of[post], self.topic_of[post] = kind, self.choices[post, kind]
        self.user_types[user, kind] += 1
