# Where each kind of token ends. Every rule takes the code points `p` and classes `c` from the token's first
# character on, and returns its length, or 0. A rule that may fail looks a bounded way ahead, to stay linear.

from libc.stdint cimport uint8_t, uint32_t

from timeline._ext.characters cimport (
    DIGIT, HAN, HIRAGANA, KATAKANA, LOWER, MARK, PICTURE, SPACE, SYLLABIC, UPPER,
    among, is_apostrophe, listed,
)

cdef enum:
    LONGEST_HOST = 100


cdef inline bint in_name(uint32_t point) noexcept nogil:
    return c'a' <= (point | 32) <= c'z' or c'0' <= point <= c'9' or point == c'_'


cdef inline bint is_top_domain(const uint32_t* p, Py_ssize_t size) noexcept nogil:
    # Those that are also everyday words (it, is, to, me) are left out: "done.it was" is more likely.
    return p[0] >= c'a' and listed(
        p, size,
        b"com org net edu gov mil int info biz io co ly tv fm gl app dev xyz social blog online eu uk ca au "
        b"nz de fr es nl ru ua pl ch se dk fi jp cn kr br mx za ie cz pt ai ",
    )


cdef inline Py_ssize_t host_length(const uint32_t* p, bint expected) noexcept nogil:
    """A dotted name. Unless a host is `expected`, it needs a well-known ending or a path."""
    cdef Py_ssize_t i = 0, label, best = 0
    cdef int labels = 0
    while True:
        label = i
        while i < LONGEST_HOST and (in_name(p[i]) or (p[i] == c'-' and i > label and in_name(p[i + 1]))):
            i += 1
        if i == label or i == LONGEST_HOST:
            return best
        labels += 1
        if labels > 1 and i - label >= 2 and c'a' <= p[label] <= c'z' and (
            expected
            or is_top_domain(p + label, i - label)
            or (p[i] == c'/' and in_name(p[i + 1]) and i - label <= 3)
            or ((p - 1)[0] == c'@' and labels > 2)
        ):
            best = i
        if p[i] != c'.':
            return best
        i += 1


