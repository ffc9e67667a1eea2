"""Gibbs sampling of multi-level LDA, the baseline with no topics (Li & Cardie 2014, Sec. 7.1)."""

cimport cython
from libc.stdint cimport int32_t
from numpy.random cimport bitgen_t

from timeline._ext.corpus cimport Corpus
from timeline._ext.draws cimport choose, open_generator
from timeline._ext.likelihood cimport Likelihood

import numpy as np


@cython.final
cdef class MultilevelSampler:
    """Each post draws its words from the background's distribution, its week's, its user's or its user-week's.

    It has `Sampler`'s interface, with those distributions as the topics. All posts start as events.
    """

    cdef Corpus corpus
    cdef Likelihood likelihood
    cdef object bit_generator
    cdef bitgen_t* random
    cdef double eta
    cdef const int32_t[:, ::1] choices
    cdef int32_t[::1] type_of
    cdef int32_t[:, ::1] user_types
    cdef float[:, ::1] type_sums

    def __cinit__(self, Corpus corpus not None, seed, *, double eta=20):
        if not 0 < eta < 1e9:
            raise ValueError("eta must be positive")
        self.corpus, self.eta, self.bit_generator = corpus, eta, np.random.SFC64(seed)
        self.random = open_generator(self.bit_generator)
        user_week = np.repeat(np.arange(corpus.n_user_weeks), np.diff(corpus.user_week_start))
        sizes = [1, corpus.n_weeks, corpus.n_users, corpus.n_user_weeks]
        groups = np.column_stack([0 * user_week, corpus.week, corpus.user, user_week])
        self.choices = (groups + np.cumsum(sizes) - sizes).astype(np.int32)
        self.likelihood = Likelihood(corpus, sum(sizes))
        self.type_of = np.full(corpus.n_posts, 3, dtype=np.int32)
        self.user_types = np.outer(np.diff(corpus.user_start), [0, 0, 0, 1]).astype(np.int32)
        self.type_sums = np.zeros((corpus.n_posts, 4), dtype=np.float32)
        cdef int32_t post
        with nogil:
            for post in range(corpus.n_posts):
                self.likelihood.insert(post, self.choices[post, 3])

    def sweep(self, bint record=False):
        cdef int32_t post
        with self.bit_generator.lock:
            with nogil:
                for post in range(self.corpus.n_posts):
                    self._update(post, record)
            self.likelihood.topic_words.check_memory()

    cdef void _update(self, int32_t post, bint record) noexcept nogil:
        cdef int32_t user = self.corpus.user[post], old = self.type_of[post], kind
        cdef double[4] lines, running
        cdef double total = 0
        self.user_types[user, old] -= 1
        self.likelihood.load(post, self.choices[post, old])
        self.likelihood.score(&self.choices[post, 0], 4)
        for kind in range(4):
            lines[kind] = (self.user_types[user, kind] + self.eta) * self.likelihood.scaled[kind]
            total += lines[kind]
            running[kind] = total
        if record and total > 0:
            for kind in range(4):
                self.type_sums[post, kind] += lines[kind] / total
        kind = choose(self.random, running, 4)
        if kind != old:
            self.likelihood.move(self.choices[post, kind], kind, old)
        self.type_of[post] = kind
        self.user_types[user, kind] += 1

    @property
    def topics(self):
        return np.asarray(self.choices)[np.arange(self.corpus.n_posts), self.types]

    @property
    def types(self):
        return np.array(self.type_of)

    @property
    def type_scores(self):
        return np.array(self.type_sums)

    @property
    def log_likelihood(self):
        return self.likelihood.total
