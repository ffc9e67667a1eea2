"""When public news is about a person, it joins their timeline (Sec. 5.2)."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.people.life import NEWS
from timeline.people.merging import Labels, balance, divergences, numbered
from timeline.people.shards import Shard
from timeline.text.terms import without_clitic
from timeline.text.tokens import tokenize

NAMED_SHARE = 0.1
SAME_SHAPE_P = 0.5


def find_news_about(shard: Shard, names: Mapping[str, str]) -> dict[int, dict[int, list[int]]]:
    """Rule 1: at least a tenth of a news topic's posts hold the person's name or handle.

    Returns, by person and then topic, the items that name them.
    """
    feeds, topic = shard.feeds, shard.assignment.topic
    items = np.flatnonzero(shard.assignment.type == NEWS)
    # A post that is evidence for several people counts once in a topic.
    items = items[np.unique(topic[items].astype(np.int64) << 32 | feeds.row[items], return_index=True)[1]]
    handles = [user.casefold() for user in feeds.users]
    spellings = tokenize([f"@{handle}" for handle in handles] + [names.get(handle, "") for handle in handles])
    by_first_word = defaultdict(list)
    for index in range(len(spellings)):
        if words := [word.casefold() for word in spellings.of(index)]:
            by_first_word[words[0]].append((words, index % len(handles)))

    tokens = tokenize(feeds.posts.text[feeds.row[items]])
    bare = [without_clitic(word) for word in tokens.folded]
    opens_name = np.array([word in by_first_word for word in bare], dtype=bool)
    naming: dict[tuple[int, int], set[int]] = defaultdict(set)
    places = np.flatnonzero(opens_name[tokens.form])
    for place, row in zip(places, np.searchsorted(tokens.offsets, places, side="right") - 1, strict=True):
        following = tokens.form[place : tokens.offsets[row + 1]]
        for words, person in by_first_word[bare[following[0]]]:
            if [bare[form] for form in following[: len(words)]] == words:
                naming[person, int(topic[items[row]])].add(int(items[row]))

    sizes = np.bincount(topic[items])
    about: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for (person, news), named in sorted(naming.items()):
        if len(named) >= NAMED_SHARE * sizes[news]:
            about[person][news] = sorted(named)
    return about


def has_same_shape(person_weeks: NDArray[np.int64], topic_weeks: NDArray[np.int64]) -> bool:
    """Rule 2: a chi-square test does not tell the person's weekly post counts from the topic's."""
    from scipy.special import chdtrc  # Slow to import, and only the paper's preset comes here.

    weeks, week = np.unique(np.concatenate([person_weeks, topic_weeks]), return_inverse=True)
    observed = np.array(
        [np.bincount(part, minlength=len(weeks)) for part in np.split(week, [len(person_weeks)])]
    )
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    return len(weeks) == 1 or bool(
        chdtrc(len(weeks) - 1, ((observed - expected) ** 2 / expected).sum()) > SAME_SHAPE_P
    )


def keeps_balance(counts: csr_array, labels: Labels, members: NDArray[np.bool_]) -> bool:
    """Rule 3: joining the topic's posts to the person's closest cluster does not raise the balance."""
    apart = numbered(np.where(members, labels.max() + 1, labels))
    if apart.max() == 0:
        return True
    joined = np.where(members, divergences(counts, apart)[-1].argmin(), apart).astype(np.int32)
    return balance(counts, joined) <= balance(counts, apart)
