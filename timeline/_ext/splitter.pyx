"""Finding where sentences end, in raw and in already tokenised text."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from timeline._ext.characters cimport (
    DIGIT, EDGE, HAN, LOWER, MARK, PICTURE, SPACE, UPPER, Reader, among, is_apostrophe, listed,
)

import numpy as np

cdef enum:
    LONGEST_WORD = 12  # That any list below holds.
    WIDEST_WRAP = 100

cdef enum Ending:
    PLAIN, TITLE, ABBREVIATION


cdef inline bint is_break(uint32_t point) noexcept nogil:
    return 10 <= point <= 13 or point == 0x85 or point == 0x2028 or point == 0x2029


cdef inline bint is_stop(uint32_t point) noexcept nogil:
    return point == c'.' or point == c'!' or point == c'?' or point == 0x2026


cdef inline bint is_sure_stop(uint32_t point) noexcept nogil:
    """The stops of Chinese, Japanese, Hindi, Arabic and Urdu, which mark no abbreviations."""
    return point in (0x3002, 0xFF01, 0xFF1F, 0x964, 0x61F, 0x6D4)


cdef inline bint is_closer(uint32_t point) noexcept nogil:
    return point in (c')', c']', 0x2019, 0x201D, 0xBB, 0x300D, 0x300F, 0xFF09)


cdef inline bint is_bullet(uint32_t point) noexcept nogil:
    return among(point, b"-*>") or point == 0x2022


cdef inline Py_ssize_t word_length(const uint8_t* c) noexcept nogil:
    cdef Py_ssize_t size = 0
    while size <= LONGEST_WORD and c[size] >= MARK:
        size += 1
    return size


cdef Ending ending_before(const uint32_t* p, const uint8_t* c, Py_ssize_t stop) noexcept nogil:
    cdef Py_ssize_t start = stop, size
    while stop - start <= LONGEST_WORD and c[start - 1] >= UPPER:
        start -= 1
    size = stop - start
    if not 0 < size <= 6 or c[start - 1] == DIGIT or (is_apostrophe(p[start - 1]) and c[start - 2] >= MARK):
        return PLAIN
    if c[start] == UPPER and (size == 2 or c[start + 1] == LOWER) and listed(
        p + start, size,
        b"mr mrs ms mx dr prof sen sens rep reps gov gen lt col maj capt cmdr adm sgt cpl pvt spc pfc brig "
        b"rev hon pres supt det insp atty amb messrs mme sra mt ",
    ) and not (p[start] == c'M' and c[start + 1] == UPPER and p[start + 1] != c'R'):
        return TITLE
    if listed(p + start, size, b"vs cf viz approx ") or (
        start >= 2 and c[start - 3] < MARK and listed(p + start - 2, size + 2, b"e.g i.e ")
    ):
        return TITLE
    if size == 1 and c[start] <= LOWER and (c[start] == UPPER or p[start - 1] == c'.' or p[start] == c'v'):
        return ABBREVIATION
    if listed(p + start, size, b"etc al ft lb lbs oz pp vol dept est govt ") or (
        c[start] == UPPER and listed(
            p + start, size,
            b"jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thurs fri inc corp co "
            b"ltd bros jr sr st ave blvd rd univ assn ph ala ariz ark calif colo conn del fla ga ill ind "
            b"kan ky la md mass mich minn miss mo mont neb nev okla ore pa tenn tex va vt wash wis wyo ",
        )
    ):
        return ABBREVIATION
    if c[stop + 2] == DIGIT and listed(p + start, size, b"no nos fig art sec ch p "):
        return ABBREVIATION
    return PLAIN


cdef bint opens_sentence(const uint32_t* p, const uint8_t* c) noexcept nogil:
    """Is this a word that has a capital only at the head of a sentence?"""
    cdef Py_ssize_t size = word_length(c)
    return c[0] == UPPER and c[1] != UPPER and p[size] != c'.' and listed(
        p, size,
        b"the a an he she it they we i you his her its their our my this that these those there but and so "
        b"yet however meanwhile in on at as after before when while if although though since for with what "
        b"why how who some many most both no not now then still also mr mrs ms according despite last "
        b"earlier here ",
    )


cdef bint names_speaker(const uint32_t* p, const uint8_t* c, Py_ssize_t i) noexcept nogil:
    """Does "Ada Byron asked." follow?"""
    cdef Py_ssize_t size
    for _ in range(3):
        size = word_length(c + i)
        if c[i] != UPPER or c[i + size] != SPACE:
            return False
        i += size + 1
        size = word_length(c + i)
        if listed(p + i, size, b"said asked says asks wrote shouted added replied tweeted "):
            return among(p[i + size + (c[i + size] == SPACE)], b".,")
    return False


cdef Py_ssize_t closers_end(const uint32_t* p, const uint8_t* c, Py_ssize_t i, bint quoting) noexcept nogil:
    """Pass the quotes and brackets that close after a stop, even if a tokeniser set them apart."""
    while True:
        if is_closer(p[i]) or among(p[i], b"\"'*_"):
            quoting &= p[i] != c'"'
            i += 1
        elif c[i] != SPACE or is_break(p[i]):
            return i
        elif p[i + 1] == c"'" and p[i + 2] == c"'" and c[i + 3] <= SPACE:
            i += 3
        elif p[i + 1] == c'-' and listed(p + i + 1, 5, b"-rrb- -rsb- "):
            i += 6
        elif c[i + 2] <= SPACE and (
            is_closer(p[i + 1])
            or (p[i + 1] == c'"' and quoting)
            or (among(p[i + 1], b"\"'") and (c[i + 2] == EDGE or is_break(p[i + 2])))
        ):
            quoting &= p[i + 1] != c'"'
            i += 2
        else:
            return i


cdef bint ends_here(
    const uint32_t* p, const uint8_t* c, Py_ssize_t first, Py_ssize_t stop, Py_ssize_t closers, Py_ssize_t end
) noexcept nogil:
    """Does the sentence that began at `first` end with these stops and closers?"""
    cdef Py_ssize_t word = end
    cdef bint full_stop = p[stop] == c'.' and closers == stop + 1
    cdef Ending ending = ending_before(p, c, stop) if full_stop else PLAIN
    if full_stop and c[stop - 1] == SPACE and ending_before(p, c, stop - 1) == TITLE:
        return False
    if c[end] > SPACE:
        # Scraped pages lose the space between paragraphs.
        if c[stop - 1] != LOWER or c[end + 1] != LOWER:
            return False
        return ending == PLAIN and opens_sentence(p + end, c + end)
    while c[word] == SPACE:
        word += 1
    if among(p[word], b",;.!?") or (ending == TITLE and closers == end):
        return False
    if p[word] == c'-' and listed(p + word, 5, b"-lrb- -lsb- "):
        word += 5
    for _ in range(6):
        if EDGE < c[word] < HAN:
            word += 1
    if c[word] == LOWER and c[word + 1] != UPPER:
        # Some people write no capitals at all.
        return c[first] == LOWER and ending == PLAIN and closers == end and (full_stop or p[stop] != c'.')
    if ending != PLAIN and closers < end and p[closers] != c')' and c[closers] != SPACE:
        return c[word] == UPPER
    if ending != PLAIN or p[stop] == 0x2026 or (p[stop] == c'.' and (not full_stop or p[stop - 2] == c'.')):
        return opens_sentence(p + word, c + word)
    if full_stop:
        return not (c[first] == DIGIT and stop - first <= 2)  # The number of an item in a list.
    return closers == end or not names_speaker(p, c, word)


cdef Py_ssize_t wrap_width(const uint32_t* p, const uint8_t* c, Py_ssize_t size) noexcept nogil:
    """The width at which the lines were broken, as in plain-text mail, or 0 if they were not."""
    cdef Py_ssize_t i, line = 0, widest = 0
    cdef bint broken = False
    for i in range(size):
        if p[i] == 10:
            broken |= c[i + 1] == LOWER and c[i - 1 - (p[i - 1] == 13)] >= MARK
            line = i + 1
        elif c[i] == SPACE:
            widest = max(widest, i - line)
            if widest > WIDEST_WRAP:
                return 0
    return widest if broken and widest >= 30 else 0


def split(texts):
    """Return the offsets of each text's sentences, and their starts, ends and paragraphs in three rows."""
    cdef Reader reader = Reader(texts)
    # Every sentence but a text's last needs a character of its own and one that ends it.
    found = np.empty((reader.characters // 2 + reader.count, 3), np.int32)
    cdef int32_t[:, ::1] spans = found
    cdef int64_t[::1] offsets = np.zeros(reader.count + 1, np.int64)
    cdef const uint32_t* p = reader.points
    cdef const uint8_t* c = reader.classes
    cdef Py_ssize_t row, size, i, first, end, stop, closers, line, width, breaks, paragraph, count = 0
    cdef bint quoting, ended, hard, wrapped, unfinished, new_paragraph
    with nogil:
        for row in range(reader.count):
            size = reader.load(row)
            width = wrap_width(p, c, size)
            i = first = line = 0
            paragraph = -1
            quoting, new_paragraph = False, True
            while first < size:
                while c[i] >= PICTURE or p[i] == c' ':
                    i += 1
                ended = hard = False
                end = i
                if i == size:
                    ended = True
                elif is_break(p[i]):
                    breaks = 0
                    while c[i] == SPACE:
                        breaks += is_break(p[i]) and not (p[i] == 10 and p[i - 1] == 13)
                        i += 1
                    wrapped = width and 3 * (end - line) >= 2 * width and not is_bullet(p[i])
                    unfinished = c[first] == UPPER and (c[end - 1] >= MARK or p[end - 1] == c',')
                    ended = hard = breaks > 1 or not (wrapped or (unfinished and c[i] == LOWER))
                    quoting &= not hard
                    line = i
                    if first == end:
                        first = i
                elif is_stop(p[i]) or is_sure_stop(p[i]):
                    stop = i
                    while is_stop(p[i]) or is_sure_stop(p[i]):
                        i += 1
                    closers = i
                    end = closers_end(p, c, i, quoting)
                    while i < end:
                        quoting ^= p[i] == c'"'
                        i += 1
                    ended = is_sure_stop(p[stop]) or ends_here(p, c, first, stop, closers, end)
                else:
                    quoting ^= p[i] == c'"'
                    i += 1
                if not ended:
                    continue
                while first < end and c[first] == SPACE:
                    first += 1
                while first < end and c[end - 1] == SPACE:
                    end -= 1
                stop = first
                while stop < end and c[stop] < PICTURE:
                    stop += 1
                if stop < end:
                    paragraph += new_paragraph
                    new_paragraph = False
                    spans[count, 0] = <int32_t>first
                    spans[count, 1] = <int32_t>end
                    spans[count, 2] = <int32_t>paragraph
                    count += 1
                new_paragraph |= hard
                while c[i] == SPACE and not is_break(p[i]):
                    i += 1
                first = i
            offsets[row + 1] = count
    return np.asarray(offsets), found[:count].T.copy()
