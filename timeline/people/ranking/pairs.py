"""Pairs of posts that may tell of one event."""

from dataclasses import dataclass

import numpy as np

from timeline.people.ranking.feed import Feed, Rows, probability
from timeline.people.ranking.networks import Floats

# A candidate is compared with the posts within this many rows, and with the likeliest of the whole
# feed, which keeps the work linear in the feed.
_REACH = 1000
_LANDMARKS = 300
_BLOCK = 500


@dataclass(frozen=True)
class Pairs:
    """Pairs of a candidate and another post that is close in time, words or meaning; sorted by candidate."""

    candidates: Rows
    """Rows of the feed, ascending."""
    first: Rows
    """An index into `candidates`."""
    second: Rows
    """A row of the feed."""
    cosine: Floats
    """Of tf-idf vectors."""
    likeness: Floats
    """The cosine of the encoder's vectors; 0 where it has not read the second post."""
    delay: Floats
    """The days from the first post to the second."""

    def total(self, values: Floats) -> Floats:
        """Sum a value of each pair, by candidate."""
        return np.bincount(self.first, values, len(self.candidates)).astype(np.float32)

    def peak(self, values: Floats) -> Floats:
        """Return each candidate's greatest value, or 0."""
        peaks = np.zeros(len(self.candidates), np.float32)
        np.maximum.at(peaks, self.first, values)
        return peaks


def find_pairs(feed: Feed, candidates: Rows) -> Pairs:
    landmarks = np.argsort(-feed.log_odds, kind="stable")[:_LANDMARKS]
    parts = []
    for block in np.split(np.arange(len(candidates)), np.flatnonzero(np.diff(candidates // _BLOCK)) + 1):
        rows = candidates[block]
        others = np.union1d(np.arange(max(rows[0] - _REACH, 0), min(rows[-1] + _REACH, len(feed))), landmarks)
        cosine = (feed.vectors[rows] @ feed.vectors[others].T).toarray()
        likeness = feed.meaning[rows] @ feed.meaning[others].T
        delay = (feed.time[others] - feed.time[rows, None]).astype(np.float32)
        close = (np.abs(delay) < 2) & (np.abs(others - rows[:, None]) <= 40)
        close |= (cosine > 0.1) | (likeness > 0.55) | (np.abs(delay) < 14) & ((cosine > 0) | (likeness > 0.2))
        # In a quiet feed, the next few posts may be weeks away and still about the event.
        close |= (np.abs(delay) < 45) & (np.abs(others - rows[:, None]) <= 5)
        first, second = np.nonzero(close & (others != rows[:, None]))
        parts.append(
            (block[first], others[second], *(table[first, second] for table in (cosine, likeness, delay)))
        )
    return Pairs(candidates, *map(np.concatenate, zip(*parts, strict=True)))


def pair_features(feed: Feed, pairs: Pairs) -> Floats:
    first, second = pairs.candidates[pairs.first], pairs.second
    gap, life = np.abs(pairs.delay), feed.life
    cluster, topic = life.cluster[feed.rows], life.topic[feed.rows]
    agreement = np.vecdot(feed.kinds[first], feed.kinds[second])
    columns = [
        pairs.cosine,
        np.sqrt(pairs.cosine),
        pairs.likeness,
        feed.is_read[second],
        np.log(np.minimum(gap, 400) + 0.02),
        np.log1p(np.minimum(gap, 400) / 5),
        np.log(np.minimum(np.abs(second - first), 200)),
        pairs.delay > 0,
        np.clip(feed.log_odds[first], -4, 3),
        np.clip(feed.log_odds[second], -7, 3),
        agreement,
        agreement * probability(feed.log_odds[second]) * np.exp(-gap / 14),
        np.log1p(pairs.total(pairs.cosine**2 * (gap > 30)))[pairs.first],
        (cluster[first] == cluster[second]) & (cluster[first] >= 0),
        (topic[first] == topic[second]) & (topic[first] >= 0),
    ]
    return np.array(columns, np.float32).T
