"""A timeline and its parts: the one shape that both models make and every renderer takes."""

import datetime
from dataclasses import dataclass, field
from typing import Any, Literal

from timeline.files import PathLike


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """A post, or a sentence of an article, verbatim."""

    id: str
    text: str
    url: str | None = None
    thread: int | None = None
    source: str | None = None
    """The author or the outlet."""
    time: str | None = None
    warning: str | None = None


@dataclass(frozen=True, kw_only=True)
class MatchedComment:
    """A reader's comment. Its author is never recorded."""

    id: str
    text: str
    url: str | None = None
    excerpt: int | None = None
    """The index, within its entry, of the sentence that it answers."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """An event of a life, or a day of a story."""

    date: datetime.date
    rank: int
    score: float
    label: str | None = None
    category: str | None = None
    excerpts: list[Excerpt]
    """For a person, the chosen post and then some of the supporting ones; for news, the day's sentences."""
    comments: list[MatchedComment] = field(default_factory=list)
    support: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Thread:
    """A chain of sentences about one entity."""

    id: int
    label: str


@dataclass(frozen=True, kw_only=True)
class Timeline:
    """One person's events, or one story's days, in date order."""

    kind: Literal["person", "news"]
    subject: str
    name: str | None = None
    """A person's display name."""
    entries: list[Entry]
    threads: list[Thread] = field(default_factory=list)
    volume: dict[datetime.date, int] = field(default_factory=dict)
    """The number of posts or articles on each day that has any."""
    note: str | None = None
    """Why there are no entries."""
    settings: dict[str, Any] = field(default_factory=dict)
    """What made the timeline: `seed` and the model's parameters, but nothing that cannot change it."""

    def save(self, path: PathLike) -> None:
        """Write the timeline in the format that the path's suffix names."""
        from timeline.render import save

        save(self, path)
