"""What the scorer knows of a candidate post: its text, the posts around it, and the topic model's view."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from timeline.people.ranking.feed import Feed, Rows, probability
from timeline.people.ranking.networks import Floats
from timeline.people.ranking.pairs import Pairs

Columns = dict[str, NDArray[Any]]


def post_features(feed: Feed, pairs: Pairs, same_event: Floats) -> Floats:
    """Return a row for each candidate. `same_event` is the chance, for each pair, that it is one event."""
    columns = (
        _text(feed, pairs.candidates) | _context(feed, pairs, same_event) | _topics(feed, pairs.candidates)
    )
    return np.array(list(columns.values()), np.float32).T


def _text(feed: Feed, rows: Rows) -> Columns:
    return {
        "both networks": feed.log_odds[rows],
        "the sieve's lead": feed.first_opinion[rows] - feed.log_odds[rows],
        "length": np.log1p(np.minimum(feed.words[rows], 50)),
        "reply": np.array([feed.texts[row].startswith("@") for row in rows.tolist()]),
    }


def _context(feed: Feed, pairs: Pairs, same_event: Floats) -> Columns:
    gap, chance = np.abs(pairs.delay), probability(feed.log_odds)
    other, far, echo = chance[pairs.second], gap > 30, pairs.cosine**2
    alike = np.maximum(pairs.likeness - 0.5, 0)
    # For someone who wins a prize a month, one more is less of an event.
    peers = feed.kinds[pairs.candidates] @ (chance @ feed.kinds) - chance[pairs.candidates]
    return {
        "size of the event": np.log1p(pairs.total(same_event)),
        "evidence for the event": np.log1p(pairs.total(same_event * other)),
        "best other report": pairs.peak(same_event * other),
        "earlier reports": np.log1p(pairs.total(same_event * (pairs.delay < 0))),
        "echo within 2 days": np.log1p(pairs.total(echo * (gap < 2))),
        "echo within a month": np.log1p(pairs.total(echo * ~far)),
        "habit of words": np.log1p(pairs.total(echo * far)),
        "nearest far post": pairs.peak(pairs.cosine * far),
        "habit of meaning": np.log1p(pairs.total(alike * far)),
        "said before": pairs.peak(pairs.cosine * (pairs.delay < -3)),
        "meant before": pairs.peak(alike * (pairs.delay < -3)),
        "events of its kind": np.log1p(np.clip(peers, 0, 60)),
    }


def _topics(feed: Feed, rows: Rows) -> Columns:
    life, rows = feed.life, feed.rows[rows]
    cluster = life.cluster[rows]
    sizes = np.bincount(life.cluster[feed.rows] + 1)
    return {
        **{f"type {number}": column for number, column in enumerate(life.type_posterior[rows].T)},
        "share of the topic": life.topic_share[rows],
        "in a cluster": cluster >= 0,
        "rank of the cluster": (cluster >= 0) / np.sqrt(1 + np.maximum(cluster, 0)),
        "size of the cluster": (cluster >= 0) * np.log(sizes[cluster + 1]),
    }
