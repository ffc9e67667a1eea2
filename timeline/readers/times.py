"""A file's times, with what no single one can tell: day or month first, and placeholder midnights."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError
from timeline.readers import cells
from timeline.readers.rows import Request, Rows
from timeline.readers.spellings import EPOCH, ORDERS, Curable, Unordered, parse_time
from timeline.records import Times, find_zone

Dated = tuple[Rows, Times, NDArray[np.bool_]]
"""Rows with their times, and which of those are bare dates."""
_Parsed = list[datetime | Unordered | None]

_DAY = 86400
_NAIVE_EPOCH = EPOCH.replace(tzinfo=None)
_EARLIEST, _LATEST = (datetime(year, 1, 1, tzinfo=UTC).timestamp() for year in (1000, 3000))
# Twitter's archives show midnight for every tweet before its ids held a time.
_TIMED_TWEETS = datetime(2010, 11, 5, tzinfo=UTC).timestamp()


def date_rows(name: str, chunks: Iterable[Rows], request: Request) -> Iterator[Dated]:
    """Read a file's times. Rows are held back only until a later one settles how to read them."""
    column = _Column(name, request)
    held = []
    for rows in chunks:
        held.append((rows, column.parse(rows)))
        if column.is_settled():
            yield from (column.finish(*waiting) for waiting in held)
            held.clear()
    yield from (column.finish(*waiting) for waiting in held)


class _Column:
    def __init__(self, name: str, request: Request) -> None:
        self.name, self.request, self.zone = name, request, find_zone(request.timezone)
        self.orders = {request.date_order} if request.date_order else set(ORDERS)
        self.settled_by = f"--date-order is {request.date_order}"
        self.has_unordered = self.has_clock = False
        self.zoned_midnights = 0

    def is_settled(self) -> bool:
        knows_order = len(self.orders) == 1 or not self.has_unordered
        return knows_order and (self.has_clock or not self.zoned_midnights)

    def parse(self, rows: Rows) -> _Parsed:
        parsed: _Parsed = []
        zone, order = self.zone, self.request.date_order
        for row, value in enumerate(rows.get("time")):
            try:
                parsed.append(parse_time(value, zone, order))
            except (ValueError, OverflowError) as error:
                parsed.append(None)
                self._refuse(rows, row, f": {error}" if isinstance(error, Curable) else "")
        for row, moment in enumerate(parsed):
            if isinstance(moment, Unordered):
                self._narrow(moment, rows, row)
            if moment and not self.has_clock:
                clock = moment.clock if isinstance(moment, Unordered) else moment
                self.has_clock = bool(clock.hour or clock.minute or clock.second)
                self.zoned_midnights += clock.tzinfo is not None
        return parsed

    def _refuse(self, rows: Rows, row: int, advice: str = "") -> None:
        if self.request.require_time:
            shown = cells.to_string(rows.get("time")[row])[:40]
            rows.skipped.setdefault(row, f"cannot read the time {shown!r}{advice}")

    def _narrow(self, moment: Unordered, rows: Rows, row: int) -> None:
        self.has_unordered = True
        if self.orders <= moment.days.keys():
            return
        evidence = f"{moment.text!r} has the {' or '.join(ORDERS[order] for order in moment.days)}"
        if self.orders.isdisjoint(moment.days):
            raise InputError(f"{self.name}, {rows.place(row)}: {evidence}, but {self.settled_by}")
        self.orders &= moment.days.keys()
        self.settled_by = f"at {rows.place(row)}, {evidence}"

    def _arrange(self, moment: Unordered, rows: Rows, row: int) -> datetime | None:
        days = {moment.days[order] for order in self.orders}
        if len(days) == 1:
            return datetime.combine(days.pop(), moment.clock)
        if self.request.keep_all:
            return None
        choices = " or ".join(f"--date-order {order} ({ORDERS[order]})" for order in sorted(self.orders))
        raise InputError(
            f"{self.name}, {rows.place(row)}: the date {moment.text!r} is ambiguous; give {choices}"
        )

    def finish(self, rows: Rows, parsed: _Parsed) -> Dated:
        moments = [
            self._arrange(moment, rows, row) if isinstance(moment, Unordered) else moment
            for row, moment in enumerate(parsed)
        ]
        naive = np.array([moment is not None and moment.tzinfo is None for moment in moments], np.bool_)
        since = [
            np.nan
            if moment is None
            else (moment - (EPOCH if moment.tzinfo else _NAIVE_EPOCH)).total_seconds()
            for moment in moments
        ]
        seconds = np.floor(since)
        if self.request.require_time:
            rows.skip(np.isnan(seconds).tolist(), "it has no time")
        for row in np.flatnonzero(
            (seconds < _EARLIEST) | (seconds > _LATEST) | (seconds == 0) & ~naive
        ).tolist():
            self._refuse(rows, row)
            seconds[row] = np.nan

        bare = self._find_bare_dates(rows, moments, seconds, naive)
        if self.zone.key != "UTC" and not rows.naive_is_utc:
            for row in np.flatnonzero(naive & ~bare & ~np.isnan(seconds)).tolist():
                seconds[row] -= self.zone.utcoffset(moments[row]).total_seconds()  # type: ignore[union-attr]
        return rows, seconds.astype("datetime64[s]"), bare

    def _find_bare_dates(
        self,
        rows: Rows,
        moments: list[datetime | None],
        seconds: NDArray[np.float64],
        naive: NDArray[np.bool_],
    ) -> NDArray[np.bool_]:
        """A midnight is a placeholder unless there is reason to believe it. This moves it to UTC's."""
        stated = cells.flags(rows.get("date_only"))
        doubted = naive | (self.request.kind == "articles") | (seconds < _TIMED_TWEETS)
        if self.zoned_midnights >= 3 and not self.has_clock:
            doubted[:] = True
            for row, moment in enumerate(moments):
                if moment and (offset := moment.utcoffset()) and stated[row] != 0:
                    seconds[row] += offset.total_seconds()
        bare: NDArray[np.bool_] = (seconds % _DAY == 0) & np.where(np.isnan(stated), doubted, stated == 1)
        return bare
