"""Greedy longest-match WordPiece over code points, with the vocabulary in a hash table."""

import numpy as np

from libc.stdint cimport int32_t, uint32_t, uint64_t

cdef enum:
    START = 1
    UNKNOWN = 2
    FOREIGN = 1  # Stands for letters outside ASCII.
    LONGEST_PIECE = 18
    LONGEST_WORD = 64

cdef uint64_t EMPTY = 0xCBF29CE484222325


cdef inline uint64_t extend(uint64_t key, uint32_t point) noexcept nogil:
    key = (key ^ point) * <uint64_t>0x9E3779B97F4A7C15
    return (key ^ (key >> 32)) | 1


cdef inline bint is_upper(uint32_t point) noexcept nogil:
    return c"A" <= point <= c"Z"


cdef inline bint is_lower(uint32_t point) noexcept nogil:
    return c"a" <= point <= c"z"


cdef inline bint is_digit(uint32_t point) noexcept nogil:
    return c"0" <= point <= c"9"


cdef inline bint in_word(uint32_t point) noexcept nogil:
    return is_lower(point) or is_upper(point) or is_digit(point) or point == FOREIGN


cdef inline bint is_space(uint32_t point) noexcept nogil:
    return point <= 32 and point != FOREIGN


cdef inline bint opens_with(const uint32_t *text, const char *prefix) noexcept nogil:
    while prefix[0] and text[0] == <uint32_t>prefix[0]:
        text += 1
        prefix += 1
    return not prefix[0]


cdef inline bint is_link(const uint32_t *text) noexcept nogil:
    return (
        opens_with(text, "http://") or opens_with(text, "https://")
        or opens_with(text, "www.") or opens_with(text, "pic.twitter.com")
    )


cdef inline bint is_hump(const uint32_t *text) noexcept nogil:
    """Whether a new word of a #CamelCaseTag starts here."""
    cdef uint32_t before = (text - 1)[0]
    if is_lower(before):
        return is_upper(text[0]) or is_digit(text[0])
    return is_upper(before) and is_upper(text[0]) and is_lower(text[1])


def _code_points(str text):
    """The text ends in a 0, at which every scan stops."""
    return np.frombuffer((text + "\0").encode("utf-32-le", "replace"), "<u4").astype(np.uint32, copy=False)


cdef class Splitter:
    """Cuts texts into the pieces of a vocabulary, in which "##" marks a piece that continues a word."""

    cdef uint64_t[::1] keys
    cdef int32_t[::1] numbers
    cdef uint64_t mask

    def __cinit__(self, str pieces not None):
        cdef const uint32_t[::1] points = _code_points(pieces + "\n")
        cdef uint64_t key = EMPTY, slot
        cdef int32_t number = 0
        cdef Py_ssize_t at
        size = 4 << (pieces.count("\n") + 1).bit_length()
        self.keys, self.numbers, self.mask = np.zeros(size, np.uint64), np.full(size, -1, np.int32), size - 1
        for at in range(points.shape[0] - 1):
            if points[at] == c"\n":
                slot = self.slot_of(key)
                self.keys[slot], self.numbers[slot] = key, number
                key, number = EMPTY, number + 1
            else:
                key = extend(key, points[at])

    def split(self, str texts not None, Py_ssize_t most):
        """Return the first `most` pieces of each of the texts, which 0s separate, and how many each has."""
        cdef const uint32_t[::1] points = _code_points(texts)
        cdef Py_ssize_t count = texts.count("\0") + 1, at = 0, filled = 0, row
        if most < 1:
            raise ValueError("a text has at least its opening piece")
        most = min(most, points.shape[0])
        pieces, lengths = np.empty(min(count * most, points.shape[0]), np.int32), np.empty(count, np.intp)
        cdef int32_t[::1] piece_view = pieces
        cdef Py_ssize_t[::1] length_view = lengths
        with nogil:
            for row in range(count):
                length_view[row] = self.split_text(&points[at], &piece_view[filled], most)
                filled += length_view[row]
                while points[at]:
                    at += 1
                at += 1
        return pieces[:filled], lengths

    cdef inline uint64_t slot_of(self, uint64_t key) noexcept nogil:
        cdef uint64_t slot = (key >> 1) & self.mask
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) & self.mask
        return slot

    cdef Py_ssize_t split_text(self, const uint32_t *text, int32_t *pieces, Py_ssize_t most) noexcept nogil:
        """Write no more pieces than the text has code points, its closing 0 included."""
        cdef uint32_t word[LONGEST_WORD]
        cdef int32_t found[LONGEST_WORD]
        cdef uint32_t point, last = 0, before_last = 0
        cdef Py_ssize_t count = 1, length, n
        cdef bint in_tag = False
        pieces[0] = START
        while text[0] and count < most:
            length = 0
            if is_space(text[0]) or (in_tag and text[0] == c"_"):
                in_tag = in_tag and text[0] == c"_"
                last = 0
                text += 1
                continue
            if is_link(text):
                word[0], word[1], word[2], word[3], length = c"h", c"t", c"t", c"p", 4
                while not is_space(text[0]):
                    text += 1
            else:
                in_tag = in_tag or text[0] == c"#" or text[0] == c"@"
                while True:
                    point = text[0] + 32 if is_upper(text[0]) else text[0]
                    # "Soooo" reads as "soo".
                    if length < LONGEST_WORD and (point != last or point != before_last or is_digit(point)):
                        word[length] = point
                        length += 1
                    last, before_last = point, last
                    text += 1
                    if not (in_word(point) and in_word(text[0])) or (in_tag and is_hump(text)) or is_link(text):
                        break
            for n in range(min(self.split_word(word, length, found), most - count)):
                pieces[count] = found[n]
                count += 1
        return count

    cdef Py_ssize_t split_word(self, const uint32_t *word, Py_ssize_t length, int32_t *found) noexcept nogil:
        cdef Py_ssize_t count = 0, start = 0, end, at
        cdef uint64_t key
        cdef int32_t number
        while start < length:
            key, end = extend(extend(EMPTY, c"#"), c"#") if start else EMPTY, 0
            for at in range(start, min(length, start + LONGEST_PIECE)):
                key = extend(key, word[at])
                number = self.numbers[self.slot_of(key)]
                if number >= 0:
                    found[count], end = number, at + 1
            if not end:
                found[0] = UNKNOWN
                return 1
            count, start = count + 1, end
        return count
