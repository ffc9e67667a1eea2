"""Any table, whatever file it came from: finding its header, and what its columns hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from timeline.errors import InputError
from timeline.readers import cells, privacy
from timeline.readers.formats import JSON_FORMATS, twitter_table
from timeline.readers.names import FIELDS, find_columns, simplify
from timeline.readers.rows import NotRecords, Reason, Request, Rows, WrongKind

HEADER_ROWS = 50
"""How far down a header is looked for."""

_CLOCK_ALONE = re.compile(
    r"\s*\d\d?:\d\d(:\d\d([.,]\d+)?)?\s*[-+a-zA-Z. ]*([-+]\d\d:?\d\d)?|\s*\d\d?\s*[apAP][mM]"
)
_IN_UTC = re.compile(r"(utc|gmt)(?!\s*[-+]0*[1-9])", re.IGNORECASE)
_DAY_NAMES = [name for name in FIELDS["posts"]["time"] if name != "time"]
_NOT_OF_ARTICLES = (
    "user",
    "username",
    "screenname",
    "handle",
    "articleid",
    "comment",
    "commentid",
    "parentid",
)
_KNOWN = {name for fields in FIELDS.values() for usual in fields.values() for name in usual}


@dataclass(frozen=True)
class Table:
    """A few thousand rows under one header."""

    name: str
    format: str
    header: Sequence[str]
    fetch: Callable[[Sequence[str]], Sequence[Any]]
    """Return the first of some columns. In JSON, each object gives the first of them that it has."""
    places: Sequence[int]
    unit: str
    skipped: dict[int, Reason]

    @cached_property
    def simple(self) -> dict[str, str]:
        """The header's names by their simple forms."""
        return {simplify(name): name for name in reversed(self.header)}

    def get(self, *simple_names: str) -> Sequence[Any]:
        names = [self.simple[name] for name in simple_names if name in self.simple]
        return self.fetch(names) if names else [None] * len(self.places)


def count_known(header: Sequence[str], request: Request) -> int:
    """Score a row as a header: above a title or a row of data, and far above either if it is complete."""
    found = find_columns(header, request)
    names = {simplify(name) for name in header}
    complete = "text" in found and "time" in found
    return 100 * complete + len(names & _KNOWN | {simplify(name) for each in found.values() for name in each})


def table_rows(table: Table, request: Request, complete: bool = True) -> Rows:
    """Map the columns to fields. `complete` is false where later rows may bring further columns."""
    rows = _export_rows(table, request)
    if rows is None:
        found = find_columns(table.header, request)
        if complete:
            check_header(table.name, table.header, request)
        request.found_columns.update(
            field for field, name in request.columns.items() if simplify(name) in table.simple
        )
        fields = {field: table.fetch(names) for field, names in found.items()}
        if "time" not in request.columns:
            fields["time"] = _whole_times(table, fields.get("time"))
        in_utc = bool(_IN_UTC.search(found.get("time", [""])[0]))
        rows = Rows(table.format, fields, table.places, table.unit, table.skipped, in_utc)
        if request.kind == "posts":
            if "text" not in request.columns:
                fields["text"] = twitter_table.full_texts(rows.get("text"), table.simple.keys(), table.get)
            twitter_table.tidy(rows, table.simple.keys(), table.get)
    for name in table.simple:
        if judge := privacy.JUDGES.get(name):
            rows.skipped.update({row: why for row, why in enumerate(map(judge, table.get(name))) if why})
    return rows


def check_header(name: str, header: Sequence[str], request: Request) -> None:
    names = {simplify(name) for name in header}
    if names & privacy.RECIPIENTS or {"from", "to"} <= names:
        raise WrongKind(f"{name}: has a column of recipients, and direct messages are never read")
    kind = _evident_kind(names, request.kind)
    if kind not in (None, request.kind) and "text" not in request.columns and not request.user:
        advice = "if that is wrong, name its text with --column text=NAME"
        raise WrongKind(f"{name}: holds {kind}, not {request.kind} ({advice})", "table")
    found = find_columns(header, request)
    dated = "time" in found or not request.require_time
    for needed, present in ("text", found.keys() & {"text", "title", "summary"}), ("time", dated):
        if not present:
            # A table with no header has data here, which may be private.
            shown = [name for name in header if re.fullmatch(r"(?!\d)[\w ()/-]{1,30}", name)][:12]
            among = f" among {', '.join(shown)}" * bool(shown)
            raise NotRecords(f"{name}: no {needed} column{among}; name it with --column {needed}=NAME")
    for column in (found[key][0] for key in ("text", "time", "user") if key in found):
        if header.count(column) > 1:
            raise InputError(f"{name}: two columns are named {column!r}; rename one")


def _evident_kind(names: set[str], wanted: str) -> str | None:
    """Plain records need only a text and a time, so only telling columns can show a mix-up."""
    if wanted == "articles" and names & {"tweetid", "retweetedtweet"}:  # Tweets may well be comments.
        return "posts"
    if "articleid" in names and names & {"parentid", "votes", "pick"}:
        return "comments"
    if wanted == "articles" and "user" in names and "title" not in names and names & {"likes", "replyto"}:
        return "posts"
    if "title" in names and names & {"url", "abstract"} and names.isdisjoint(_NOT_OF_ARTICLES):
        return "articles"
    return None


def _export_rows(table: Table, request: Request) -> Rows | None:
    """Read an export that has been saved as a table as if it were still JSON."""
    for export in JSON_FORMATS:
        if export.columns and all(simplify(key) in table.simple for key in export.keys):
            export.check_kind(table.name, request.kind)
            keys = (*export.keys, *export.columns)
            objects = (
                {key: None if value == "" else value for key, value in zip(keys, values, strict=True)}
                for values in zip(*(table.get(simplify(key)) for key in keys), strict=True)
            )
            found = [table.skipped.get(row) or export.read(one) for row, one in enumerate(objects)]
            return Rows.of(export.name, table.places, found, table.unit)
    return None


def _whole_times(table: Table, times: Sequence[Any] | None) -> Sequence[Any]:
    """Join a day and a time of day, or a year, a month and a day, that have columns of their own."""
    names = [name for name in _DAY_NAMES if name in table.simple]
    if names == ["day"] and {"year", "month"} <= table.simple.keys():
        parts = zip(*(cells.ids(table.get(part)) for part in ("year", "month", "day")), strict=True)
        days: Sequence[Any] = [f"{year}-{month}-{day}" if year else None for year, month, day in parts]
    elif "time" in table.simple and names:
        days = table.get(*names)
    else:
        return times or table.get()
    return list(map(_join_clock, days, table.get("time")))


def _join_clock(day: Any, time: Any) -> Any:
    clock = cells.to_string(time)
    if cells.is_nothing(time):
        return day
    if not _CLOCK_ALONE.fullmatch(clock):
        return time if len(clock) >= 8 and not clock.startswith("0.") else day
    written = re.sub(r"[ T]00:00:00$", "", cells.to_string(day))
    return day if ":" in written or written.isdigit() or not written else f"{written} {clock}"
