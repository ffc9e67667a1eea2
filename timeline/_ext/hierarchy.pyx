"""The step after each sweep: the upper levels' tables, the concentrations, and the topics' weights."""

cimport cython
from libc.math cimport log
from numpy.random cimport bitgen_t

from timeline._ext.chain cimport BACKGROUND, EVENT, HABIT, NEWS, uniform
from timeline._ext.seating cimport ALPHA, GAMMA, KAPPA, MU

import numpy as np


cdef extern from "numpy/random/distributions.h" nogil:
    double random_standard_gamma(bitgen_t* random, double shape)
    double random_beta(bitgen_t* random, double a, double b)


cdef double PRIOR_SHAPE = 1.0, PRIOR_RATE = 0.1  # of each concentration


@cython.final
cdef class Hierarchy:
    def __cinit__(self, Py_ssize_t n_topics):
        self.seated, self.upper_tables = np.zeros((2, n_topics), dtype=np.int32)

    cdef void resample(self, Seating state, bint with_concentrations) noexcept nogil:
        """Draw the weeks' and users' tables, then the concentrations, then r from the tables M_k."""
        cdef Evidence[4] evidence
        cdef int32_t level, group, place, post, size, index, topic
        for level in range(4):
            evidence[level] = Evidence(state.concentration[level], PRIOR_SHAPE, PRIOR_RATE)
        state.begin_walk()
        for group in range(state.corpus.n_weeks):
            for place in range(state.corpus.week_start[group], state.corpus.week_start[group + 1]):
                post = state.corpus.posts_by_week[place]
                if state.type_of[post] == NEWS:
                    self._seat_above(state, state.topic_of[post], &evidence[GAMMA])
            for place in range(state.corpus.week_start[group], state.corpus.week_start[group + 1]):
                self.seated[max(state.topic_of[state.corpus.posts_by_week[place]], 0)] = 0
            _observe(state.random, &evidence[GAMMA], state.week_news[group])
        for group in range(state.corpus.n_users):
            size = 0
            for post in range(state.corpus.user_start[group], state.corpus.user_start[group + 1]):
                self.upper_tables[max(state.topic_of[post], 0)] += state.type_of[post] == BACKGROUND
                if state.type_of[post] == HABIT or state.heads_table(post):
                    self._seat_above(state, state.topic_of[post], &evidence[MU])
                    evidence[KAPPA].shape += state.type_of[post] == EVENT
                    size += 1
            for post in range(state.corpus.user_start[group], state.corpus.user_start[group + 1]):
                self.seated[max(state.topic_of[post], 0)] = 0
            _observe(state.random, &evidence[MU], size)

        if with_concentrations:
            for group in range(state.corpus.n_user_weeks):
                size = 0
                for post in range(state.corpus.user_week_start[group], state.corpus.user_week_start[group + 1]):
                    size += state.type_of[post] == EVENT
                _observe(state.random, &evidence[KAPPA], size)
            size = 0
            for index in range(state.n_topics):
                size += self.upper_tables[state.live[index]]
            evidence[ALPHA].shape += state.n_topics
            _observe(state.random, &evidence[ALPHA], size)
            for level in range(4):
                state.concentration[level] = (
                    random_standard_gamma(state.random, evidence[level].shape) / evidence[level].rate
                )

        cdef double total = max(random_standard_gamma(state.random, state.concentration[ALPHA]), 1e-300)
        state.remainder = total
        for index in range(state.n_topics):
            topic = state.live[index]
            state.topic[topic].weight = random_standard_gamma(state.random, self.upper_tables[topic])
            self.upper_tables[topic] = 0
            total += state.topic[topic].weight
        state.remainder /= total
        for index in range(state.n_topics):
            state.topic[state.live[index]].weight /= total

    cdef inline void _seat_above(self, Seating state, int32_t topic, Evidence* evidence) noexcept nogil:
        """One customer of a Chinese restaurant: over a group's customers, this draws CRT(n, theta r_k)."""
        cdef double mass = evidence.concentration * state.topic[topic].weight
        cdef bint opens = uniform(state.random) * (mass + self.seated[topic]) <= mass
        self.seated[topic] += 1
        self.upper_tables[topic] += opens
        evidence.shape += opens


cdef inline void _observe(bitgen_t* random, Evidence* evidence, int32_t size) noexcept nogil:
    """Add one group's auxiliary variables (Teh et al. 2006, Appendix A)."""
    if size:
        evidence.rate -= log(random_beta(random, evidence.concentration + 1, size))
        evidence.shape -= uniform(random) * (size + evidence.concentration) < size
