"""Texts as code points and classes of character, readable without the GIL."""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memchr, memset

from unicodedata import category

# Filled as characters are first met: classing all of Unicode would cost a third of a second at import.
cdef uint8_t known_classes[0x110000]


cdef uint8_t classify(uint32_t point) except 0:
    kind = category(chr(point))
    if point in (0x200C, 0x200D, 0xAD) or 0xE0020 <= point <= 0xE007F or kind[0] == "M":
        return MARK
    if 0x1F000 <= point <= 0x1FAFF or (kind == "So" and 0x2300 <= point <= 0x2BFF):
        return PICTURE
    if kind[0] == "Z" or kind in ("Cc", "Cf"):
        return SPACE
    if kind == "Nd":
        return DIGIT
    if kind[0] != "L":
        return SYMBOL
    if 0x3040 <= point <= 0x309F:
        return HIRAGANA
    if 0x30A0 <= point <= 0x30FF or 0xFF66 <= point <= 0xFF9F:
        return KATAKANA
    if 0x3400 <= point <= 0x9FFF or 0xF900 <= point <= 0xFAFF or point >= 0x20000 or point == 0x3005:
        return HAN
    if 0xE00 <= point <= 0xEFF or 0x1000 <= point <= 0x109F or 0x1780 <= point <= 0x17FF:
        return SYLLABIC
    return LOWER if kind == "Ll" else UPPER if kind in ("Lu", "Lt") else CASELESS


cdef int ascii_point
for ascii_point in range(128):
    known_classes[ascii_point] = classify(ascii_point)


cdef class Reader:
    """A batch of texts in UTF-8, decoded one at a time into `points` and `classes`."""

    def __cinit__(self, texts):
        cdef Py_ssize_t row, size, longest = 0
        cdef bytes data
        if isinstance(texts, str):
            raise TypeError("texts must be a batch of str, not one str")
        self.encoded = []
        for text in texts:
            if not isinstance(text, str):
                raise TypeError(f"texts must be str, not {type(text).__name__}")
            size = str.__len__(text)
            longest = max(longest, size)
            self.characters += size
            self.encoded.append(str.encode(text, "utf-8", "surrogatepass"))
        if longest >= 2**31 - 1:
            raise ValueError("a text must have fewer than 2**31 characters")
        self.count = len(self.encoded)
        self.starts = <const uint8_t**>calloc(self.count + 1, sizeof(uint8_t*))
        self.sizes = <int64_t*>calloc(self.count + 1, sizeof(int64_t))
        self.point_space = <uint32_t*>calloc(longest + 2 * MARGIN, sizeof(uint32_t))
        self.class_space = <uint8_t*>calloc(longest + 2 * MARGIN, 1)
        if not (self.starts and self.sizes and self.point_space and self.class_space):
            raise MemoryError
        self.points = self.point_space + <int>MARGIN
        self.classes = self.class_space + <int>MARGIN
        for row in range(self.count):
            data = self.encoded[row]
            self.starts[row] = data
            self.sizes[row] = len(data)

    def __dealloc__(self):
        free(<void*>self.starts)
        free(self.sizes)
        free(self.point_space)
        free(self.class_space)

    cdef bint holds(self, Py_ssize_t row, char byte) noexcept nogil:
        return memchr(self.starts[row], byte, self.sizes[row]) != NULL

    cdef Py_ssize_t load(self, Py_ssize_t row) except -1 nogil:
        """Decode one text, and return its number of characters."""
        cdef const uint8_t* byte = self.starts[row]
        cdef const uint8_t* stop = byte + self.sizes[row]
        cdef uint32_t* points = self.points
        cdef uint8_t* classes = self.classes
        cdef Py_ssize_t size = 0
        cdef uint32_t point
        cdef int following
        while byte < stop:
            point = byte[0]
            byte += 1
            if point >= 0x80:
                following = 1 + (point >= 0xE0) + (point >= 0xF0)
                point &= 0x3F >> following
                while following:
                    point = point << 6 | (byte[0] & 0x3F)
                    byte += 1
                    following -= 1
                if not known_classes[point]:
                    with gil:
                        known_classes[point] = classify(point)
            points[size] = point
            classes[size] = known_classes[point]
            size += 1
        memset(points + size, 0, MARGIN * sizeof(uint32_t))
        memset(classes + size, EDGE, MARGIN)
        return size
