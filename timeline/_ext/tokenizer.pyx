"""One scan that cuts texts into tokens and interns their spellings."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from timeline._ext.characters cimport DIGIT, HAN, MARK, PICTURE, SPACE, Reader, is_apostrophe
from timeline._ext.token_rules cimport (
    clitic_length, emoji_length, emoticon_length, handle_length, hashtag_length, initials_length,
    link_length, number_length, punctuation_length, unspaced_length, word_end,
)

import numpy as np

# As in timeline.text.tokens.Kind.
cdef enum:
    WORD, NUMBER, HANDLE, HASHTAG, LINK, EMOJI, PUNCTUATION

cdef struct Token:
    Py_ssize_t size
    Py_ssize_t step  # To the next token; less than `size` where tokens overlap.
    uint8_t kind


cdef inline Token sized(Py_ssize_t size, uint8_t kind) noexcept nogil:
    cdef Token token
    token.size = token.step = size
    token.kind = kind
    return token


cdef inline Token read_word(const uint32_t* p, const uint8_t* c) noexcept nogil:
    cdef Py_ssize_t run = 1, size
    if p[1] == 0xFE0F and p[2] == 0x20E3:
        return sized(3, EMOJI)  # A keycap.
    while c[run] >= MARK:
        run += 1
    if c[run] <= SPACE and c[0] != DIGIT:
        return sized(run, WORD)
    size = link_length(p, c, run)
    if size:
        return sized(size, LINK)
    if c[0] == DIGIT:
        size = number_length(p, c)
        if c[size] < MARK:
            return sized(size, NUMBER)
        run = size
    elif run == 1 and p[1] == c'.':
        size = initials_length(p, c)
        if size:
            return sized(size, WORD)
    return sized(word_end(p, c, run), WORD)


cdef Token read_other(const uint32_t* p, const uint8_t* c) noexcept nogil:
    cdef Token token
    cdef Py_ssize_t size
    if c[0] >= HAN:
        token.kind = WORD
        token.size = unspaced_length(c, &token.step)
        return token
    if c[0] == PICTURE or p[1] == 0xFE0F:
        return sized(emoji_length(p, c), EMOJI)
    if p[0] == c'@' or p[0] == 0xFF20:
        token = sized(handle_length(p, c), HANDLE)
    elif p[0] == c'#' or p[0] == 0xFF03:
        token = sized(hashtag_length(p, c), HASHTAG)
    elif is_apostrophe(p[0]):
        token = sized(clitic_length(p, c), WORD)
    else:
        token = sized(emoticon_length(p, c), EMOJI)
    return token if token.size else sized(punctuation_length(p, c), PUNCTUATION)


@cython.final
@cython.internal
cdef class Spellings:
    """A hash table that numbers spellings in the order in which they are first met."""

    cdef uint64_t[::1] slots  # The top half of the hash, then the form plus one.
    cdef int64_t[::1] bounds
    cdef uint8_t[::1] kinds
    cdef uint32_t[::1] letters
    cdef Py_ssize_t count

    def __cinit__(self):
        self.slots = np.zeros(1024, np.uint64)
        self.bounds = np.zeros(513, np.int64)
        self.kinds = np.zeros(512, np.uint8)
        self.letters = np.zeros(4096, np.uint32)

    cdef inline Py_ssize_t intern(self, const uint32_t* p, Token token) except -1 nogil:
        cdef uint64_t mixed = 0, mask = self.slots.shape[0] - 1, slot
        cdef Py_ssize_t i, form
        cdef int64_t start
        for i in range(token.size):
            mixed = (mixed << 7 | mixed >> 57) + mixed + p[i]
        mixed = ((mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15ULL) >> 32
        slot = mixed & mask
        while self.slots[slot]:
            if self.slots[slot] >> 32 == mixed:
                form = <uint32_t>self.slots[slot] - 1
                start = self.bounds[form]
                if self.bounds[form + 1] - start == token.size:
                    i = 0
                    while i < token.size and self.letters[start + i] == p[i]:
                        i += 1
                    if i == token.size:
                        return form
            slot = (slot + 1) & mask
        form = self.count
        start = self.bounds[form]
        if start + token.size > self.letters.shape[0]:
            with gil:
                self.letters = np.pad(self.letters, (0, start + token.size))
        for i in range(token.size):
            self.letters[start + i] = p[i]
        self.bounds[form + 1] = start + token.size
        self.kinds[form] = token.kind
        self.slots[slot] = mixed << 32 | <uint64_t>(form + 1)
        self.count += 1
        if self.count == self.kinds.shape[0]:
            with gil:
                self.grow()
        return form

    cdef int grow(self) except -1:
        cdef uint64_t[::1] old = self.slots
        cdef uint64_t mask = 2 * old.shape[0] - 1, slot
        cdef Py_ssize_t i
        self.slots = np.zeros(mask + 1, np.uint64)
        self.bounds = np.pad(self.bounds, (0, self.count))
        self.kinds = np.pad(self.kinds, (0, self.count))
        for i in range(old.shape[0]):
            if old[i]:
                slot = old[i] >> 32 & mask
                while self.slots[slot]:
                    slot = (slot + 1) & mask
                self.slots[slot] = old[i]
        return 0

    cdef list strings(self):
        cdef Py_ssize_t i
        joined = np.asarray(self.letters)[:self.bounds[self.count]].astype("<u4").tobytes()
        cdef str text = joined.decode("utf-32-le", "surrogatepass")
        return [text[self.bounds[i]:self.bounds[i + 1]] for i in range(self.count)]


def scan(texts, bint handles_only=False):
    """Return offsets; form, start and end by token; and the forms with their kinds."""
    cdef Reader reader = Reader(texts)
    cdef Spellings spellings = Spellings()
    # No text has more tokens than characters, and the pages that are never written cost nothing.
    columns = [np.empty(reader.characters, np.int32) for _ in range(3)]
    cdef int32_t[::1] form = columns[0], start = columns[1], end = columns[2]
    cdef int64_t[::1] offsets = np.zeros(reader.count + 1, np.int64)
    cdef const uint32_t* p = reader.points
    cdef const uint8_t* c = reader.classes
    cdef Py_ssize_t row, i, size, count = 0
    cdef Token token
    with nogil:
        for row in range(reader.count):
            i = size = 0
            # 0xEF opens the full-width at sign.
            if not handles_only or reader.holds(row, c'@') or reader.holds(row, <char>0xEF):
                size = reader.load(row)
            while i < size:
                if c[i] == SPACE or c[i] == MARK:
                    i += 1
                    continue
                token = read_word(p + i, c + i) if c[i] >= DIGIT else read_other(p + i, c + i)
                if not handles_only or token.kind == HANDLE:
                    form[count] = <int32_t>spellings.intern(p + i, token)
                    start[count] = <int32_t>i
                    end[count] = <int32_t>(i + token.size)
                    count += 1
                i += token.step
            offsets[row + 1] = count
    form = start = end = None
    for column in columns:
        column.resize(count, refcheck=False)
    return np.asarray(offsets), *columns, spellings.strings(), np.array(spellings.kinds)[:spellings.count]
