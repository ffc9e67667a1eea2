# Scores for 16 labels, and the best path through a text's scores.

from libc.stdint cimport int8_t, int16_t, uint8_t
from libc.string cimport memcpy, memset

# At -O3, GCC unrolls the loops over labels before it can vectorise them, and runs several times slower.
cdef extern from *:
    """
    #if defined(__GNUC__) && !defined(__clang__)
    #pragma GCC optimize ("O2", "tree-vectorize")
    #endif
    """

cdef enum:
    LABELS = 16
    FORBIDDEN = -20000
    HOPELESS = -512  # A label this far behind the best cannot catch up in one move.

cdef struct Scores:
    int16_t of[LABELS]


cdef inline void add(Scores* scores, const int8_t* weights) noexcept nogil:
    cdef int8_t row[LABELS]
    cdef int label
    memcpy(row, weights, LABELS)  # A copy cannot alias the scores, so the loop is vectorised.
    for label in range(LABELS):
        scores.of[label] += row[label]


cdef inline void combine(Scores* scores, const Scores* more) noexcept nogil:
    cdef Scores row = more[0]
    cdef int label
    for label in range(LABELS):
        scores.of[label] += row.of[label]


cdef struct Moves:
    Scores leaving[LABELS]
    Scores entering[LABELS]


cdef inline void lay_out(Moves* moves, const int8_t* transitions) noexcept nogil:
    cdef int before, label
    for before in range(LABELS):
        for label in range(LABELS):
            moves.leaving[before].of[label] = transitions[before * LABELS + label]
            moves.entering[label].of[before] = transitions[before * LABELS + label]


cdef inline int16_t highest(const Scores* scores) noexcept nogil:
    cdef int16_t top = FORBIDDEN
    cdef int label
    for label in range(LABELS):
        top = max(top, scores.of[label])
    return top


cdef inline void relax(Scores* best, int16_t score, const Scores* moves) noexcept nogil:
    cdef int label
    for label in range(LABELS):
        best.of[label] = max(best.of[label], <int16_t>(score + moves.of[label]))


cdef inline void viterbi(
    Scores* scores, Py_ssize_t size, const Moves* moves, uint8_t* path
) noexcept nogil:
    """Find the best labels, overwriting the scores. No branch depends on them."""
    cdef Scores best, current
    cdef Py_ssize_t i
    cdef int label
    cdef int16_t top
    memset(&best, 0, sizeof(Scores))
    for i in range(size):
        current = scores[i]
        combine(&current, &best)
        top = highest(&current)
        for label in range(LABELS):
            current.of[label] = max(<int16_t>(current.of[label] - top), <int16_t>HOPELESS)
            best.of[label] = HOPELESS
        scores[i] = current
        for label in range(LABELS):
            relax(&best, current.of[label], &moves.leaving[label])
    memset(&best, 0, sizeof(Scores))
    for i in range(size - 1, -1, -1):
        current = scores[i]
        # With the label in its low bits, the highest score names its label.
        for label in range(LABELS):
            current.of[label] = (current.of[label] + best.of[label]) * LABELS + label
        path[i] = highest(&current) & (LABELS - 1)
        best = moves.entering[path[i]]
