from libc.stdint cimport int64_t, uint8_t, uint32_t

cdef enum:
    # Zeros on either side of the loaded text, so that rules may peek without checking.
    MARGIN = 16

# Classes of character. The order matters: rules test ranges of them.
cdef enum:
    EDGE = 0
    SPACE
    SYMBOL
    PICTURE
    HAN
    HIRAGANA
    KATAKANA
    SYLLABIC  # Thai, Lao, Khmer and Burmese, which also leave no spaces.
    MARK
    DIGIT
    UPPER
    LOWER
    CASELESS


cdef class Reader:
    cdef list encoded
    cdef const uint8_t** starts
    cdef int64_t* sizes
    cdef Py_ssize_t count
    cdef int64_t characters
    cdef uint32_t* point_space
    cdef uint8_t* class_space
    cdef uint32_t* points
    cdef uint8_t* classes

    cdef bint holds(self, Py_ssize_t row, char byte) noexcept nogil
    cdef Py_ssize_t load(self, Py_ssize_t row) except -1 nogil


cdef inline uint32_t fold(uint32_t point) noexcept nogil:
    """Lower an ASCII letter and straighten an apostrophe."""
    if c'A' <= point <= c'Z':
        return point + 32
    return c"'" if point == 0x2019 else point


cdef inline bint is_apostrophe(uint32_t point) noexcept nogil:
    return point == c"'" or point == 0x2019


cdef inline bint among(uint32_t point, const char* options) noexcept nogil:
    while options[0]:
        if point == <uint32_t>options[0]:
            return True
        options += 1
    return False


cdef inline bint listed(const uint32_t* word, Py_ssize_t size, const char* words) noexcept nogil:
    """Is the word, in any case, one of `words`, each of which ends in a space?"""
    cdef Py_ssize_t i
    while words[0]:
        i = 0
        while i < size and words[i] != c' ' and fold(word[i]) == <uint32_t>words[i]:
            i += 1
        if i == size and words[i] == c' ':
            return True
        while words[i] != c' ':
            i += 1
        words += i + 1
    return False
