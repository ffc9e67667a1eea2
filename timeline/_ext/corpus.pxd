from libc.stdint cimport int32_t


cdef class Corpus:
    cdef int32_t n_posts, n_users, n_weeks, n_user_weeks, longest
    cdef const int32_t[::1] post_start, user, week  # by post
    cdef const int32_t[::1] word, repeats  # by token
    cdef const double[::1] prior  # by word
    cdef double prior_total
    cdef const int32_t[::1] user_start, user_week_start, week_start, posts_by_week
