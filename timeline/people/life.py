"""One person's posts and what the topic model made of them: the input of every ranking."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from timeline.records import Posts, Times
from timeline.text.terms import Terms
from timeline.text.tokens import Tokens

TYPES = ("background", "news", "habit", "event")
"""The paper's PublicTG, PublicTS, PersonTG and PersonTS, numbered 2x + y."""
BACKGROUND, NEWS, HABIT, EVENT = range(4)


@dataclass(frozen=True, kw_only=True)
class Life:
    """Every array has one row a post, oldest first."""

    user: str
    posts: Posts
    """The person's own posts, and as evidence their reposts and others' posts that mention them."""
    tokens: Tokens
    terms: Terms
    """The nouns and verbs."""
    days: Times
    own: NDArray[np.bool_]
    """Whether the person wrote the post."""
    type_posterior: NDArray[np.float32]
    """Shape (posts, 4): the probability of each of `TYPES`. All zero for a post with no usable word."""
    topic: NDArray[np.int32]
    """-1 for a post with no usable word."""
    topic_share: NDArray[np.float32]
    """The share of the posts in the post's topic that are this person's."""
    cluster: NDArray[np.int32]
    """The post's merged event cluster, 0 for the best ranked; -1 for none."""
    cluster_score: NDArray[np.float64]
    """By cluster: its burst, or its size under the paper's preset."""


@dataclass(frozen=True, kw_only=True)
class Event:
    """What a ranking finds. Posts are rows of the `Life`."""

    shown: int
    support: NDArray[np.intp]
    """All the event's posts, the shown one among them, oldest first."""
    score: float
    day: np.datetime64
    label: str
    category: str | None = None
