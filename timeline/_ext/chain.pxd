from libc.stdint cimport int32_t
from numpy.random cimport bitgen_t

from timeline._ext.corpus cimport Corpus
from timeline._ext.likelihood cimport Likelihood

cdef enum:
    BACKGROUND, NEWS, HABIT, EVENT  # 2x + y


cdef class Chain:
    cdef Corpus corpus
    cdef Likelihood likelihood
    cdef object bit_generator
    cdef bitgen_t* random
    cdef bint recording
    cdef int32_t[::1] topic_of, type_of
    cdef float[:, ::1] type_sums

    cdef int open(self, Corpus corpus, object seed, Py_ssize_t n_topics) except -1
    cdef Chain _opened(self)
    cdef int _sweep(self) except -1
    cdef int32_t draw_type(self, int32_t post, const double* weights) noexcept nogil


cdef inline double uniform(bitgen_t* random) noexcept nogil:
    return random.next_double(random.state)


cdef inline int32_t choose(bitgen_t* random, const double* cumulative, int32_t n_choices) noexcept nogil:
    """Draw an index from running totals of weights."""
    cdef double point = uniform(random) * cumulative[n_choices - 1]
    cdef int32_t index, chosen = 0
    for index in range(n_choices - 1):
        chosen += cumulative[index] <= point
    return chosen
