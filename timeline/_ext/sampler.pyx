"""Gibbs sampling of the multi-level Dirichlet process (Li & Cardie 2014, Sec. 4.3).

docs/people-model.md has the equations; comments give their symbols.
"""

cimport cython
from libc.stdint cimport int32_t

from timeline._ext.chain cimport BACKGROUND, EVENT, HABIT, NEWS, choose
from timeline._ext.corpus cimport Corpus
from timeline._ext.counts cimport Row, look_up, second_home
from timeline._ext.hierarchy cimport Hierarchy
from timeline._ext.proposal cimport NEIGHBOURS, Proposal
from timeline._ext.seating cimport GAMMA, KAPPA, MU, Seating, Topic

import numpy as np

from timeline._ext.corpus import whole_numbers

cdef enum:
    MOST_SLOTS = 64


@cython.final
cdef class Sampler(Seating):
    """One Markov chain over the posts' types, topics and tables.

    Parameters
    ----------
    corpus : Corpus
    seed : int or numpy.random.SeedSequence
    topics, types : vectors of int
        The start. Posts with -1 for both are added one by one.
    n_fixed : int
        So many posts at the end, whole users with public types, keep their start: they are extra counts.
    eta : four floats
        The types' prior. A zero switches its type off.
    concentrations : four floats
        alpha, gamma, mu and kappa, which are sampled unless `fixed_concentrations`.
    slots : int
        J of the candidate update, or 0 to score all topics.
    """

    cdef Proposal proposal
    cdef Hierarchy hierarchy
    cdef int32_t n_free_posts, slots
    cdef bint fixed_concentrations
    cdef double[4] eta
    cdef int32_t[::1] candidates, hits
    cdef double[::1] cumulative

    def __cinit__(
        self, Corpus corpus not None, seed, topics, types, *, Py_ssize_t n_fixed=0,
        eta=(20, 20, 20, 20), concentrations=(1, 1, 1, 1), bint fixed_concentrations=False, int slots=8,
    ):
        cdef int32_t n = corpus.n_posts
        self.eta, self.concentration = eta, concentrations
        if not (all([0 <= x < 1e9 for x in self.eta]) and sum(self.eta) > 0):
            raise ValueError("eta must be four numbers that are not negative, and not all zero")
        if not all([1e-9 < x < 1e9 for x in self.concentration]) or not 0 <= slots <= MOST_SLOTS:
            raise ValueError(f"concentrations must be positive, and slots between 0 and {MOST_SLOTS}")
        if not 0 <= n_fixed < n or n_fixed and corpus.user[n - n_fixed] == corpus.user[n - n_fixed - 1]:
            raise ValueError("the fixed posts must be whole users, and not all of them")
        topics, types = whole_numbers(topics, "topics", n, -1), whole_numbers(types, "types", 4, -1)
        if not len(topics) == len(types) == n or np.any((topics < 0) != (types < 0)):
            raise ValueError("every post must have a topic and a type, or -1 for both")
        if not np.isin(types[n - n_fixed:], (BACKGROUND, NEWS)).all():
            raise ValueError("the fixed posts must have public types")

        self.n_free_posts, self.fixed_concentrations = n - n_fixed, fixed_concentrations
        self.candidates, self.hits = np.zeros((2, n + 2), dtype=np.int32)
        self.cumulative, self.hierarchy = np.zeros(n + 1), Hierarchy(n + 1)
        self.open(corpus, seed, n + 1)
        self.start(topics, types)
        self.hierarchy.resample(self, False)
        if topics.min() < 0:
            self.sweep()
        if slots and n > 1:
            self.slots, self.proposal = slots, Proposal(corpus)

    cdef int _sweep(self) except -1:
        with nogil:
            self._update_posts()
            self.hierarchy.resample(self, not self.fixed_concentrations)
        return self.week_topics.check_memory()

    cdef void _update_posts(self) noexcept nogil:
        cdef int32_t group, post, first, user = -1
        for group in range(self.corpus.n_user_weeks):
            first = self.corpus.user_week_start[group]
            if first >= self.n_free_posts:
                break
            if self.corpus.user[first] != user:
                user = self.corpus.user[first]
                self.enter_user(user)
            self.enter_user_week(group)
            for post in range(first, self.corpus.user_week_start[group + 1]):
                self._update(post)
            self.leave_user_week(group)
            if self.corpus.user_week_start[group + 1] == self.corpus.user_start[user + 1]:
                self.leave_user(user)

    cdef void _update(self, int32_t post) noexcept nogil:
        cdef int32_t home = self.topic_of[post], old_type = self.type_of[post], week = self.corpus.week[post]
        if home >= 0:
            self.unseat(post)
        self.topic[self.live[self.n_topics]].weight = self.remainder
        self.likelihood.load(post, home)

        cdef int32_t n_near = self.n_topics + 1, n_candidates = n_near, index, topic, kind
        cdef int32_t* candidates = &self.live[0]
        cdef int32_t home_index = self.live_place[max(home, 0)]
        if self.slots:
            candidates = &self.candidates[0]
            n_candidates = self._find_candidates(post, &n_near)
            home_index = self.topic[home].candidate
        self.likelihood.score(candidates, n_candidates)

        cdef double[4] prior  # a_xy
        for kind in range(4):
            prior[kind] = self.user_types[kind] + self.eta[kind] if self.eta[kind] else 0
        cdef double gamma = self.concentration[GAMMA], mu = self.concentration[MU]
        cdef double kappa = self.concentration[KAPPA]
        cdef double per_event = prior[EVENT] / (self.events + kappa)  # D
        cdef double per_draw = (prior[HABIT] + kappa * per_event) / (self.user_draws + mu)  # C
        cdef double per_news = prior[NEWS] / (self.week_news[week] - (old_type == NEWS) + gamma)  # B
        cdef double per_weight = prior[BACKGROUND] + gamma * per_news + mu * per_draw  # A
        cdef const Row* week_row = &self.week_topics.rows[week]
        cdef int32_t news_home = home if old_type == NEWS else -1
        cdef Topic* state
        cdef double total = 0, weight
        for index in range(n_candidates):
            topic = candidates[index]
            state = &self.topic[topic]
            state.candidate = 0
            weight = self.likelihood.scaled[index] * (
                per_weight * state.weight
                + per_news * _others_in_week(week_row, topic, 1, news_home)
                + per_draw * state.user_draws
                + per_event * state.events
            )
            if index >= n_near:
                weight *= self.hits[index] * self.proposal.total / (self.slots * (
                    self.likelihood.overlap[index]
                    + self.proposal.per_user_post * state.user_posts
                    + self.proposal.per_week_post * _others_in_week(week_row, topic, 0, home)
                    + self.proposal.per_post * state.posts
                ))
            total += weight
            self.cumulative[index] = total
        index = choose(self.random, &self.cumulative[0], n_candidates)
        topic = candidates[index]
        state = &self.topic[topic]

        cdef double personal = (state.user_draws + mu * state.weight) / (self.user_draws + mu)  # b_ik
        cdef double[4] lines
        lines[BACKGROUND] = prior[BACKGROUND] * state.weight
        lines[NEWS] = per_news * (_others_in_week(week_row, topic, 1, news_home) + gamma * state.weight)
        lines[HABIT] = prior[HABIT] * personal
        lines[EVENT] = per_event * (state.events + kappa * personal)
        kind = self.draw_type(post, lines)

        if topic != home:
            self.likelihood.move(topic, index, home_index)
        if topic != home or (kind == NEWS) != (old_type == NEWS):
            if home >= 0:
                self.count_in_week(post, home, old_type, -1)
            self.count_in_week(post, topic, kind, 1)
        self.seat(post, topic, kind, kappa * personal)

    cdef inline int32_t _find_candidates(self, int32_t post, int32_t* n_near) noexcept nogil:
        """List the new topic, the near set S and then the slots' other topics, with the `hits` of each."""
        cdef int32_t[MOST_SLOTS] drawn
        cdef int32_t index, found = 1, home = self.topic_of[post]
        self.proposal.load(post, self.likelihood)
        self.proposal.draw(self.random, drawn, self.slots)
        self.candidates[0] = self.live[self.n_topics]
        if self.proposal.neighbours[post, 0] >= 0:
            for index in range(NEIGHBOURS):
                found = self._add_candidate(self.topic_of[self.proposal.neighbours[post, index]], found)
        n_near[0] = found
        if self.topic[home].posts and not self.topic[home].candidate:
            drawn[0] = post
        for index in range(self.slots):
            found = self._add_candidate(self.topic_of[drawn[index]], found)
        return found

    cdef inline int32_t _add_candidate(self, int32_t topic, int32_t found) noexcept nogil:
        cdef int32_t place = self.topic[topic].candidate
        cdef bint unseen = place == 0
        place += found * unseen
        self.topic[topic].candidate = place
        self.candidates[found], self.hits[found] = topic, 0
        self.hits[place] += 1
        return found + unseen


cdef inline int32_t _others_in_week(const Row* week, int32_t topic, bint news, int32_t home) noexcept nogil:
    return look_up(week, 2 * topic + news, second_home(2 * topic + news)) - (topic == home)
