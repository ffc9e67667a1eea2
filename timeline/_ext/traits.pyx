"""What the taggers know of a spelling: hashes of its letters, its ends and its shape."""

from libc.stdint cimport uint8_t, uint32_t

from timeline._ext.characters cimport (
    DIGIT, LOWER, MARK, PICTURE, UPPER, Reader, among, fold, is_apostrophe, listed,
)

import numpy as np

NAMES = (
    "base", "word", "squeezed", "shape", "case", "prefix1", "prefix3", "suffix1", "suffix2", "suffix3",
    "suffix4", "tail",
)

cdef enum:
    BASE, WORD, SQUEEZED, SHAPE, CASE, PREFIX1, PREFIX3, SUFFIX1, SUFFIX2, SUFFIX3, SUFFIX4, TAIL, COUNT


cdef inline uint32_t extend(uint32_t mixed, uint32_t point) noexcept nogil:
    mixed = (mixed ^ point) * 0x9E3779B1U
    return mixed ^ mixed >> 15


cdef inline uint32_t digest(const uint32_t* p, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    cdef uint32_t mixed = 1
    cdef Py_ssize_t i
    for i in range(max(start, 0), stop):
        mixed = extend(mixed, p[i])
    return mixed


cdef Py_ssize_t normalise(uint32_t* p, const uint8_t* c, Py_ssize_t size) noexcept nogil:
    """Lower the letters, and spell alike all digits, all pictures, all quotes and each side's brackets."""
    cdef Py_ssize_t i
    if p[0] == c'-' and listed(p, size, b"-lrb- -lsb- -rrb- -rsb- "):
        p[0] = c'(' if p[1] == c'L' else c')'
        return 1
    if c[0] == PICTURE:
        p[0], p[1] = c':', c')'
        return 2
    if p[0] == 0x201C or p[0] == 0x201D or (size == 2 and p[0] == p[1] and among(p[0], b"`'")):
        p[0] = c'"'
        return 1
    for i in range(size):
        if c[i] == DIGIT and size > 1:
            p[i] = c'0'
        elif p[i] == 0x2013 or p[i] == 0x2014:
            p[i] = c'-'
        else:
            p[i] = c"'" if p[i] == 0x2018 or p[i] == c'`' else fold(p[i])
    return size


def describe(forms):
    """Return a row of traits for each form, in the order of NAMES.

    The case is no hash: 0 for a symbol, 1 lower, 2 Title, 3 UPPER, and 4 for a digit or a caseless letter.
    """
    cdef Reader reader = Reader(forms)
    cdef uint32_t[:, ::1] traits = np.zeros((reader.count, COUNT), np.uint32)
    cdef uint32_t* p = reader.points
    cdef const uint8_t* c = reader.classes
    cdef Py_ssize_t form, size, i, first, last, part, capitals
    cdef uint32_t shape, squeezed, mark, previous
    with nogil:
        for form in range(reader.count):
            size = normalise(p, c, reader.load(form))
            # The base leaves out a hashtag's sign and a possessive ending.
            first = part = size > 1 and p[0] == c'#'
            last = size - 2 * (size > 3 and is_apostrophe(p[size - 2]) and p[size - 1] == c's')
            shape = squeezed = 1
            previous = capitals = 0
            for i in range(size):
                mark = c[i] if c[i] >= MARK and c[0] != PICTURE else p[i]
                if mark != previous:
                    shape = extend(shape, mark)
                previous = mark
                if p[i] != p[i - 1]:
                    squeezed = extend(squeezed, p[i])
                capitals += c[i] == UPPER
                if p[i] == c'-' and i + 1 < last:
                    part = i + 1
            traits[form, BASE] = digest(p, first, last)
            traits[form, WORD] = digest(p, 0, size)
            traits[form, SQUEEZED] = squeezed
            traits[form, SHAPE] = extend(shape, min(size, 5) if capitals == size or c[0] == DIGIT else 0)
            if c[first] == UPPER:
                traits[form, CASE] = 3 if capitals > 1 and capitals >= last - first else 2
            else:
                traits[form, CASE] = 1 if c[first] == LOWER else 4 * (c[first] >= DIGIT)
            traits[form, PREFIX1] = p[0]
            traits[form, PREFIX3] = digest(p, first, min(first + 3, last))
            for i in range(4):
                traits[form, SUFFIX1 + i] = digest(p, last - 1 - i, last)
            traits[form, TAIL] = digest(p, part, last)
    return np.asarray(traits)
