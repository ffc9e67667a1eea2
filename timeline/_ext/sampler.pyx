"""Gibbs sampling of the multi-level Dirichlet process (Li & Cardie 2014, Sec. 4.3).

docs/people-model.md has the equations; comments give their symbols.
"""

cimport cython
from libc.math cimport log, pow
from libc.stdint cimport int32_t
from numpy.random cimport bitgen_t

from timeline._ext.corpus cimport Corpus
from timeline._ext.counts cimport Counts, Row, look_up, second_home
from timeline._ext.draws cimport choose, open_generator, uniform
from timeline._ext.likelihood cimport Likelihood
from timeline._ext.proposal cimport NEIGHBOURS, Proposal

import numpy as np

from timeline._ext.corpus import whole_numbers


cdef extern from "numpy/random/distributions.h" nogil:
    double random_standard_gamma(bitgen_t* random, double shape)
    double random_beta(bitgen_t* random, double a, double b)


cdef enum:
    BACKGROUND, NEWS, HABIT, EVENT  # 2x + y

cdef enum:
    ALPHA, GAMMA, MU, KAPPA

cdef enum:
    MOST_SLOTS = 64

cdef double PRIOR_SHAPE = 1.0, PRIOR_RATE = 0.1  # of each concentration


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


cdef struct Evidence:
    double concentration
    double shape  # and rate, of the gamma distribution from which its next value is drawn
    double rate


cdef object _TOPIC = np.dtype(
    [("weight", "f8")]
    + [(name, "i4") for name in ("posts", "user_posts", "user_draws", "events", "first_table", "candidate")]
)
cdef object _TABLE = np.dtype([("size", "i4"), ("next", "i4"), ("visit", "i4")])


