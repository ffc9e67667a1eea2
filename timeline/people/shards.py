"""Fitting one shard of a crowd, against the public topics that a sample of the whole crowd showed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from timeline.people.feeds import N_KEYS, Feeds, Span, gather_feeds
from timeline.people.life import BACKGROUND, NEWS
from timeline.people.settings import Settings
from timeline.people.topics import Assignment, Bags, fit_topics
from timeline.records import Posts, Times
from timeline.text.ragged import offsets_of
from timeline.text.terms import Terms, content_words
from timeline.text.tokens import tokenize

SEVERAL_PEOPLE = 3


@dataclass(frozen=True, kw_only=True)
class PublicTopics:
    """Posts of topics that several people use, oldest first. Every shard counts them; none moves them."""

    terms: Terms
    week: NDArray[np.int64]
    assignment: Assignment


@dataclass(frozen=True, kw_only=True)
class Shard:
    feeds: Feeds
    days: Times
    """By post."""
    terms: Terms
    """By post."""
    assignment: Assignment
    """By item."""
    topic_sizes: NDArray[np.int64]
    """The items in each topic, those of the public topics' fixed posts included."""
    log_likelihood: NDArray[np.float64]
    has_public_topics: bool


def weeks_of(days: Times) -> NDArray[np.int64]:
    """Number the weeks, each from Monday."""
    return (days.astype(np.int64) + 3) // 7


def fit_shard(
    posts: Posts,
    span: Span,
    settings: Settings,
    public: PublicTopics | None = None,
    on_sweep: Callable[[float], None] = lambda share: None,
) -> Shard:
    feeds = gather_feeds(posts, span)
    days, terms = feeds.posts.days(settings.timezone), content_words(tokenize(feeds.posts.text))
    items = terms.take(feeds.row)
    bags = Bags(offsets=items.offsets, word=items.term, person=feeds.person, week=weeks_of(days)[feeds.row])
    if public:
        bags = _with_public_posts(bags, terms.vocabulary, public)
    seed = np.random.SeedSequence([settings.seed, *span])
    assignment, log_likelihood = fit_topics(
        bags, settings, seed, public.assignment if public else None, on_sweep
    )
    return Shard(
        feeds=feeds,
        days=days,
        terms=terms,
        assignment=assignment.take(slice(len(feeds.row))),
        topic_sizes=np.bincount(assignment.topic[assignment.topic >= 0]),
        log_likelihood=log_likelihood,
        has_public_topics=public is not None,
    )


def find_public_topics(sample: Posts, settings: Settings, on_sweep: Callable[[float], None]) -> PublicTopics:
    shard = fit_shard(sample, (0, N_KEYS), settings, on_sweep=on_sweep)
    feeds, assignment = shard.feeds, shard.assignment
    items = np.flatnonzero(feeds.authored & (assignment.topic >= 0))
    topic = assignment.topic[items].astype(np.int64)
    n_people = np.bincount(np.unique(topic << 32 | feeds.person[items]) >> 32)
    items = items[(n_people[topic] >= SEVERAL_PEOPLE) & np.isin(assignment.type[items], (BACKGROUND, NEWS))]
    items = items[np.argsort(feeds.row[items])]
    rows = feeds.row[items]
    return PublicTopics(
        terms=shard.terms.take(rows), week=weeks_of(shard.days[rows]), assignment=assignment.take(items)
    )


def _with_public_posts(bags: Bags, vocabulary: list[str], public: PublicTopics) -> Bags:
    """Append the public posts as one more person's."""
    number = {word: index for index, word in enumerate(vocabulary)}
    renumbered = np.array(
        [number.setdefault(word, len(number)) for word in public.terms.vocabulary], np.int32
    )
    return Bags(
        offsets=offsets_of(np.concatenate([np.diff(bags.offsets), np.diff(public.terms.offsets)])),
        word=np.concatenate([bags.word, renumbered[public.terms.term]]),
        person=np.concatenate([bags.person, np.full(len(public.week), bags.person[-1] + 1)]),
        week=np.concatenate([bags.week, public.week]),
    )
