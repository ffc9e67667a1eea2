"""Posts, articles and comments, held in columns of equal length."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Self
from zoneinfo import ZoneInfo, available_timezones

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Objects = NDArray[np.object_]
Times = NDArray[np.datetime64]

UNNAMED = "me"
"""The user of posts that name no author."""


def find_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError):
        for known in available_timezones():
            if known.casefold() == str(name).casefold():
                return ZoneInfo(known)
        raise InputError(f"unknown time zone {name!r}: use a name such as UTC or Europe/Paris") from None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Records:
    """The columns that every record has. Missing strings are None, numbers NaN and times NaT."""

    id: Objects
    time: Times
    """UTC, in seconds. A bare date is held as its midnight."""
    date_only: NDArray[np.bool_]
    """Whether the source gave a bare date, which is that day in every zone."""
    text: Objects
    timezone: str = "UTC"
    """The zone in which the records were read."""

    def __len__(self) -> int:
        return len(self.id)

    def __repr__(self) -> str:
        return f"<{len(self):,} {type(self).__name__.lower()}>"

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return every column by name."""
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name != "timezone"}

    def take(self, rows: NDArray[Any] | slice) -> Self:
        """Return the records that an index array, a mask or a slice selects."""
        return replace(self, **{name: column[rows] for name, column in self.columns().items()})  # type: ignore[arg-type]

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """Join one or more sets of records, end to end."""
        joined = {
            name: np.concatenate([getattr(part, name) for part in parts]) for name in parts[0].columns()
        }
        return replace(parts[0], **joined)  # type: ignore[arg-type]

    def chronological(self) -> Self:
        """Return the records by time, id and text: an order that does not depend on the input's."""
        keys = list(zip(self.time.view(np.int64).tolist(), self.id, self.text, strict=True))
        return self.take(np.array(sorted(range(len(self)), key=keys.__getitem__), dtype=np.intp))

    def days(self, timezone: str | None = None) -> Times:
        """Return each record's calendar day in a zone, by default the one in which it was read."""
        zone = find_zone(timezone or self.timezone)
        local = self.time.copy()
        if zone.key != "UTC":
            timed = ~(self.date_only | np.isnat(self.time))
            # Zones change their offset only on the quarter hour, so one look-up serves many records.
            quarters, quarter_of = np.unique(self.time[timed].view(np.int64) // 900, return_inverse=True)
            epoch = datetime.fromtimestamp(0, find_zone("UTC"))
            offsets = [
                (epoch + since).astimezone(zone).utcoffset()
                for since in (quarters * 900).astype("m8[s]").tolist()
            ]
            local[timed] += np.array(offsets, dtype="m8[s]")[quarter_of]
        return local.astype("datetime64[D]")

    def time_text(self, row: int) -> str | None:
        """Return a record's time in ISO 8601: a bare date, or UTC with a Z."""
        if np.isnat(self.time[row]):
            return None
        return str(self.time[row])[:10] if self.date_only[row] else f"{self.time[row]}Z"

    def to_frame(self) -> "pd.DataFrame":
        """Return the records as a pandas DataFrame, with times in UTC."""
        import pandas as pd

        frame = pd.DataFrame(self.columns())
        return frame.assign(time=frame["time"].dt.tz_localize("UTC"))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Posts(Records):
    """Social posts, as `read_posts` returns them.

    Examples
    --------
    >>> posts = tl.read_posts("examples/posts.jsonl")
    >>> "ada" in posts.user
    True
    """

    user: Objects
    """Never None: posts that name no author are all one person's."""
    url: Objects
    likes: NDArray[np.float64]
    reply_to: Objects
    repost: NDArray[np.bool_]
    warning: Objects


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Articles(Records):
    """News articles, as `read_articles` returns them.

    Examples
    --------
    >>> tl.read_articles("examples/articles.jsonl").days().dtype
    dtype('<M8[D]')
    """

    title: Objects
    url: Objects
    abstract: Objects
    """A list of sentences, or None."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Comments(Records):
    """Readers' comments, as `read_comments` returns them.

    Examples
    --------
    >>> "votes" in tl.read_comments("examples/comments.jsonl").to_frame()
    True
    """

    article_id: Objects
    user: Objects
    votes: NDArray[np.float64]
    pick: NDArray[np.float64]
    """1 for an editor's pick, 0 for none, NaN where the source does not say."""
    parent_id: Objects
    url: Objects
