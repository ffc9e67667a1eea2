from libc.stdint cimport int32_t

from timeline._ext.chain cimport EVENT, Chain
from timeline._ext.counts cimport Counts

cdef enum:
    ALPHA, GAMMA, MU, KAPPA


cdef struct Topic:
    double weight  # r_k; for the next free topic, r_u
    int32_t posts
    int32_t user_posts  # of the current user
    int32_t user_draws  # c_ik, of the current user
    int32_t events  # e_itk, of the current user-week
    int32_t first_table  # of the current user-week, or 0
    int32_t candidate  # its place among the current post's candidates, or 0


cdef struct Table:
    int32_t size
    int32_t next  # table of the same topic and user-week, or the next free one; 0 ends the list
    int32_t visit  # the last walk that counted it


cdef class Seating(Chain):
    cdef int32_t n_topics, visit, free_table, user_draws, events
    cdef double remainder  # r_u
    cdef double[4] concentration
    cdef int32_t[4] user_types
    cdef int32_t[::1] table_of, week_news
    cdef Topic[::1] topic
    cdef Table[::1] table
    cdef int32_t[::1] live, live_place  # Topic numbers: the live ones, then the free ones.
    cdef Counts week_topics  # Key 2k counts a week's posts in topic k, key 2k + 1 its news posts.

    cdef int start(self, topics, types) except -1
    cdef void enter_user(self, int32_t user) noexcept nogil
    cdef void leave_user(self, int32_t user) noexcept nogil
    cdef void enter_user_week(self, int32_t group) noexcept nogil
    cdef void leave_user_week(self, int32_t group) noexcept nogil
    cdef void count_in_week(self, int32_t post, int32_t topic, int32_t kind, int32_t change) noexcept nogil
    cdef void unseat(self, int32_t post) noexcept nogil
    cdef void seat(self, int32_t post, int32_t topic, int32_t kind, double new_table) noexcept nogil
    cdef int32_t _open_table(self, int32_t topic) noexcept nogil

    cdef inline void begin_walk(self) noexcept nogil:
        self.visit = self.visit % 2000000000 + 1

    cdef inline bint heads_table(self, int32_t post) noexcept nogil:
        """Whether this walk meets the table of an event post for the first time."""
        cdef Table* table = &self.table[self.table_of[post]]
        if self.type_of[post] != EVENT or table.visit == self.visit:
            return False
        table.visit = self.visit
        return True
