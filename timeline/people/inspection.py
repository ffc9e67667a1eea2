"""What a fitted model shows of itself, gathered over its shards."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from timeline.people.life import TYPES
from timeline.people.merging import pooled
from timeline.people.shards import Shard
from timeline.records import Posts

WORDS_SHOWN = 10


def describe_posts(shards: Sequence[Shard]) -> tuple[Posts, NDArray[np.str_], NDArray[np.int32]]:
    """Each post once, as its author's, with its type and topic. Topics are numbered shard after shard."""
    posts, types, topics, first_topic = [], [], [], 0
    for shard in shards:
        assignment = shard.assignment.take(shard.feeds.authored)
        posts.append(shard.feeds.posts.take(shard.feeds.row[shard.feeds.authored]))
        types.append(np.array([*TYPES, ""])[assignment.type])
        topics.append(np.where(assignment.topic >= 0, first_topic + assignment.topic, -1))
        first_topic += int(shard.assignment.topic.max()) + 1
    return Posts.concatenate(posts), np.concatenate(types), np.concatenate(topics)


def describe_topics(shards: Sequence[Shard]) -> list[list[str]]:
    """Each topic's commonest words."""
    words = []
    for shard in shards:
        counts = pooled(shard.terms.take(shard.feeds.row).counts(), shard.assignment.topic)
        for start, stop in zip(counts.indptr[:-1], counts.indptr[1:], strict=True):
            terms = counts.indices[start:stop]
            commonest = terms[np.lexsort((terms, -counts.data[start:stop]))[:WORDS_SHOWN]]
            words.append([shard.terms.spelling[term] for term in commonest])
    return words
