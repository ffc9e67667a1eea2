"""A sparse matrix of counts, each row a cuckoo hash table.

A key lives in one of two cells, so a look-up is two loads. Its first cell is its own low bits:
common words have small numbers, and so share a few cache lines.
"""

cimport cython
from libc.stdint cimport UINT64_MAX
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

cdef enum:
    SMALLEST_ROW = 32
    MOST_EVICTIONS = 24


cdef uint64_t _place(Row* row, uint64_t cell) noexcept nogil:
    """Store a cell, evicting others to their other home. Return the one left over, if any."""
    cdef uint32_t key = cell >> 32
    cdef uint32_t at = key & row.mask
    cdef int _
    if row.cells[at] != UINT64_MAX and row.cells[second_home(key) & row.mask] == UINT64_MAX:
        at = second_home(key) & row.mask
    for _ in range(MOST_EVICTIONS):
        cell, row.cells[at] = row.cells[at], cell
        if cell == UINT64_MAX:
            break
        key = cell >> 32
        at ^= (key ^ second_home(key)) & row.mask
    return cell


cdef bint _grow(Row* row, uint64_t homeless) noexcept nogil:
    """Move to a table that holds one cell more. That ends, as no keys collide once it is wider than all."""
    cdef Row wider = row[0]
    cdef uint64_t left_over = homeless
    cdef size_t size = row.mask + 1, at
    while left_over != UINT64_MAX:
        size = max(2 * size, <size_t>SMALLEST_ROW)
        wider.cells = <uint64_t*>malloc(size * sizeof(uint64_t))
        if wider.cells == NULL:
            return False
        memset(wider.cells, 0xFF, size * sizeof(uint64_t))
        wider.mask = size - 1
        left_over = _place(&wider, homeless)
        for at in range(<size_t>row.mask + 1):
            if left_over == UINT64_MAX and row.cells[at] != UINT64_MAX:
                left_over = _place(&wider, row.cells[at])
        if left_over != UINT64_MAX:
            free(wider.cells)
    if row.mask:
        free(row.cells)
    row[0] = wider
    return True


@cython.final
cdef class Counts:
    def __cinit__(self, Py_ssize_t n_rows):
        if n_rows < 0:
            raise ValueError("the number of rows cannot be negative")
        self.rows = <Row*>calloc(max(n_rows, 1), sizeof(Row))
        if self.rows == NULL:
            raise MemoryError
        self.n_rows = n_rows
        self.nothing = UINT64_MAX  # The one vacant cell that every empty row points to.
        for row in range(n_rows):
            self.rows[row].cells = &self.nothing

    def __dealloc__(self):
        for row in range(self.n_rows):
            if self.rows[row].mask:
                free(self.rows[row].cells)
        free(self.rows)

    cdef void add(self, int32_t index, uint32_t key, int32_t change) noexcept nogil:
        cdef Row* row = &self.rows[index]
        cdef uint64_t* cell = &row.cells[key & row.mask]
        cdef uint64_t homeless
        row.total += change
        if cell[0] >> 32 != key:
            cell = &row.cells[second_home(key) & row.mask]
        if cell[0] >> 32 == key:
            cell[0] += change
            if <uint32_t>cell[0] == 0:
                cell[0] = UINT64_MAX
            if row.total == 0:
                free(row.cells)
                row.cells, row.mask = &self.nothing, 0
            return
        homeless = <uint64_t>key << 32 | <uint32_t>change
        if row.mask:
            homeless = _place(row, homeless)
        if homeless != UINT64_MAX and not _grow(row, homeless):
            self.out_of_memory = True

    cdef int check_memory(self) except -1:
        if self.out_of_memory:
            raise MemoryError
        return 0
