"""The chart of a timeline's whole span: bars of volume, and an axis. overview.js adds the entries."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date

from timeline.entries import Timeline
from timeline.render import wording

_MOST_BARS = 160
_MOST_TICKS = 7
_UNITS = ("day", "week", "month", "year", "decade", "century", "millennium")
_UNIT_DAYS = (1, 7, 30.4, 365, 3652, 36_524, 365_242)
_TICK_STEPS = (
    *(("day", step) for step in (1, 2, 4, 7)),
    *(("month", step) for step in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24_000)),
)


@dataclass(frozen=True)
class Overview:
    first: date
    days: int
    bars: str
    """An SVG path, in a box as wide as `days` and 100 high."""
    caption: str
    ticks: list[tuple[float, str]]
    """Each with its distance from the left, in per cent."""


def draw_overview(timeline: Timeline) -> Overview | None:
    span = wording.span(timeline)
    if span is None or not timeline.entries:
        return None
    first, last = span
    days = (last - first).days + 1
    # With few posts, narrow bars would all be 0 or 1 high.
    most = min(max(sum(timeline.volume.values()) // 2, 70), _MOST_BARS)
    unit = next(unit for unit, each in zip(_UNITS, _UNIT_DAYS, strict=True) if days / each <= most)
    starts = [start for start in _starts(first, last, unit) if start > first]
    edges = [0, *((start - first).days for start in starts), days]
    totals = [0] * (len(starts) + 1)
    for day, number in timeline.volume.items():
        totals[bisect_right(starts, day)] += number
    peak = max(totals)
    gap = min(days / len(totals) * 0.18, days / 250)
    bars = "".join(
        f"M{left + gap / 2:.6g} 100v-{max(round(100 * total / peak), 2)}H{max(right - gap / 2, left):.6g}V100"
        for left, right, total in zip(edges, edges[1:], totals, strict=False)
        if total > 0
    )
    caption = f"{wording.record_noun(timeline).capitalize()}s a {unit}, at most {peak:,}" if bars else ""
    return Overview(first, days, bars, caption, _ticks(first, last, days))


def _starts(first: date, last: date, unit: str, step: int = 1) -> list[date]:
    """The first day of every `step`th unit within the span. Weeks start on Monday."""
    if unit in ("day", "week"):
        step *= 7 if unit == "week" else 1
        start = first.toordinal() + (1 - first.toordinal()) % step
        return [date.fromordinal(day) for day in range(start, last.toordinal() + 1, step)]
    step *= {"month": 1, "year": 12, "decade": 120, "century": 1200, "millennium": 12_000}[unit]
    start = first.year * 12 + first.month - (first.day == 1)
    months = range(start + -start % step, last.year * 12 + last.month, step)
    return [date(month // 12, month % 12 + 1, 1) for month in months]


def _ticks(first: date, last: date, days: int) -> list[tuple[float, str]]:
    unit, step = next(
        (unit, step)
        for unit, step in _TICK_STEPS
        if days / step / (1 if unit == "day" else 30.4) <= _MOST_TICKS
    )
    ticks = []
    for index, day in enumerate(_starts(first, last, unit, step)):
        month = wording.MONTHS[day.month - 1][:3]
        if unit == "day":
            label = f"{day.day} {month}"
        elif step >= 12:
            label = str(day.year)
        else:
            label = f"{month} {day.year}" if index == 0 or first.year < last.year else month
        middle = 0.5 if unit == "day" else 0
        ticks.append((round(100 * ((day - first).days + middle) / days, 2), label))
    return ticks
