"""The other posts whose topics the candidate update scores: a fixed near set, and random slots.

A slot picks a source (one of the post's words, its user, its week or the corpus), and then
another post of that source. Every source is a stretch of one array, the pool.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

import numpy as np

cdef enum:
    ADJACENT = 4  # The user's posts on each side that are neighbours whatever their words.
    AT_ONCE = 8  # Draws that share one vectorised pass over the sources.

cdef float WORDS_CHANCE = 0.6, USER_CHANCE = 0.15, WEEK_CHANCE = 0.15, CORPUS_CHANCE = 0.1
cdef object _SOURCE = np.dtype([("start", "i4"), ("others", "i4"), ("own", "i4"), ("repeats", "i4")])


cdef _inverse(order):
    places = np.empty(len(order), dtype=np.int32)
    places[order] = np.arange(len(order))
    return places


@cython.final
cdef class Proposal:
    def __cinit__(self, Corpus corpus not None):
        self.corpus = corpus
        word, repeats, start = np.asarray(corpus.word), np.asarray(corpus.repeats), np.asarray(corpus.post_start)
        posts = np.arange(corpus.n_posts, dtype=np.int32)
        post_of = np.repeat(posts, np.diff(start))
        by_word = np.sort(word.astype(np.int64) << 32 | np.arange(len(word))) & 0xFFFFFFFF
        frequency = np.bincount(word)
        self.pool = np.concatenate([posts, corpus.posts_by_week, post_of[by_word]])
        self.week_place = corpus.n_posts + _inverse(np.asarray(corpus.posts_by_week))
        self.word_start = (2 * corpus.n_posts + np.concatenate([[0], np.cumsum(frequency)])).astype(np.int32)
        first = np.diff(post_of.astype(np.int64) << 32 | word, prepend=-1) != 0
        self.token_place = 2 * corpus.n_posts + _inverse(by_word)

        # A word's chance goes with 1 / sqrt(its occurrences elsewhere), and is held by its first token.
        elsewhere = frequency[word] - repeats
        chance = (first & (elsewhere > 0)) / np.sqrt(np.maximum(elsewhere, 1))
        post_total = np.maximum(np.bincount(post_of, chance), 1e-30)
        self.token_chance = (WORDS_CHANCE * chance / post_total[post_of]).astype(np.float32)
        self.sources = np.zeros(corpus.longest + 3, dtype=_SOURCE)
        self.reach = np.zeros(corpus.longest + 3, dtype=np.float32)
        self.neighbours = np.full((corpus.n_posts, NEIGHBOURS), -1, dtype=np.int32)
        with nogil:
            self._find_neighbours(self.pool)

    cdef void _find_neighbours(self, const int32_t[::1] pool) noexcept nogil:
        """List the user's adjacent posts, then their last and next with each word, from the rarest up.

        Spare places repeat the first neighbour, so that the sampler's loop over them has one length.
        """
        cdef int32_t post, other, user, token, word, found, most, side, place
        for post in range(self.corpus.n_posts):
            user, found = self.corpus.user[post], 0
            for other in range(max(post - ADJACENT, 0), min(post + ADJACENT + 1, self.corpus.n_posts)):
                if other != post and self.corpus.user[other] == user:
                    self.neighbours[post, found] = other
                    found += 1
            most = found + NEIGHBOURS - 2 * ADJACENT
            for token in range(self.corpus.post_start[post], self.corpus.post_start[post + 1]):
                if self.token_chance[token] == 0:
                    continue
                word = self.corpus.word[token]
                for side in range(2):
                    place = self.token_place[token] + (self.corpus.repeats[token] if side else -1)
                    if found < most and self.word_start[word] <= place < self.word_start[word + 1]:
                        if self.corpus.user[pool[place]] == user:
                            self.neighbours[post, found] = pool[place]
                            found += 1
            for place in range(found, NEIGHBOURS):
                self.neighbours[post, place] = self.neighbours[post, 0]

    cdef inline double _add_source(self, Source source, float chance) noexcept nogil:
        """Return the chance, out of `total`, of drawing any one of the source's other posts."""
        cdef double before = self.total
        cdef float reach = <float>before + (chance if source.others else 0)
        self.sources[self.n_sources], self.reach[self.n_sources] = source, reach
        self.n_sources += 1
        self.total = reach
        return (reach - before) / max(source.others, 1)

    cdef void load(self, int32_t post, Likelihood likelihood) noexcept nogil:
        """List the post's sources, and weigh its tokens so that `likelihood.overlap` is their part of q(k)."""
        cdef int32_t first = self.corpus.post_start[post], token, word, repeats, start, group
        self.n_sources, self.total = 0, 0
        for token in range(first, self.corpus.post_start[post + 1]):
            word, repeats = self.corpus.word[token], self.corpus.repeats[token]
            start = self.word_start[word]
            likelihood.tokens[token - first].weight = self._add_source(
                Source(start, self.word_start[word + 1] - start - repeats, self.token_place[token], repeats),
                self.token_chance[token],
            )
        group = self.corpus.user[post]
        start = self.corpus.user_start[group]
        self.per_user_post = self._add_source(
            Source(start, self.corpus.user_start[group + 1] - start - 1, post, 1), USER_CHANCE
        )
        group = self.corpus.week[post]
        start = self.corpus.week_start[group]
        self.per_week_post = self._add_source(
            Source(self.corpus.n_posts + start, self.corpus.week_start[group + 1] - start - 1, self.week_place[post], 1),
            WEEK_CHANCE,
        )
        self.per_post = self._add_source(Source(0, self.corpus.n_posts - 1, post, 1), CORPUS_CHANCE)

    cdef void draw(self, bitgen_t* random, int32_t* posts, int32_t n_draws) noexcept nogil:
        """Draw other posts from the loaded sources. The corpus must have at least two posts."""
        cdef int32_t batch, draw, index, place, n_now
        cdef uint64_t[AT_ONCE] bits
        cdef float[AT_ONCE] points
        cdef int32_t[AT_ONCE] chosen
        cdef float reach
        cdef const Source* source
        for batch in range((n_draws + AT_ONCE - 1) // AT_ONCE):
            n_now = min(n_draws - batch * AT_ONCE, AT_ONCE)
            for draw in range(AT_ONCE):
                bits[draw] = random.next_uint64(random.state) if draw < n_now else 0
                points[draw], chosen[draw] = <float>(<uint32_t>(bits[draw] >> 32) * (self.total / 4294967296.0)), 0
            for index in range(self.n_sources - 1):
                reach = self.reach[index]
                for draw in range(AT_ONCE):
                    chosen[draw] += reach <= points[draw]
            for draw in range(n_now):
                source = &self.sources[chosen[draw]]
                place = source.start + <int32_t>((bits[draw] & 0xFFFFFFFFULL) * source.others >> 32)
                posts[batch * AT_ONCE + draw] = self.pool[place + (place >= source.own) * source.repeats]
