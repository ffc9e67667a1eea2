"""The counts of the Chinese restaurant franchise, and moving a post in and out of them.

A user's counts are in `topic` only while their posts are updated, so nothing is users by topics.
"""

from libc.math cimport pow

from timeline._ext.chain cimport HABIT, NEWS, uniform

import numpy as np

cdef object _TOPIC = np.dtype(
    [("weight", "f8")]
    + [(name, "i4") for name in ("posts", "user_posts", "user_draws", "events", "first_table", "candidate")]
)
cdef object _TABLE = np.dtype([("size", "i4"), ("next", "i4"), ("visit", "i4")])


cdef class Seating(Chain):
    cdef int start(self, topics, types) except -1:
        """Seat each user-week's event posts of one topic at one table, and weigh all topics alike."""
        n, n_weeks = self.corpus.n_posts, self.corpus.n_weeks
        self.week_topics, self.week_news = Counts(n_weeks), np.zeros(n_weeks, dtype=np.int32)
        self.topic, self.table_of = np.zeros(n + 1, dtype=_TOPIC), np.zeros(n, dtype=np.int32)
        tables = np.zeros(n + 2, dtype=_TABLE)
        tables["next"] = np.arange(1, n + 3)
        self.table, self.free_table = tables, 1
        self.live, self.live_place = np.arange(n + 1, dtype=np.int32), np.arange(n + 1, dtype=np.int32)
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
                    self.count_in_week(post, topic, self.type_of[post], 1)
                    if self.type_of[post] == EVENT:
                        self.table_of[post] = self.topic[topic].first_table or self._open_table(topic)
                        self.table[self.table_of[post]].size += 1
                self.leave_user_week(group)
        return 0

    cdef void enter_user(self, int32_t user) noexcept nogil:
        cdef int32_t post, kind
        cdef bint draws
        self.begin_walk()
        self.user_draws = 0
        for kind in range(4):
            self.user_types[kind] = 0
        for post in range(self.corpus.user_start[user], self.corpus.user_start[user + 1]):
            if self.topic_of[post] >= 0:
                draws = self.type_of[post] == HABIT or self.heads_table(post)
                self.user_types[self.type_of[post]] += 1
                self.topic[self.topic_of[post]].user_posts += 1
                self.topic[self.topic_of[post]].user_draws += draws
                self.user_draws += draws

    cdef void leave_user(self, int32_t user) noexcept nogil:
        cdef int32_t post
        for post in range(self.corpus.user_start[user], self.corpus.user_start[user + 1]):
            self.topic[self.topic_of[post]].user_posts = self.topic[self.topic_of[post]].user_draws = 0

    cdef void enter_user_week(self, int32_t group) noexcept nogil:
        cdef int32_t post
        cdef Topic* topic
        self.begin_walk()
        self.events = 0
        for post in range(self.corpus.user_week_start[group], self.corpus.user_week_start[group + 1]):
            if self.type_of[post] == EVENT:
                topic = &self.topic[self.topic_of[post]]
                topic.events += 1
                self.events += 1
                if self.heads_table(post):
                    self.table[self.table_of[post]].next = topic.first_table
                    topic.first_table = self.table_of[post]

    cdef void leave_user_week(self, int32_t group) noexcept nogil:
        cdef int32_t post
        for post in range(self.corpus.user_week_start[group], self.corpus.user_week_start[group + 1]):
            if self.type_of[post] == EVENT:
                self.topic[self.topic_of[post]].events = self.topic[self.topic_of[post]].first_table = 0

    cdef void count_in_week(self, int32_t post, int32_t topic, int32_t kind, int32_t change) noexcept nogil:
        cdef int32_t week = self.corpus.week[post]
        self.week_topics.add(week, 2 * topic, change)
        if kind == NEWS:
            self.week_topics.add(week, 2 * topic + 1, change)
            self.week_news[week] += change

    cdef void unseat(self, int32_t post) noexcept nogil:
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

    cdef void seat(self, int32_t post, int32_t topic, int32_t kind, double new_table) noexcept nogil:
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

    cdef int32_t _open_table(self, int32_t topic) noexcept nogil:
        cdef int32_t table = self.free_table
        self.free_table = self.table[table].next
        self.table[table].next, self.topic[topic].first_table = self.topic[topic].first_table, table
        return table
