"""Whose evidence a post is: its author's, and that of each author whom it mentions.

People are ordered by a hash of their handle, their *key*. A span of keys is then a set of people that
any machine can name without a list, which is how a crowd is stored, counted and cut into shards.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from timeline.readers import drop_repeats
from timeline.records import Posts
from timeline.text.ragged import offsets_of, row_of_each
from timeline.text.tokens import find_mentions

N_KEYS = 2**32
MOST_MENTIONS = 20
"""A post that lists more people than this is about none of them."""

Span = tuple[int, int]
"""The keys from the first up to, but not including, the second."""


def stable_hashes(texts: Iterable[str]) -> NDArray[np.int64]:
    hashes = np.array([crc32(text.encode("utf-8", "replace")) for text in texts], dtype=np.uint32)
    return (hashes * np.uint32(0x9E3779B1)).astype(np.int64)  # CRC alone spreads similar handles unevenly.


def route(posts: Posts) -> tuple[NDArray[np.int64], list[str]]:
    """Pair each post's row with its author's handle and then, once each, with the other handles in it."""
    authors = [user.casefold() for user in posts.user]
    rows, handles = find_mentions(posts.text)
    pairs = [
        pair
        for pair in dict.fromkeys(zip(rows.tolist(), handles, strict=True))
        if pair[1] != authors[pair[0]]
    ]
    n_mentions = np.bincount([row for row, _ in pairs], minlength=len(posts)).tolist() if pairs else []
    pairs = [pair for pair in pairs if n_mentions[pair[0]] <= MOST_MENTIONS]
    all_rows = np.array([*range(len(posts)), *(row for row, _ in pairs)], dtype=np.int64)
    return all_rows, authors + [handle for _, handle in pairs]


@dataclass(frozen=True, kw_only=True)
class Feeds:
    """Some people's evidence: *items*, each a post as evidence for one person, by person and time."""

    users: list[str]
    posts: Posts
    """Each post once, oldest first."""
    offsets: NDArray[np.int64]
    """Where each person's items begin."""
    row: NDArray[np.int64]
    """Each item's post."""
    authored: NDArray[np.bool_]
    """Whether the item's person posted or reposted it."""

    @property
    def person(self) -> NDArray[np.int64]:
        return row_of_each(self.offsets)


def gather_feeds(posts: Posts, span: Span = (0, N_KEYS)) -> Feeds:
    """The feeds of the authors in a span of keys, from posts that include all those routed to them."""
    return group_by_person(drop_repeats(posts).chronological(), span)


def group_by_person(posts: Posts, span: Span) -> Feeds:
    """The same from distinct posts, which keep their order. That is enough for counting."""
    rows, handles = route(posts)
    spelling = dict(zip(handles, posts.user, strict=False))
    keyed = sorted(zip(stable_hashes(spelling).tolist(), spelling, strict=True))
    number = {handle: index for index, handle in enumerate(h for key, h in keyed if span[0] <= key < span[1])}
    person = np.array([number.get(handle, -1) for handle in handles], dtype=np.int64)
    order = np.lexsort((rows, person))[np.count_nonzero(person < 0) :]
    used, row = np.unique(rows[order], return_inverse=True)
    return Feeds(
        users=[spelling[handle] for handle in number],
        posts=posts.take(used),
        offsets=offsets_of(np.bincount(person[order], minlength=len(number))),
        row=row,
        authored=order < len(posts),
    )
