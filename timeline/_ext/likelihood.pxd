from libc.stdint cimport int32_t, uint32_t

from timeline._ext.corpus cimport Corpus
from timeline._ext.counts cimport Counts


cdef struct Token:
    uint32_t word
    uint32_t second_home
    double prior  # h_w, plus the word's earlier occurrences in the post
    double prior_at_home  # the same, less N_vw: for the topic whose counts still hold the post
    double weight  # in `overlap`; the caller's to set


cdef class Likelihood:
    cdef Corpus corpus
    cdef Counts topic_words
    cdef double total
    cdef Token[::1] tokens
    cdef int32_t length, home
    cdef double[::1] scaled, logs, overlap

    cdef void load(self, int32_t post, int32_t home) noexcept nogil
    cdef void score(self, const int32_t* topics, int32_t n_topics) noexcept nogil
    cdef double log_score(self, int32_t index) noexcept nogil
    cdef void move(self, int32_t topic, int32_t index, int32_t home_index) noexcept nogil
    cdef void insert(self, int32_t post, int32_t topic) noexcept nogil
    cdef double _score_block(self, int32_t topic, int32_t first, int32_t last, double* overlap) noexcept nogil
