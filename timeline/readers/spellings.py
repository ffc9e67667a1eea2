"""One time, in any of the ways that people and programs write it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from timeline.readers.cells import is_nothing, to_string
from timeline.records import find_zone

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EXCEL_EPOCH = datetime(1899, 12, 30)
ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}

# English, then what differs in German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_TWITTER_MONTHS = {names[:3].title(): f"{month:02}" for month, names in enumerate(_MONTH_NAMES, 1)}
_ZONE_HOURS = {
    **{"z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "mez": 1},
    **{"mesz": 2, "eet": 2, "eest": 3, "msk": 3, "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12},
    **{"nzdt": 13, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
_CLOCK = re.compile(
    r"""(?<![\d:])(?P<hour>\d\d?)
    (?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?=\s*[ap]\.?m\b))
    \s*(?:(?P<half>[ap])\.?\s?m\b\.?|uhr|h\b)?
    \s*(?:(?P<zone>z|utc?|gmt|msk|mes?z|(?!sat|oct|okt|out|sept|set|mrt|at)[a-z]{1,4}t)\b)?
    \s*(?:(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?!\d))?
    (?(sign)\s*(?:\([^()]*\)|[a-z]{2,4}t\b|utc)?|(?(zone)\s*(?:\([^()]*\))?))""",
    re.VERBOSE,
)
_DOTTED_CLOCK = re.compile(r"(?<=\d\d[ t])\d\d?\.\d\d(\.\d\d)?(?=$| *[a-z+-])")
_PLACE = re.compile(r"(?<=\S)[ \[(]+([A-Z][a-z]+/[A-Z][\w/-]+)[])]?$")
_WORDS = re.compile(r"[^\W\d]+")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_AFTER_CLOCK = {
    *_MONTHS,
    *_WEEKDAYS,
    *(day[:3] for day in _WEEKDAYS),
    "on",
    "of",
    "de",
    "st",
    "nd",
    "rd",
    "th",
}
_NUMBER = re.compile(r"\d+([.,]\d+)?([eE]\+?\d+)?")
_PARTS = re.compile(r"\d+|[^\W\d]+")


class Curable(ValueError):
    """A time that cannot be read, for a reason that is worth telling."""


class Unordered(NamedTuple):
    """A time whose date, such as 01/02/2024, depends on the column's order."""

    days: dict[str, date]
    """By each order that gives a real day."""
    clock: time
    text: str


def parse_time(value: Any, zone: tzinfo, order: str | None) -> datetime | Unordered | None:
    """A missing value is None, a bare date a midnight with no zone, and anything else a ValueError."""
    if isinstance(value, str):
        if value[19:26] == " +0000 " and (month := _TWITTER_MONTHS.get(value[4:7])):
            value = f"{value[26:]}-{month}-{value[8:19]}Z"
        # fromisoformat would take digits for a date, and pass over "PM" before an offset.
        if value[4:5] == "-" and "M" not in value and "m" not in value:
            try:
                return datetime.fromisoformat(value)
            except ValueError:
                pass
        return None if is_nothing(value) else _parse_text(value.strip(), zone, order)
    if isinstance(value, date) and value == value:  # NaT is a datetime too.
        return value if isinstance(value, datetime) else datetime.combine(value, time())
    if isinstance(value, Real):
        return None if is_nothing(value) else _from_number(float(value))
    return parse_time(to_string(value), zone, order)


def _from_number(number: float) -> datetime:
    if 10_000 <= number < 80_000:
        return _EXCEL_EPOCH + timedelta(seconds=round(number * 86400))
    for digits in (8, 12, 14):  # 20240304, with the minutes, or with the seconds too
        if 19 <= number / 10 ** (digits - 2) < 21:
            text = str(int(number)).ljust(14, "0")
            return datetime.fromisoformat(f"{text[:8]}T{text[8:]}")
    for unit in (1, 10**3, 10**6, 10**9):
        if 1e8 <= number / unit < 1e10:
            return EPOCH + timedelta(seconds=number // unit)
    raise ValueError


def _parse_text(text: str, zone: tzinfo, order: str | None) -> datetime | Unordered:
    if len(text) > 100:
        raise ValueError
    if number := _NUMBER.fullmatch(text):
        if number[2] and len(number[1] or "") < 9:
            raise Curable("a spreadsheet has rounded it")
        return _from_number(float(text.replace(",", ".")))
    if text[8:9] == "T" and text[:8].isdigit():
        return datetime.fromisoformat(text)
    if place := _PLACE.search(text):
        rest = _parse_text(text[: place.start()], zone, order)
        return _in_place(rest, find_zone(place[1]))
    lowered = _DOTTED_CLOCK.sub(lambda clock: clock[0].replace(".", ":"), text.lower().replace("\u2212", "-"))
    found = _CLOCK.search(lowered)
    if found and (words := set(_WORDS.findall(lowered, found.end()))) and not words <= _AFTER_CLOCK:
        raise ValueError  # They may name a zone.
    days = _parse_day(f"{lowered[: found.start()]} {lowered[found.end() :]}" if found else lowered, order)
    clock = _parse_clock(found, days, zone) if found else time()
    return datetime.combine(days, clock) if isinstance(days, date) else Unordered(days, clock, text)


def _in_place(moment: datetime | Unordered, zone: tzinfo) -> datetime | Unordered:
    if isinstance(moment, Unordered):
        return moment._replace(clock=moment.clock.replace(tzinfo=moment.clock.tzinfo or zone))
    return moment.replace(tzinfo=moment.tzinfo or zone)


def _parse_clock(found: re.Match[str], days: date | dict[str, date], zone: tzinfo) -> time:
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "p")
    clock = time(hour, int(found["minute"] or 0), min(int(found["second"] or 0), 59))
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return clock.replace(tzinfo=timezone(-offset if found["sign"] == "-" else offset))
    if not (name := found["zone"]):
        return clock
    # CST and IST each name several zones. The user's own is the one that is meant.
    local = datetime.combine(days if isinstance(days, date) else min(days.values()), clock)
    if zone.tzname(local) == name.upper():
        return clock.replace(tzinfo=timezone(zone.utcoffset(local) or timedelta()))
    if name not in _ZONE_HOURS:
        raise Curable(f"name the zone {name.upper()} with --timezone")
    return clock.replace(tzinfo=timezone(timedelta(hours=_ZONE_HOURS[name])))


@lru_cache(maxsize=16384)
def _parse_day(text: str, order: str | None) -> date | dict[str, date]:
    parts = _PARTS.findall(text)
    numbers = [part for part in parts if part.isdigit()]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    if any(part in _ZONE_HOURS and _ZONE_HOURS[part] for part in parts):
        raise ValueError  # A zone away from its clock would be lost.
    if months and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _day(year, months[-1], day)
    if len(numbers) != 3 or months:
        raise ValueError
    first, second, third = numbers
    if len(first) == 4:
        return _day(first, second, third)
    arrangements = {"dmy": (third, second, first), "mdy": (third, first, second)}
    if "-" in text or order == "ymd" or int(first) > 31:
        arrangements["ymd"] = (first, second, third)
    days = {}
    for name, arrangement in arrangements.items():
        with suppress(ValueError):
            days[name] = _day(*arrangement)
    if not days:
        raise ValueError
    return days


def _day(year: str, month: int | str, day: str) -> date:
    if len(year) not in (2, 4):
        raise ValueError
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    return date(century + int(year), int(month), int(day))
