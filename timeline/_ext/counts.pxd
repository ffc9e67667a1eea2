from libc.stdint cimport int32_t, uint32_t, uint64_t


cdef struct Row:
    uint64_t* cells  # key << 32 | count, or all ones when vacant
    uint32_t mask
    int32_t total


cdef class Counts:
    cdef Row* rows
    cdef Py_ssize_t n_rows
    cdef uint64_t nothing
    cdef bint out_of_memory

    cdef void add(self, int32_t row, uint32_t key, int32_t change) noexcept nogil
    cdef int check_memory(self) except -1


cdef inline uint32_t second_home(uint32_t key) noexcept nogil:
    cdef uint64_t mixed = (key + 1ULL) * 0x9E3779B97F4A7C15ULL
    return <uint32_t>(((mixed ^ (mixed >> 29)) * 0xBF58476D1CE4E5B9ULL) >> 32)


cdef inline int32_t look_up(const Row* row, uint32_t key, uint32_t second) noexcept nogil:
    """A key's count, without a branch: whether a topic has a word cannot be predicted."""
    cdef uint64_t tag = <uint64_t>key << 32
    cdef uint64_t nearest = min(row.cells[key & row.mask] ^ tag, row.cells[second & row.mask] ^ tag)
    return <int32_t>nearest & -<int32_t>(nearest >> 32 == 0)
