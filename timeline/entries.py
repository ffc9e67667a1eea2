"""A timeline and its parts: the one shape that both models make and every renderer takes."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from timeline.files import PathLike

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """A post, or a sentence of an article, verbatim.

    Examples
    --------
    >>> tl.Excerpt(id="17", text="First day at the observatory!", source="ada").source
    'ada'
    """

    id: str
    """The post's id, or the article's."""
    text: str
    url: str | None = None
    thread: int | None = None
    """The id of the sentence's thread."""
    source: str | None = None
    """The author or the outlet."""
    time: str | None = None
    """In ISO 8601: a bare date, or UTC with a Z."""
    warning: str | None = None
    """The post's content warning."""


@dataclass(frozen=True, kw_only=True)
class MatchedComment:
    """A reader's comment. Its author is never recorded.

    Examples
    --------
    >>> sentences = [tl.Excerpt(id="a1", text="The bridge is closed.")]
    >>> comment = tl.MatchedComment(id="c9", text="The ferry still runs.", excerpt=0)
    >>> sentences[comment.excerpt].text
    'The bridge is closed.'
    """

    id: str
    text: str
    url: str | None = None
    excerpt: int | None = None
    """The index, within its entry, of the sentence that it answers."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """An event of a life, or a day of a story.

    Examples
    --------
    >>> import datetime
    >>> post = tl.Excerpt(id="17", text="First day at the observatory!")
    >>> entry = tl.Entry(date=datetime.date(2015, 6, 1), rank=1, score=0.9, excerpts=[post])
    >>> tl.Timeline(kind="person", subject="ada", entries=[entry])
    <Timeline of 'ada': 1 event, 1 June 2015>
    """

    date: datetime.date
    rank: int
    """1 for the most important entry of its timeline."""
    score: float
    label: str | None = None
    category: str | None = None
    excerpts: list[Excerpt]
    """For a person, the chosen post and then some of the supporting ones; for news, the day's sentences."""
    comments: list[MatchedComment] = field(default_factory=list)
    support: list[str] = field(default_factory=list)
    """The ids of all the posts or articles behind the entry."""


@dataclass(frozen=True, kw_only=True)
class Thread:
    """A chain of sentences about one entity.

    Examples
    --------
    >>> thread = tl.Thread(id=0, label="Mill Bridge")
    >>> tl.Excerpt(id="a1", text="Mill Bridge is closed.", thread=thread.id).thread
    0
    """

    id: int
    label: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Timeline:
    """One person's events, or one story's days, in date order.

    A notebook shows it as the page that `save` writes, and ``print`` as the terminal's view.

    Examples
    --------
    >>> story = tl.NewsModel().timeline(tl.read_articles("examples/articles.jsonl"))
    >>> story.kind
    'news'
    """

    kind: Literal["person", "news"]
    subject: str
    """A person's handle, or a story's title."""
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
        """Write the timeline to a file. A failure leaves an older file as it was.

        Parameters
        ----------
        path : str or path
            Its suffix picks the format: ``.html``, ``.json``, ``.md``, ``.csv`` or ``.timelinejs.json``.

        Examples
        --------
        >>> tl.Timeline(kind="person", subject="ada", entries=[]).save("ada.html")
        """
        from timeline.render import save

        save(self, path)

    def filter(
        self,
        *,
        start: datetime.date | str | None = None,
        end: datetime.date | str | None = None,
        category: str | Iterable[str] | None = None,
        thread: str | int | None = None,
        search: str | None = None,
        top: int | None = None,
    ) -> "Timeline":
        """Return a timeline of the entries that pass every filter. They keep their ranks.

        Parameters
        ----------
        start, end : date or str, optional
            The first and last day to keep.
        category : str or iterable of str, optional
        thread : str or int, optional
            A thread's label or id. Its days are kept whole.
        search : str, optional
            Words that an entry must all hold, whatever their case and accents.
        top : int, optional
            How many of the remaining entries to keep, by rank.

        Examples
        --------
        >>> story = tl.NewsModel().timeline(tl.read_articles("examples/articles.jsonl"))
        >>> sorted(entry.rank for entry in story.filter(top=2).entries)
        [1, 2]
        """
        from timeline.render.filters import Filter

        categories = [category] if isinstance(category, str) else list(category or ())
        wanted = Filter(start=start, end=end, categories=categories, thread=thread, search=search, top=top)
        return wanted.apply(self)

    def to_frame(self) -> "pd.DataFrame":
        """Return a pandas DataFrame with a row for each event, or for each sentence with its comment.

        Examples
        --------
        >>> story = tl.NewsModel().timeline(tl.read_articles("examples/articles.jsonl"))
        >>> story.to_frame().columns[:4].tolist()
        ['subject', 'date', 'rank', 'score']
        """
        from timeline.render.table import to_frame

        return to_frame(self)

    def __repr__(self) -> str:
        from timeline.render.wording import one_line, summary

        return f"<Timeline of {self.subject!r}: {one_line(summary(self)).removesuffix('.')}>"

    def __str__(self) -> str:
        from timeline.render.terminal import render

        return render([self])

    def _repr_html_(self) -> str:
        from timeline.render.page import render_frame

        return render_frame(self)
