"""The samplers' read-only input, checked and copied at the door."""

cimport cython

import numpy as np


def whole_numbers(values, str name, Py_ssize_t limit, int least=0):
    """Return a private int32 copy of a vector whose values must lie in range(least, limit)."""
    array = np.array(values)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise ValueError(f"{name} must be a vector of whole numbers")
    if array.size and not least <= array.min() <= array.max() < limit:
        raise ValueError(f"{name} must lie between {least} and {limit - 1}")
    return array.astype(np.int32, copy=False)


cdef _starts(groups):
    return np.concatenate([[0], np.cumsum(np.bincount(groups))]).astype(np.int32)


@cython.final
cdef class Corpus:
    """Posts as bags of words, sorted by user and then by time. No post may be empty.

    Post v has the words `words[offsets[v]:offsets[v + 1]]`; `prior` is h_w, by word.
    """

    def __cinit__(self, offsets, words, users, weeks, prior):
        prior = np.array(prior, dtype=np.float64)
        if prior.ndim != 1 or not np.all((prior >= 1e-9) & (prior <= 1e6)):
            raise ValueError("prior must be a vector of numbers between 1e-9 and 1e6")
        offsets = whole_numbers(offsets, "offsets", 2**29)
        words = whole_numbers(words, "words", len(prior))
        lengths = np.diff(offsets)
        if len(lengths) == 0 or offsets[0] != 0 or offsets.max() != len(words) or lengths.min() < 1:
            raise ValueError("offsets must rise from 0 to the number of words, over at least one post")
        users = whole_numbers(users, "users", len(lengths))
        weeks = whole_numbers(weeks, "weeks", len(lengths))
        if not len(users) == len(weeks) == len(lengths):
            raise ValueError("users and weeks must have one value a post")
        steps = np.diff(users.astype(np.int64) << 32 | weeks, prepend=-1)
        if steps.min() < 0:
            raise ValueError("posts must be sorted by user and week")

        # Within a post the highest-numbered word, the rarest, comes first, and repeats are adjacent.
        posts = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
        pairs, repeats = np.unique(posts << 32 | (len(prior) - words), return_counts=True)
        self.word = np.repeat(len(prior) - (pairs & 0xFFFFFFFF), repeats).astype(np.int32)
        self.repeats = np.repeat(repeats, repeats).astype(np.int32)
        self.post_start, self.user, self.week = offsets, users, weeks
        self.prior, self.prior_total = prior, prior.sum()
        self.user_start, self.week_start = _starts(users), _starts(weeks)
        self.user_week_start = _starts(np.cumsum(steps > 0) - 1)
        self.posts_by_week = np.argsort(weeks, kind="stable").astype(np.int32)
        self.n_posts, self.longest = len(lengths), lengths.max()
        self.n_users, self.n_weeks = len(self.user_start) - 1, len(self.week_start) - 1
        self.n_user_weeks = len(self.user_week_start) - 1
