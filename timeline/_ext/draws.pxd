"""Random draws that the samplers share, from NumPy's bit generators."""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t
from numpy.random cimport bitgen_t


cdef inline bitgen_t* open_generator(object bit_generator) except NULL:
    """The caller must keep `bit_generator` alive, and hold its lock while drawing."""
    return <bitgen_t*>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")


cdef inline double uniform(bitgen_t* random) noexcept nogil:
    return random.next_double(random.state)


cdef inline int32_t choose(bitgen_t* random, const double* cumulative, int32_t n_choices) noexcept nogil:
    """Draw an index from running totals of weights."""
    cdef double point = uniform(random) * cumulative[n_choices - 1]
    cdef int32_t index, chosen = 0
    for index in range(n_choices - 1):
        chosen += cumulative[index] <= point
    return chosen
