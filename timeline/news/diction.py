"""The words that writers of timelines favour, whatever the topic."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from timeline.news.story import Floats, Story

MOST_EVIDENCE = 3.0
"""One topic may be expected to use a word at most this often, so that its own subject does not dominate."""
SMOOTHING = 2.0


class Diction(NamedTuple):
    """How often gold timelines use each word, and how often they would if they wrote like the leads."""

    keys: NDArray[np.uint32]
    """Hashes of stems, in order."""
    used: Floats
    expected: Floats

    def favour(self, stems: Sequence[str]) -> Floats:
        """The logarithm of each stem's use over its expected use. 0 for one never seen."""
        keys = _hashes(stems)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        ratios = (self.used[places] + SMOOTHING) / (self.expected[places] + SMOOTHING)
        return np.where(self.keys[places] == keys, np.log(ratios), 0)

    def is_sound(self) -> bool:
        return bool(
            [part.shape for part in self] == [(max(self.keys.size, 1),)] * 3
            and [part.dtype.kind for part in self] == list("uff")
            and all(((part >= 0) & (part < 1e6)).all() for part in self[1:])
        )


def count_diction(story: Story, gold: Sequence[str]) -> Diction:
    """Compare a gold timeline's sentences with its story's. Names are left out."""
    used = story.terms_of(gold).counts().sign().sum(axis=0).astype(np.float64)
    written = story.holders(np.arange(len(story)), story.prominence)
    expected = written * used.sum() / written.sum()
    kept = np.array([not word[:1].isupper() for word in story.terms.spelling], bool)
    kept &= (used > 0) | (expected > 0.02)
    return Diction(_hashes(story.terms.vocabulary)[kept], used[kept], expected[kept])


def add_up(parts: Sequence[Diction]) -> Diction:
    keys, used, expected = map(np.concatenate, zip(*parts, strict=True))
    keys, place = np.unique(keys, return_inverse=True)
    return Diction(keys, *(np.bincount(place, counts).astype(np.float64) for counts in (used, expected)))


def as_one_topic(timelines: Sequence[Diction]) -> Diction:
    keys, used, expected = add_up(timelines)
    excess = np.maximum(expected / MOST_EVIDENCE, 1)
    return Diction(keys, used / excess, expected / excess)


def _hashes(stems: Sequence[str]) -> NDArray[np.uint32]:
    return np.array([crc32(stem.encode("utf-8", "replace")) for stem in stems], np.uint32)
