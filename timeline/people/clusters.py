"""From a fitted shard to each person's `Life`: their posts, in merged and ranked clusters (Sec. 5)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.people.celebrities import find_news_about, has_same_shape, keeps_balance
from timeline.people.life import EVENT, NEWS, Life
from timeline.people.merging import (
    Labels,
    bursts,
    merge_by_balance,
    merge_by_cosine,
    numbered,
    relabel,
    split_at_pauses,
)
from timeline.people.settings import METHODS, PRESETS, Settings
from timeline.people.shards import Shard, weeks_of
from timeline.text.terms import Terms
from timeline.text.tokens import tokenize


def word_counts(terms: Terms) -> csr_array:
    """Counts over only the words that these posts use."""
    counts = terms.counts()
    used, column = np.unique(counts.indices, return_inverse=True)
    return csr_array((counts.data, column, counts.indptr), shape=(len(terms), max(len(used), 1)))


class Lives:
    """The people of one shard, by their place in `shard.feeds.users`."""

    def __init__(self, shard: Shard, settings: Settings, names: Mapping[str, str]) -> None:
        self.shard, self.settings = shard, settings
        self.preset, method = PRESETS[settings.preset], METHODS[settings.method]
        alone = len(shard.feeds.users) == 1 and not shard.has_public_topics
        # With nobody else in the corpus, the week's topics are the person's.
        self.event_types = [NEWS, EVENT] if alone and EVENT in method.types else [method.types[-1]]
        self.splits_clusters = self.preset.rank_by_burst and method.knows_time and settings.merge == "cosine"
        self.news_about = {} if NEWS in self.event_types else find_news_about(shard, names)

    def __getitem__(self, person: int) -> Life:
        shard, feeds = self.shard, self.shard.feeds
        feed = np.arange(feeds.offsets[person], feeds.offsets[person + 1])
        news = self._news_topics(person, feed)
        items = np.concatenate([feed, *news.values()])
        rows, first = np.unique(feeds.row[items], return_index=True)
        items, in_feed = items[first], first < len(feed)
        assignment, posts, terms = (
            shard.assignment.take(items),
            feeds.posts.take(rows),
            shard.terms.take(rows),
        )
        topic, counts = assignment.topic, word_counts(terms)

        labels = numbered(np.where(np.isin(assignment.type, self.event_types) & in_feed, topic, -1))
        if self.splits_clusters:
            labels = split_at_pauses(shard.days[rows].astype(np.int64), labels)
        for news_topic in news:
            members = (topic == news_topic) & (labels < 0)
            if members.any() and (
                not self.preset.all_celebrity_rules or keeps_balance(counts, labels, members)
            ):
                labels[members] = labels.max() + 1
        cluster, cluster_score = self._merge_and_rank(counts, rows, labels)

        _, place, n_posts = np.unique(topic, return_inverse=True, return_counts=True)
        topic_share = np.where(topic >= 0, n_posts[place] / np.append(shard.topic_sizes, 1)[topic], 1)
        return Life(
            user=feeds.users[person],
            posts=posts,
            tokens=tokenize(posts.text),
            terms=terms,
            days=shard.days[rows],
            own=in_feed & feeds.authored[items] & ~posts.repost,
            type_posterior=assignment.type_posterior,
            topic=topic,
            topic_share=topic_share.astype(np.float32),
            cluster=cluster,
            cluster_score=cluster_score,
        )

    def _news_topics(self, person: int, feed: NDArray[np.int64]) -> dict[int, list[int]]:
        news = self.news_about.get(person, {})
        if not self.preset.all_celebrity_rules or not news:
            return news
        weeks, assignment = weeks_of(self.shard.days[self.shard.feeds.row]), self.shard.assignment
        return {
            topic: items
            for topic, items in news.items()
            if has_same_shape(weeks[feed], weeks[(assignment.topic == topic) & (assignment.type == NEWS)])
        }

    def _merge_and_rank(
        self, counts: csr_array, rows: NDArray[np.int64], labels: Labels
    ) -> tuple[Labels, NDArray[np.float64]]:
        if labels.max() < 0:
            return labels, np.zeros(0)
        days, has_word = self.shard.days[rows], counts.sign()

        def ranked(labels: Labels) -> tuple[Labels, NDArray[np.float64]]:
            sizes = np.bincount(labels[labels >= 0]).astype(np.float64)
            scores = bursts(has_word, weeks_of(days), labels) if self.preset.rank_by_burst else sizes
            order = np.lexsort((-sizes, -scores))
            return relabel(labels, np.argsort(order)), scores[order]

        if self.settings.merge == "balance":
            return ranked(merge_by_balance(counts, labels))
        return ranked(merge_by_cosine(counts, days.astype(np.int64), ranked(labels)[0]))
