"""From scored posts to entries, one for each event."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from timeline.people.ranking.feed import Feed, Rows
from timeline.people.ranking.networks import Floats
from timeline.people.ranking.pairs import Pairs

_FOLD_ABOVE = 0.35
_FAR_DAYS = 90
_FOLD_FAR_ABOVE = 0.7
_COPY_COSINE = 0.8
_COPY_DAYS = 30


@dataclass(frozen=True)
class Group:
    """The posts of one entry, as rows of the feed."""

    shown: int
    rows: Rows
    log_odds: float
    """That the shown post tells of an event."""
    repeat: float
    """The chance that a better entry is the same event."""


def fold(
    feed: Feed, pairs: Pairs, same_event: Floats, log_odds: Floats, taken: NDArray[np.bool_]
) -> list[Group]:
    """Let each candidate, best first, claim the posts of its event that are not `taken`, and mark them so."""
    is_copy = (pairs.cosine > _COPY_COSINE) & (np.abs(pairs.delay) < _COPY_DAYS)
    same_event = np.maximum(same_event, is_copy)
    # Two prizes a year apart are thanked for in the same words, so a distant post must be surer.
    folds = same_event > np.where(np.abs(pairs.delay) < _FAR_DAYS, _FOLD_ABOVE, _FOLD_FAR_ABOVE)
    bounds = np.searchsorted(pairs.first, np.arange(len(pairs.candidates) + 1))
    by_thread = np.argsort(feed.thread, kind="stable")
    thread_bounds = np.searchsorted(feed.thread[by_thread], np.arange(len(feed) + 1))
    repeat = np.zeros(len(feed), np.float32)
    groups = []
    for candidate in np.argsort(-log_odds, kind="stable").tolist():
        shown = int(pairs.candidates[candidate])
        if taken[shown]:
            continue
        own_pairs = slice(*bounds[candidate : candidate + 2])
        others, chances = pairs.second[own_pairs], same_event[own_pairs]
        threads = set(feed.thread[[shown, *others[folds[own_pairs] & ~taken[others]]]].tolist())
        rows = np.sort(np.concatenate([by_thread[thread_bounds[t] : thread_bounds[t + 1]] for t in threads]))
        groups.append(Group(shown, rows, float(log_odds[candidate]), float(repeat[shown])))
        taken[rows] = True
        repeat[others] = np.maximum(repeat[others], chances)
    return groups


def entry_features(groups: list[Group]) -> Floats:
    return np.array([(group.log_odds, group.repeat) for group in groups], np.float32)
