"""What passes from a format to the records: rows of raw values, and the reasons for leaving some out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import compress, count, islice
from typing import Any, TypeVar

from timeline.errors import InputError

T = TypeVar("T")
Row = dict[str, Any]
"""One record's values under the plain field names. `replaces` lists the ids that it withdraws, and a row
that is there only to withdraw them has its reason under `skip`."""

CHUNK = 2048


class Skip(Enum):
    """Why a sound record is left out."""

    REPOST = "as reposts"
    REPEAT = "as repeats"
    EMPTY = "with no text"
    PRIVATE = "as private or unpublished"
    DELETED = "as deleted"
    MODERATED = "as spam, unapproved or by a moderator"
    OUTDATED = "as edited or withdrawn since"
    OTHER = "as another kind of item"


Reason = Skip | str
"""A string says what is wrong with a broken record."""


class NotRecords(InputError):
    """A file in which no records of any kind were found. In a folder, it is passed over."""


class WrongKind(InputError):
    """A file of an export that does not hold what was asked for, though another of its `family` may."""

    def __init__(self, message: str, family: str = "") -> None:
        super().__init__(message)
        self.family = family


@dataclass(frozen=True)
class Request:
    """What the caller asked for."""

    kind: str
    """One of posts, articles and comments."""
    timezone: str
    columns: Mapping[str, str]
    date_order: str | None
    require_time: bool = True
    keep_all: bool = False
    reposts: bool = False
    user: str | None = None
    found_columns: set[str] = field(default_factory=set)
    """Those fields of `columns` that some table has had so far."""


@dataclass(frozen=True)
class Rows:
    """A few thousand records of one file, as columns of raw values."""

    format: str
    fields: dict[str, Sequence[Any]]
    places: Sequence[int]
    unit: str = "line"
    """What the places count."""
    skipped: dict[int, Reason] = field(default_factory=dict)
    naive_is_utc: bool = False

    @classmethod
    def of(
        cls, format: str, places: Sequence[int], found: Sequence[Row | Reason], unit: str = "line"
    ) -> "Rows":
        rows = [item if isinstance(item, dict) else {} for item in found]
        fields: dict[str, Sequence[Any]] = {
            name: [row.get(name) for row in rows] for name in set().union(*rows)
        }
        reasons = (item.get("skip") if isinstance(item, dict) else item for item in found)
        skipped = {row: reason for row, reason in enumerate(reasons) if reason}
        return cls(format, fields, places, unit, skipped)

    def __len__(self) -> int:
        return len(self.places)

    def place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]:,}"

    def get(self, name: str) -> Sequence[Any]:
        return self.fields[name] if name in self.fields else [None] * len(self)

    def skip(self, marks: Iterable[object], reason: Reason) -> None:
        """Leave out the rows whose mark is true. The first reason given for a row stands."""
        for row in compress(count(), marks):
            self.skipped.setdefault(row, reason)


def chunks(items: Iterable[T]) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, CHUNK)):
        yield chunk


def collect(format: str, found: Iterable[tuple[int, Row | Reason]]) -> Iterator[Rows]:
    """Turn a format's records, each after its line in the file, into columns."""
    for chunk in chunks(found):
        lines, items = zip(*chunk, strict=True)
        yield Rows.of(format, lines, items)
