from libc.stdint cimport int32_t
from numpy.random cimport bitgen_t

from timeline._ext.corpus cimport Corpus
from timeline._ext.likelihood cimport Likelihood

cdef enum:
    NEIGHBOURS = 16


cdef struct Source:
    int32_t start  # of its posts, in the pool
    int32_t others  # how many of them are not the post itself
    int32_t own  # where the post itself stands, in the pool
    int32_t repeats  # and how often


cdef class Proposal:
    cdef Corpus corpus
    cdef int32_t[:, ::1] neighbours
    cdef const int32_t[::1] pool, word_start, token_place, week_place
    cdef const float[::1] token_chance
    cdef Source[::1] sources
    cdef float[::1] reach
    cdef int32_t n_sources
    cdef double total, per_user_post, per_week_post, per_post

    cdef void _find_neighbours(self, const int32_t[::1] occurrences) noexcept nogil
    cdef double _add_source(self, Source source, float chance) noexcept nogil
    cdef void load(self, int32_t post, Likelihood likelihood) noexcept nogil
    cdef void draw(self, bitgen_t* random, int32_t* posts, int32_t n_draws) noexcept nogil
