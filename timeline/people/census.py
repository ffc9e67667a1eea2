"""A first look at a crowd: who is in it, a sample of its posts, and how it is cut into shards."""

import logging
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError
from timeline.handles import handle_of
from timeline.people.feeds import N_KEYS, Span, group_by_person, stable_hashes
from timeline.readers import drop_repeats
from timeline.records import Posts

log = logging.getLogger(__name__)

SAMPLE_SIZE = 25_000
LARGE_CROWD = 100
ENOUGH_POSTS = 10


class Person(NamedTuple):
    key: int
    user: str
    n_items: int
    n_own: int


@dataclass
class Census:
    people: list[Person]
    sample: Posts
    """The posts with the smallest hashes, which is the same sample however the crowd was cut."""
    hashes: NDArray[np.int64]


def take_census(posts: Posts, span: Span) -> Census:
    feeds = group_by_person(drop_repeats(posts), span)
    own = feeds.authored & ~feeds.posts.repost[feeds.row]
    columns = (
        stable_hashes(user.casefold() for user in feeds.users).tolist(),
        feeds.users,
        np.diff(feeds.offsets).tolist(),
        np.bincount(feeds.person[own], minlength=len(feeds.users)).tolist(),
    )
    posts = feeds.posts.take(feeds.row[feeds.authored])
    return _sampled(list(map(Person, *columns)), posts, stable_hashes(posts.id + posts.text))


def merge_censuses(first: Census, second: Census) -> Census:
    posts, hashes = (
        Posts.concatenate([first.sample, second.sample]),
        np.concatenate([first.hashes, second.hashes]),
    )
    return _sampled(first.people + second.people, posts, hashes)


def _sampled(people: list[Person], posts: Posts, hashes: NDArray[np.int64]) -> Census:
    if len(posts) <= SAMPLE_SIZE:
        return Census(people, posts, hashes)
    kept = hashes <= np.partition(hashes, SAMPLE_SIZE - 1)[SAMPLE_SIZE - 1]
    return Census(people, posts.take(kept), hashes[kept])


def plan_shards(people: Sequence[Person], shard_size: int) -> dict[Span, int]:
    """Cut the people, by key, into spans of about `shard_size` items, and give each span's size."""
    total = sum(person.n_items for person in people)
    if total <= 2 * shard_size:
        return {(0, N_KEYS): total}
    shards, start, size = {}, 0, 0
    for key, sharing in groupby(sorted(people), key=lambda person: person.key):
        n_items = sum(person.n_items for person in sharing)
        if size and size + n_items / 2 > shard_size:
            shards[start, key], start, size = size, key, 0
        size += n_items
    return shards | {(start, N_KEYS): size}


def spans_holding(people: Sequence[Person], spans: Sequence[Span]) -> list[Span]:
    starts = [start for start, _ in spans]
    return sorted({spans[bisect_right(starts, person.key) - 1] for person in people})


def choose_subjects(people: Sequence[Person], users: Sequence[str] | None) -> list[Person]:
    """Those who get a timeline: the `users`, else the authors, in a large crowd those with enough posts."""
    by_handle = {person.user.casefold(): person for person in people}
    if users:
        for user in users:
            if handle_of(user) not in by_handle:
                raise unknown_user(user, [person.user for person in people])
        return list(dict.fromkeys(by_handle[handle_of(user)] for user in users))
    authors = [by_handle[handle] for handle in sorted(by_handle)]
    regulars = [person for person in authors if person.n_own >= ENOUGH_POSTS]
    if len(authors) <= LARGE_CROWD or len(regulars) in (0, len(authors)):
        return authors
    log.info(f"no timeline for {len(authors) - len(regulars):,} authors with under {ENOUGH_POSTS} posts")
    return regulars


def unknown_user(user: str, known: Sequence[str]) -> InputError:
    close = get_close_matches(user, sorted(known)[:10_000], n=3)
    hint = (
        f"did you mean {' or '.join(close)}?"
        if close
        else f"the authors include {', '.join(sorted(known)[:5])}"
    )
    return InputError(f"no posts by {user!r}: {hint}")