cdef inline Py_ssize_t path_end(const uint32_t* p, const uint8_t* c, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t i = start, end = start, depth = 0
    while (c[i] >= MARK or (c[i] > SPACE and p[i] < 128)) and not among(p[i], b'<>"[]'):
        depth += (p[i] == c'(') - (p[i] == c')')
        if depth < 0:
            break
        i += 1
        if not among(p[i - 1], b".,;:!?'(*"):
            end = i
    return end


cdef inline Py_ssize_t link_length(const uint32_t* p, const uint8_t* c, Py_ssize_t word) noexcept nogil:
    """A web or mail address that begins with a run of `word` letters and digits."""
    cdef Py_ssize_t i = 0, host
    if p[word] == c':':
        if p[word + 1] == c'/' and p[word + 2] == c'/' and listed(p, word, b"http https ftp "):
            return path_end(p, c, word + 3)
        return 0
    if not (among(p[word], b".-@_+") and in_name(p[word + 1])):
        return 0
    if p[word] == c'.' and listed(p, word, b"www "):
        return path_end(p, c, word)
    while i < 64 and (in_name(p[i]) or among(p[i], b".-+")):
        i += 1
    if p[i] == c'@':
        host = host_length(p + i + 1, True)
        if host:
            return i + 1 + host
    host = host_length(p, False)
    return path_end(p, c, host) if host and p[host] == c'/' else host


cdef inline Py_ssize_t handle_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    """@ada, @ada@example.social or @ada.bsky.social."""
    cdef Py_ssize_t i = 1, host
    cdef const uint32_t* before = p - 3
    # After a letter it is part of an address, except in "RT@ada".
    if in_name(before[2]) and before[2] != c'_' and not (
        before[1] == c'R' and before[2] == c'T' and not in_name(before[0])
    ):
        return 0
    while in_name(p[i]) or DIGIT <= c[i] <= LOWER:
        i += 1
    if i == 1:
        return 0
    if p[i] == c'.' or p[i] == c'-':
        i = max(i, 1 + host_length(p + 1, False))
    host = host_length(p + i + 1, True) if p[i] == c'@' else 0
    return i + 1 + host if host else i


cdef inline Py_ssize_t hashtag_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    cdef Py_ssize_t i = 1
    cdef bint lettered = False
    if c[1] == MARK:
        return 0
    while c[i] >= HAN or p[i] == c'_':
        lettered |= c[i] != DIGIT and p[i] != c'_'
        i += 1
    return i if lettered else 0


cdef inline Py_ssize_t number_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    """12, 1,000.5, 9:30, 2003-03-16, 3/4, 21st or 1990s."""
    cdef Py_ssize_t i = 1
    while c[i] == DIGIT or (c[i + 1] == DIGIT and among(p[i], b".,:/-")):
        i += 1
    if c[i] >= UPPER and c[i + 2] < MARK and listed(p + i, 2, b"st nd rd th "):
        return i + 2
    return i + (p[i] == c's' and p[i - 1] == c'0' and c[i + 1] < MARK)


cdef inline Py_ssize_t initials_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    """U.S., e.g. or U.S.A"""
    cdef Py_ssize_t i = 0
    while UPPER <= c[i] <= LOWER and p[i + 1] == c'.':
        i += 2
    if i and c[i] == c[0] and c[i + 1] < MARK and not is_apostrophe(p[i + 1]):
        return i + 1
    return i if i > 2 else 0


cdef inline Py_ssize_t word_end(const uint32_t* p, const uint8_t* c, Py_ssize_t i) noexcept nogil:
    """Carry a word on over the joints of don't, far-off, snake_case and AT&T."""
    while True:
        while c[i] >= MARK:
            i += 1
        if c[i + 1] >= DIGIT and (
            p[i] == c'-' or p[i] == 0x2011 or p[i] == c'_'
            or (is_apostrophe(p[i]) and c[i + 1] >= UPPER)
            or (p[i] == c'&' and c[i - 1] == UPPER and c[i + 1] == UPPER)
        ):
            i += 1
        else:
            return i


cdef inline Py_ssize_t clitic_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    """The 's or 'll that stands apart in text that is already tokenised."""
    cdef Py_ssize_t size = 1 + (c[2] >= MARK)
    if c[size + 1] < MARK and listed(p + 1, size, b"s d m re ve ll "):
        return size + 1
    return 0


cdef inline Py_ssize_t emoticon_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    cdef Py_ssize_t i = 1
    if p[0] == c'<' and p[1] == c'3':
        return 0 if c[2] >= MARK else 2
    if among(p[0], b"^->") and p[1] == c'_' and among(p[2], b"^-<"):
        return 3
    if not among(p[0], b":;="):
        return 0
    i += among(p[1], b"-'")
    if not (among(p[i], b")(") or (among(p[i], b"DPpOo][/|*") and (c - 1)[0] < MARK)):
        return 0
    i += 1
    while i < 8 and p[i] == p[i - 1]:
        i += 1
    return 0 if c[i] >= MARK else i


cdef inline bint is_flag_half(uint32_t point) noexcept nogil:
    return 0x1F1E6 <= point <= 0x1F1FF


cdef inline Py_ssize_t emoji_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    """One picture, with its skin tone and whatever is joined to it."""
    cdef Py_ssize_t i = 1 + (is_flag_half(p[0]) and is_flag_half(p[1]))
    while c[i] == MARK or 0x1F3FB <= p[i] <= 0x1F3FF or (c[i] == PICTURE and p[i - 1] == 0x200D):
        i += 1
    return i


cdef inline Py_ssize_t punctuation_length(const uint32_t* p, const uint8_t* c) noexcept nogil:
    cdef Py_ssize_t i = 1
    if p[0] == c'-' and c[1] == UPPER and c[2] == UPPER and p[4] == c'-':
        if listed(p + 1, 3, b"lrb rrb lsb rsb lcb rcb "):
            return 5
    if p[0] == c'&':
        while i < 6 and c[i] == LOWER:
            i += 1
        return i + 1 if p[i] == c';' and listed(p + 1, i - 1, b"amp lt gt quot nbsp ") else 1
    if among(p[0], b".!?"):
        while among(p[i], b".!?"):
            i += 1
    elif among(p[0], b"-`'*_=~"):
        while p[i] == p[0]:
            i += 1
    return i


cdef inline Py_ssize_t unspaced_length(const uint8_t* c, Py_ssize_t* step) noexcept nogil:
    """A run of kana, or else overlapping pairs of Han characters and triples of Thai-like ones."""
    cdef Py_ssize_t i = 0, taken = 0
    cdef bint kana = c[0] == HIRAGANA or c[0] == KATAKANA
    while c[i] == c[0] and (kana or taken < 2 + (c[0] == SYLLABIC)):
        i += 1
        while c[i] == MARK:
            i += 1
        if not taken:
            step[0] = i
        taken += 1
    if c[i] != c[0]:
        step[0] = i
    return i
