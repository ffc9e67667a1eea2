"""The likelihood of a post under a topic whose word distribution is integrated out (Appendix A).

    log f_k = lgamma(n_k + h) - lgamma(n_k + h + N_v)
            + sum over distinct w of lgamma(n_kw + h_w + N_vw) - lgamma(n_kw + h_w)

A ratio of gammas whose arguments differ by a whole number is a rising product, so f_k is one
multiplication a token above the line and one below.
"""

cimport cython
from libc.math cimport INFINITY, exp, log

from timeline._ext.counts cimport Row, look_up, second_home

import numpy as np

from timeline._ext.corpus import whole_numbers

cdef enum:
    BLOCK = 24  # A product of this many factors stays within a double's range.

cdef object _TOKEN = np.dtype(
    [("word", "u4"), ("second_home", "u4"), ("prior", "f8"), ("prior_at_home", "f8"), ("weight", "f8")]
)


@cython.final
cdef class Likelihood:
    """The topics' word counts n_kw, and the scores of one post against them.

    Most updates leave a post in its topic, its `home`. So its words stay in the counts while
    it is scored, are discounted there, and are moved only when they must be.
    `total` is the log-likelihood of all the posts that have been inserted.
    """

    def __cinit__(self, Corpus corpus not None, Py_ssize_t n_topics):
        self.corpus = corpus
        self.topic_words = Counts(n_topics)
        self.tokens = np.zeros(corpus.longest, dtype=_TOKEN)
        self.scaled, self.logs, self.overlap = np.zeros((3, n_topics))

    cdef void load(self, int32_t post, int32_t home) noexcept nogil:
        """Make `post` the one that is scored. `home` is -1 if no topic holds it."""
        cdef int32_t start = self.corpus.post_start[post], at, word, previous = -1, earlier = 0
        cdef Token* token
        self.length, self.home = self.corpus.post_start[post + 1] - start, home
        for at in range(self.length):
            word = self.corpus.word[start + at]
            earlier = (earlier + 1) * (word == previous)
            previous = word
            token = &self.tokens[at]
            token.word, token.second_home = word, second_home(word)
            token.prior = self.corpus.prior[word] + earlier
            token.prior_at_home = token.prior - self.corpus.repeats[start + at]

    cdef inline double _score_block(
        self, int32_t topic, int32_t first, int32_t last, double* overlap
    ) noexcept nogil:
        cdef Row row = self.topic_words.rows[topic]
        cdef const Token* token
        cdef bint at_home = topic == self.home
        cdef double size = self.corpus.prior_total + (row.total + first - at_home * self.length)
        cdef double above = 1, below = 1, shared = 0, count
        cdef int32_t at
        for at in range(first, last):
            token = &self.tokens[at]
            count = look_up(&row, token.word, token.second_home)
            above *= count + (token.prior_at_home if at_home else token.prior)
            shared += token.weight * (count + (token.prior_at_home - token.prior) if at_home else count)
            below *= size
            size += 1
        overlap[0] += shared
        return above / below

    cdef void score(self, const int32_t* topics, int32_t n_topics) noexcept nogil:
        """Set `scaled` to each topic's f_k, up to a common factor, and `overlap` to sum_w weight_w n_kw."""
        cdef int32_t index, block, first
        cdef double highest = -INFINITY
        for index in range(n_topics):
            self.overlap[index] = 0
        if self.length <= BLOCK:
            for index in range(n_topics):
                self.scaled[index] = self._score_block(topics[index], 0, self.length, &self.overlap[index])
            return
        for index in range(n_topics):
            self.logs[index] = 0
            for block in range((self.length + BLOCK - 1) // BLOCK):
                first = block * BLOCK
                self.logs[index] += log(
                    self._score_block(topics[index], first, min(first + BLOCK, self.length), &self.overlap[index])
                )
            highest = max(highest, self.logs[index])
        for index in range(n_topics):
            self.scaled[index] = exp(self.logs[index] - highest)

    cdef double log_score(self, int32_t index) noexcept nogil:
        return log(self.scaled[index]) if self.length <= BLOCK else self.logs[index]

    cdef void move(self, int32_t topic, int32_t index, int32_t home_index) noexcept nogil:
        """Move the post's words to `topic`. The indices place it and the home among the topics scored."""
        cdef int32_t at
        self.total += self.log_score(index)
        if self.home >= 0:
            self.total -= self.log_score(home_index)
            for at in range(self.length):
                self.topic_words.add(self.home, self.tokens[at].word, -1)
        for at in range(self.length):
            self.topic_words.add(topic, self.tokens[at].word, 1)

    cdef void insert(self, int32_t post, int32_t topic) noexcept nogil:
        self.load(post, -1)
        self.score(&topic, 1)
        self.move(topic, 0, 0)


def log_likelihoods(Corpus corpus not None, topics, Py_ssize_t post):
    """Return log f_k of one post under each topic of the other posts, and last under a new topic."""
    cdef const int32_t[::1] topic_of = whole_numbers(topics, "topics", corpus.n_posts)
    if len(topic_of) != corpus.n_posts or not 0 <= post < corpus.n_posts:
        raise ValueError("topics must have one value a post, and post must be one of them")
    cdef const int32_t[::1] scored = np.arange(np.max(topic_of) + 2, dtype=np.int32)
    cdef Likelihood likelihood = Likelihood(corpus, len(scored))
    cdef int32_t other
    with nogil:
        for other in range(corpus.n_posts):
            likelihood.insert(other, topic_of[other])
        likelihood.load(post, topic_of[post])
        likelihood.score(&scored[0], scored.shape[0])
    likelihood.topic_words.check_memory()
    return np.array([likelihood.log_score(index) for index in range(len(scored))])
