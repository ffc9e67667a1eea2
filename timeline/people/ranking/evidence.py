"""Likes and other people's posts, where the input has them.

No labelled corpus has either, so their weights are set, not learnt. They are small, and both are
centred on the person's usual level: a feed without them gets no push either way.
"""

import re

import numpy as np

from timeline.people.ranking.feed import Feed, Rows
from timeline.people.ranking.networks import Floats

_LIKES_WEIGHT = 0.3
_WISHES_WEIGHT = 0.4
_NEIGHBOURS = 25
_RESPONSE_DAYS = 2
_WISHES = re.compile(
    r"congrat|\bgrats\b|well done|mazel tov|(happy|thrilled) for (you|u)\b|proud of (you|u)\b|well.deserved"
    r"|condolences|sorry (for your|to hear)|get well|speedy recovery|thinking of you",
    re.IGNORECASE,
)


def response(feed: Feed, candidates: Rows) -> Floats:
    """Return what to add to each candidate's log-odds."""
    return (
        _LIKES_WEIGHT * _unusual_likes(feed, candidates) + _WISHES_WEIGHT * _wishes(feed, candidates)
    ).astype(np.float32)


def _unusual_likes(feed: Feed, candidates: Rows) -> Floats:
    """Compare a post's likes with its neighbours', since an audience grows over the years."""
    likes = feed.life.posts.likes[feed.rows]
    known = np.flatnonzero(np.isfinite(likes))
    if not len(known):
        return np.zeros(len(candidates), np.float32)
    level = np.log(2 + np.maximum(likes, 0))
    width = min(2 * _NEIGHBOURS + 1, len(known))
    starts = np.clip(np.searchsorted(known, candidates) - _NEIGHBOURS, 0, len(known) - width)
    usual = np.median(level[known[starts[:, None] + np.arange(width)]], axis=1)
    unusual: Floats = np.clip(np.nan_to_num(level[candidates] - usual), -1, 3)
    return unusual


def well_wishers(feed: Feed) -> Rows:
    """Return the rows of the `Life` in which others congratulate or console the person."""
    others = np.flatnonzero(~feed.life.own & ~feed.life.posts.repost)
    return others[[_WISHES.search(text) is not None for text in feed.life.posts.text[others]]]


def _wishes(feed: Feed, candidates: Rows) -> Floats:
    """Compare the good wishes in the days after a post with those that follow the person's usual post."""
    times = feed.life.posts.time[well_wishers(feed)].astype(np.int64) / 86400
    level = np.log1p(np.searchsorted(times, feed.time + _RESPONSE_DAYS) - np.searchsorted(times, feed.time))
    unusual: Floats = np.clip(level[candidates] - level.mean(), -1, 3)
    return unusual


def responses_to(feed: Feed, events: list[Rows]) -> list[Rows]:
    """Return, for each event's rows of the `Life`, the reposts and others' posts that belong to it.

    They are the replies to its posts and, from the days around it, good wishes and posts of its cluster.
    Events come best first, and a post goes to one alone.
    """
    life = feed.life
    others = np.flatnonzero(~life.own | life.posts.repost)
    if not len(others):
        return [others] * len(events)
    event_of = {life.posts.id[row]: number for number, rows in enumerate(events) for row in rows}
    owner = np.array([event_of.get(parent, -1) for parent in life.posts.reply_to[others]])
    own_ids = set(life.posts.id[feed.rows])
    free = np.array([parent not in own_ids for parent in life.posts.reply_to[others]])
    is_wish, times = np.isin(others, well_wishers(feed)), life.posts.time[others]
    margin = np.timedelta64(_RESPONSE_DAYS, "D")
    for number, rows in enumerate(events):
        clusters = life.cluster[rows]
        for time in life.posts.time[rows[:10]]:
            near = np.arange(*np.searchsorted(times, [time - margin, time + margin]))
            fits = is_wish[near] & (times[near] >= time) | np.isin(
                life.cluster[others[near]], clusters[clusters >= 0]
            )
            owner[near[fits & free[near] & (owner[near] < 0)]] = number
    order = np.argsort(owner, kind="stable")
    return np.split(others[order], np.searchsorted(owner[order], np.arange(len(events))))[1:]