@cython.final
cdef class Sampler:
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

    cdef Corpus corpus
    cdef Likelihood likelihood
    cdef Proposal proposal
    cdef object bit_generator
    cdef bitgen_t* random
    cdef int32_t n_free_posts, slots, visit, free_table, user_draws, events
    cdef int32_t n_topics
    cdef bint fixed_concentrations, recording
    cdef double remainder
    cdef double[4] eta, concentration
    cdef int32_t[4] user_types
    cdef int32_t[::1] topic_of, type_of, table_of
    cdef Topic[::1] topic
    cdef Table[::1] table
    cdef int32_t[::1] live, live_place  # Topic numbers: the live ones, then the free ones.
    cdef Counts week_topics  # Key 2k counts a week's posts in topic k, key 2k + 1 its news posts.
    cdef int32_t[::1] week_news, candidates, hits, seated, upper_tables
    cdef double[::1] cumulative
    cdef float[:, ::1] type_sums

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
        self.corpus, self.n_free_posts, self.fixed_concentrations = corpus, n - n_fixed, fixed_concentrations
        self.bit_generator = np.random.SFC64(seed)
        self.random = open_generator(self.bit_generator)
        self.likelihood = Likelihood(corpus, n + 1)
        self.week_topics, self.week_news = Counts(corpus.n_weeks), np.zeros(corpus.n_weeks, dtype=np.int32)
        self.topic = np.zeros(n + 1, dtype=_TOPIC)
        self.table_of, self.seated, self.upper_tables, self.candidates, self.hits = np.zeros((5, n + 2), np.int32)
        self.cumulative, self.type_sums = np.zeros(n + 1), np.zeros((n, 4), dtype=np.float32)
        tables = np.zeros(n + 2, dtype=_TABLE)
        tables["next"] = np.arange(1, n + 3)
        self.table, self.free_table = tables, 1
        self.live, self.live_place = np.arange(n + 1, dtype=np.int32), np.arange(n + 1, dtype=np.int32)
        self._start(whole_numbers(topics, "topics", n, -1), whole_numbers(types, "types", 4, -1))
        if slots and n > 1:
            self.slots, self.proposal = slots, Proposal(corpus)

    cdef _start(self, topics, types):
        """Seat each user-week's event posts of one topic at one table, and weigh all topics alike."""
        if not len(topics) == len(types) == self.corpus.n_posts or np.any((topics < 0) != (types < 0)):
            raise ValueError("every post must have a topic and a type, or -1 for both")
        if not np.isin(types[self.n_free_posts:], (BACKGROUND, NEWS)).all():
            raise ValueError("the fixed posts must have public types")
        seated = topics >= 0
        topics[seated] = np.unique(topics[seated], return_inverse=True)[1]
        self.topic_of, self.type_of, self.n_topics = topics, types, topics.max() + 1
        cdef int32_t group, post, topic
        with nogil:
            for group in range(self.corpus.n_user_weeks):
                for post in range(self.corpus.user_week_start[group], self.corpus.user_week_start[group + 1]):
                    topic = self.topic_of[post]
                    if topic < 0:
                        continue
                    self.topic[topic].weight = 1.0 / self.n_topics
                    self.topic[topic].posts += 1
                    self.likelihood.insert(post, topic)
                    self._count_in_week(post, topic, self.type_of[post], 1)
                    if self.type_of[post] == EVENT:
                        self.table_of[post] = self.topic[topic].first_table or self._open_table(topic)
                        self.table[self.table_of[post]].size += 1
                self._leave_user_week(group)
            self._resample_weights(False)
        if not seated.all():
            self.sweep()

    def sweep(self, bint record=False):
        """Update every post once, then the weights. `record` adds this sweep to `type_scores`."""
        with self.bit_generator.lock:
            self.recording = record
            with nogil:
                self._sweep()
            self.likelihood.topic_words.check_memory()
            self.week_topics.check_memory()

    @property
    def topics(self):
        return np.array(self.topic_of)

    @property
    def types(self):
        return np.array(self.type_of)

    @property
    def type_scores(self):
        """Each post's chance of each type given its topic, summed over the recorded sweeps."""
        return np.array(self.type_sums)

    @property
    def concentrations(self):
        return tuple(self.concentration)

    @property
    def log_likelihood(self):
        return self.likelihood.total

    # A user's counts live in `topic` only while their posts are updated: nothing is users by topics.

    cdef void _sweep(self) noexcept nogil:
        cdef int32_t group, post, first, user = -1
        for group in range(self.corpus.n_user_weeks):
            first = self.corpus.user_week_start[group]
            if first >= self.n_free_posts:
                break
            if self.corpus.user[first] != user:
                user = self.corpus.user[first]
                self._enter_user(user)
            self._enter_user_week(group)
            for post in range(first, self.corpus.user_week_start[group + 1]):
                self._update(post)
            self._leave_user_week(group)
            if self.corpus.user_week_start[group + 1] == self.corpus.user_start[user + 1]:
                self._leave_user(user)
        self._resample_weights(not self.fixed_concentrations)

    cdef inline void _begin_walk(self) noexcept nogil:
        self.visit = self.visit % 2000000000 + 1

    cdef inline bint _heads_table(self, int32_t post) noexcept nogil:
        """Whether this walk meets the table of an event post for the first time."""
        cdef Table* table = &self.table[self.table_of[post]]
        if self.type_of[post] != EVENT or table.visit == self.visit:
            return False
        table.visit = self.visit
        return True

    cdef void _enter_user(self, int32_t user) noexcept nogil:
        cdef int32_t post, kind
        cdef bint draws
        self._begin_walk()
        self.user_draws = 0
        for kind in range(4):
            self.user_types[kind] = 0
        for post in range(self.corpus.user_start[user], self.corpus.user_start[user + 1]):
            if self.topic_of[post] >= 0:
                draws = self.type_of[post] == HABIT or self._heads_table(post)
                self.user_types[self.type_of[post]] += 1
                self.topic[self.topic_of[post]].user_posts += 1
                self.topic[self.topic_of[post]].user_draws += draws
                self.user_draws += draws

    cdef void _leave_user(self, int32_t user) noexcept nogil:
        cdef int32_t post
        for post in range(self.corpus.user_start[user], self.corpus.user_start[user + 1]):
            self.topic[self.topic_of[post]].user_posts = self.topic[self.topic_of[post]].user_draws = 0

    cdef void _enter_user_week(self, int32_t group) noexcept nogil:
        cdef int32_t post
        cdef Topic* topic
        self._begin_walk()
        self.events = 0
        for post in range(self.corpus.user_week_start[group], self.corpus.user_week_start[group + 1]):
            if self.type_of[post] == EVENT:
                topic = &self.topic[self.topic_of[post]]
                topic.events += 1
                self.events += 1
                if self._heads_table(post):
                    self.table[self.table_of[post]].next = topic.first_table
                    topic.first_table = self.table_of[post]

    cdef void _leave_user_week(self, int32_t group) noexcept nogil:
        cdef int32_t post
        for post in range(self.corpus.user_week_start[group], self.corpus.user_week_start[group + 1]):
            if self.type_of[post] == EVENT:
                self.topic[self.topic_of[post]].events = self.topic[self.topic_of[post]].first_table = 0

    # One post.

    cdef void _update(self, int32_t post) noexcept nogil:
        cdef int32_t home = self.topic_of[post], old_type = self.type_of[post], week = self.corpus.week[post]
        if home >= 0:
            self._unseat(post)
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
        cdef double[4] lines, running
        lines[BACKGROUND] = prior[BACKGROUND] * state.weight
        lines[NEWS] = per_news * (_others_in_week(week_row, topic, 1, news_home) + gamma * state.weight)
        lines[HABIT] = prior[HABIT] * personal
        lines[EVENT] = per_event * (state.events + kappa * personal)
        total = 0
        for kind in range(4):
            total += lines[kind]
            running[kind] = total
        if self.recording and total > 0:
            for kind in range(4):
                self.type_sums[post, kind] += lines[kind] / total
        kind = choose(self.random, running, 4)

        if topic != home:
            self.likelihood.move(topic, index, home_index)
        if topic != home or (kind == NEWS) != (old_type == NEWS):
            if home >= 0:
                self._count_in_week(post, home, old_type, -1)
            self._count_in_week(post, topic, kind, 1)
        self._seat(post, topic, kind, kappa * personal)

    cdef inline int32_t _find_candidates(self, int32_t post, int32_t* n_near) noexcept nogil:
        """List the new topic, the near set S and then the slots' other topics, with the `hits` of each."""
        cdef int32_t[MOST_SLOTS] drawn
        cdef int32_t index, found = 1, n_drawn = self.slots, home = self.topic_of[post]
        self.proposal.load(post, self.likelihood)
        self.proposal.draw(self.random, drawn, self.slots)
        self.candidates[0] = self.live[self.n_topics]
        if self.proposal.neighbours[post, 0] >= 0:
            for index in range(NEIGHBOURS):
                found = self._add_candidate(self.topic_of[self.proposal.neighbours[post, index]], found)
        n_near[0] = found
        if self.topic[home].posts and not self.topic[home].candidate:
            drawn[0] = post
        for index in range(n_drawn):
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

    cdef inline void _count_in_week(self, int32_t post, int32_t topic, int32_t kind, int32_t change) noexcept nogil:
        cdef int32_t week = self.corpus.week[post]
        self.week_topics.add(week, 2 * topic, change)
        if kind == NEWS:
            self.week_topics.add(week, 2 * topic + 1, change)
            self.week_news[week] += change

    cdef inline void _unseat(self, int32_t post) noexcept nogil:
        """Take a post out of all counts but those of words and weeks. An emptied topic becomes the new one."""
        cdef int32_t topic = self.topic_of[post], kind = self.type_of[post], table = self.table_of[post], last
        cdef Topic* state = &self.topic[topic]
        cdef bint draws = kind == HABIT
        cdef int32_t* link = &state.first_table
        if kind == EVENT:
            state.events -= 1
            self.events -= 1
            self.table[table].size -= 1
            if self.table[table].size == 0:
                while link[0] != table:
                    link = &self.table[link[0]].next
                link[0], self.table[table].next, self.free_table = self.table[table].next, self.free_table, table
                draws = True
        self.user_types[kind] -= 1
        self.user_draws -= draws
        state.user_draws -= draws
        state.user_posts -= 1
        state.posts -= 1
        if state.posts == 0:
            self.remainder += state.weight
            self.n_topics -= 1
            last = self.live[self.n_topics]
            self.live[self.live_place[topic]], self.live_place[last] = last, self.live_place[topic]
            self.live[self.n_topics], self.live_place[topic] = topic, self.n_topics

    cdef inline void _seat(self, int32_t post, int32_t topic, int32_t kind, double new_table) noexcept nogil:
        cdef Topic* state = &self.topic[topic]
        cdef bint draws = kind == HABIT
        cdef int32_t table = state.first_table
        cdef double point
        if kind == EVENT:
            point = uniform(self.random) * (state.events + new_table)
            while table and point >= self.table[table].size:
                point -= self.table[table].size
                table = self.table[table].next
            if not table:
                table, draws = self._open_table(topic), True
            self.table_of[post] = table
            self.table[table].size += 1
            state.events += 1
            self.events += 1
        if state.posts == 0:
            self.remainder *= pow(1 - uniform(self.random), 1 / self.concentration[ALPHA])  # 1 - Beta(1, alpha)
            state.weight -= self.remainder
            self.n_topics += 1
        self.topic_of[post], self.type_of[post] = topic, kind
        self.user_types[kind] += 1
        self.user_draws += draws
        state.user_draws += draws
        state.user_posts += 1
        state.posts += 1

    cdef inline int32_t _open_table(self, int32_t topic) noexcept nogil:
        cdef int32_t table = self.free_table
        self.free_table = self.table[table].next
        self.table[table].next, self.topic[topic].first_table = self.topic[topic].first_table, table
        return table

    # After each sweep.

    cdef void _resample_weights(self, bint with_concentrations) noexcept nogil:
        """Draw the weeks' and users' tables, then the concentrations, then r from the tables M_k."""
        cdef Evidence[4] evidence
        cdef int32_t level, group, place, post, size, index, topic
        for level in range(4):
            evidence[level] = Evidence(self.concentration[level], PRIOR_SHAPE, PRIOR_RATE)
        self._begin_walk()
        for group in range(self.corpus.n_weeks):
            for place in range(self.corpus.week_start[group], self.corpus.week_start[group + 1]):
                post = self.corpus.posts_by_week[place]
                if self.type_of[post] == NEWS:
                    self._seat_above(self.topic_of[post], &evidence[GAMMA])
            for place in range(self.corpus.week_start[group], self.corpus.week_start[group + 1]):
                self.seated[max(self.topic_of[self.corpus.posts_by_week[place]], 0)] = 0
            _observe(self.random, &evidence[GAMMA], self.week_news[group])
        for group in range(self.corpus.n_users):
            size = 0
            for post in range(self.corpus.user_start[group], self.corpus.user_start[group + 1]):
                self.upper_tables[max(self.topic_of[post], 0)] += self.type_of[post] == BACKGROUND
                if self.type_of[post] == HABIT or self._heads_table(post):
                    self._seat_above(self.topic_of[post], &evidence[MU])
                    evidence[KAPPA].shape += self.type_of[post] == EVENT
                    size += 1
            for post in range(self.corpus.user_start[group], self.corpus.user_start[group + 1]):
                self.seated[max(self.topic_of[post], 0)] = 0
            _observe(self.random, &evidence[MU], size)

        if with_concentrations:
            for group in range(self.corpus.n_user_weeks):
                size = 0
                for post in range(self.corpus.user_week_start[group], self.corpus.user_week_start[group + 1]):
                    size += self.type_of[post] == EVENT
                _observe(self.random, &evidence[KAPPA], size)
            size = 0
            for index in range(self.n_topics):
                size += self.upper_tables[self.live[index]]
            evidence[ALPHA].shape += self.n_topics
            _observe(self.random, &evidence[ALPHA], size)
            for level in range(4):
                self.concentration[level] = (
                    random_standard_gamma(self.random, evidence[level].shape) / evidence[level].rate
                )

        cdef double total = max(random_standard_gamma(self.random, self.concentration[ALPHA]), 1e-300)
        self.remainder = total
        for index in range(self.n_topics):
            topic = self.live[index]
            self.topic[topic].weight = random_standard_gamma(self.random, self.upper_tables[topic])
            self.upper_tables[topic] = 0
            total += self.topic[topic].weight
        self.remainder /= total
        for index in range(self.n_topics):
            self.topic[self.live[index]].weight /= total

    cdef inline void _seat_above(self, int32_t topic, Evidence* evidence) noexcept nogil:
        """One customer of a Chinese restaurant: over a group's customers, this draws CRT(n, theta r_k)."""
        cdef double mass = evidence.concentration * self.topic[topic].weight
        cdef bint opens = uniform(self.random) * (mass + self.seated[topic]) <= mass
        self.seated[topic] += 1
        self.upper_tables[topic] += opens
        evidence.shape += opens


cdef inline void _observe(bitgen_t* random, Evidence* evidence, int32_t size) noexcept nogil:
    """Add one group's auxiliary variables (Teh et al. 2006, Appendix A)."""
    if size:
        evidence.rate -= log(random_beta(random, evidence.concentration + 1, size))
        evidence.shape -= uniform(random) * (size + evidence.concentration) < size


cdef inline int32_t _others_in_week(const Row* week, int32_t topic, bint news, int32_t home) noexcept nogil:
    return look_up(week, 2 * topic + news, second_home(2 * topic + news)) - (topic == home)
