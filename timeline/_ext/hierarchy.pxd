from libc.stdint cimport int32_t

from timeline._ext.seating cimport Seating


cdef struct Evidence:
    double concentration
    double shape  # and rate, of the gamma distribution from which its next value is drawn
    double rate


cdef class Hierarchy:
    cdef int32_t[::1] seated, upper_tables

    cdef void resample(self, Seating state, bint with_concentrations) noexcept nogil
    cdef void _seat_above(self, Seating state, int32_t topic, Evidence* evidence) noexcept nogil
