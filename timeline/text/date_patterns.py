"""The ways in which English writes a date. Each pattern starts from every word of one role at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeline.text.date_cursor import Cursor, Days, Flags, Numbers
from timeline.text.date_words import Precision, Role

# How far ahead a date may lie when its year or week is not given, from firmly past to firmly future.
WEEKDAYS_AHEAD = np.array([0, 0, 2, 4, 6])
DAYS_AHEAD = np.array([14, 45, 120, 180, 270])
MONTHS_AHEAD = np.array([0, 1, 3, 6, 11])


class _Match(NamedTuple):
    found: Flags
    first: Cursor
    last: Cursor
    day: Days
    precision: Precision | NDArray[Any]
    explicit: bool

    def columns(self) -> list[NDArray[Any]]:
        columns = self.first.row, self.first.at, self.last.at, self.day, self.precision, self.explicit
        return [np.broadcast_to(column, self.found.shape)[self.found] for column in columns]


def _calendar(year: Numbers, month: Numbers | int, day: Numbers | int) -> Days:
    """The days with these numbers, or NaT where there is none."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + np.asarray(day - 1, "timedelta64[D]")
    real = (days.astype("datetime64[M]") == months) & (month >= 1) & (month <= 12)
    return np.where(real, days, np.datetime64("NaT", "D"))


def _weekday(days: Days) -> Numbers:
    return (days.astype(np.int64) + 3) % 7


def _moved(today: Days, steps: Numbers, unit: Numbers) -> Days:
    """The first day of the period that lies some days, weeks, months or years from today."""
    months, years = ((today.astype(f"datetime64[{code}]") + steps).astype(today.dtype) for code in "MY")
    periods = [today + steps, today - _weekday(today) + 7 * steps, months]
    moved: Days = np.select([unit == each for each in Precision], [*periods, years], today)
    return moved


def _is_year(word: Cursor) -> Flags:
    return word.has(Role.YEAR) & ~(word + 1).has(Role.COUNTED)


def _is_unit(word: Cursor, unit: Precision) -> Flags:
    return word.has(Role.UNIT) & np.equal(word.value, unit)


def _is_shifted(word: Cursor, unit: Precision) -> Flags:
    return word.has(Role.SHIFT) & _is_unit(word + 1, unit)


def _year_and_month(days: Days) -> tuple[Numbers, Numbers]:
    years, months = np.divmod(days.astype("datetime64[M]").astype(np.int64), 12)
    return years + 1970, months + 1


def _likely_year(month: Cursor, day: Numbers, shift: Numbers) -> Numbers:
    """The latest year that does not put the date too far ahead. A day or a shift of 0 is none."""
    today = month.today
    this_year, this_month = _year_and_month(today)
    tense = np.where(shift != 0, 2 * shift, month.tense()) + 2
    months_on = (month.value - this_month) % 12
    days_on = months_on * 30.4 + day - (today - today.astype("datetime64[M]")).astype(np.int64) - 1
    too_far = np.where(day > 0, days_on > DAYS_AHEAD[tense], months_on > MONTHS_AHEAD[tense])
    # "Last March", written in March, is a year ago.
    year: Numbers = this_year + (month.value < this_month) - too_far + shift * ((months_on == 0) & (day == 0))
    return year


def _month(month: Cursor) -> _Match:
    """March 16, the 16th of March 2003, Sept. 11 , 2001, Tuesday 4 May, May 2004, last June."""
    after = month + 1 + (month.has(Role.SHORT) & (month + 1).has(Role.STOP))
    after = after + (after.has(Role.THE) & (after + 1).has(Role.ORDINAL))
    before = month - 1 - ((month - 1).has(Role.OF) & (month - 2).has(Role.ORDINAL))
    day_before = before.has(Role.DAY_NUMBER)
    day_after = after.has(Role.DAY_NUMBER) & ~(after + 1).has(Role.COUNTED)
    day_after &= ~day_before | (after + 1).skip(Role.COMMA).has(Role.YEAR) | (before - 1).has(Role.CAPITAL)
    day_after &= ~(day_before & (before - 1).has(Role.WEEKDAY))
    dated = day_before | day_after
    number = after.where(day_after, before)
    first, last = before.where(dated & ~day_after, month), after.where(day_after, month)

    tail = (after + day_after).skip(Role.COMMA | Role.OF)
    has_year, shifted_year = _is_year(tail), _is_shifted(tail, Precision.YEAR)
    shifted_year &= ~(tail - 1).has(Role.COMMA)
    last = (tail + shifted_year).where(has_year | shifted_year, last)
    shift = first - 1
    shifted = shift.has(Role.SHIFT) & ~(shift - 1).has(Role.DETERMINER) & ~has_year
    weekday = shift.skip(Role.THE, -1).skip(Role.COMMA, -1)
    first = weekday.where(dated & weekday.has(Role.WEEKDAY), shift.where(shifted, first))

    today, day = month.today, np.where(dated, number.value, 1)
    year = _likely_year(month, np.where(dated, day, 0), shift.value * shifted)
    year = np.where(shifted_year, _year_and_month(today)[0] + tail.value, year)
    year = np.where(has_year, tail.value, year)
    # "From March 3 to April 5, 2003" gives its year once.
    borrows = ~has_year & np.roll(has_year, -1) & (last + 1).has(Role.RANGE)
    borrows &= (np.roll(first.at, -1) == last.at + 2) & (np.roll(month.row, -1) == month.row)
    year = np.where(borrows, np.roll(year, -1) - (month.value > np.roll(month.value, -1)), year)

    sure = ~month.has(Role.DOUBTFUL)
    named = month.has(Role.CAPITAL) & ~month.has(Role.SHORT) & ~(month + 1).has(Role.CAPITAL | Role.OF)
    led = shifted | shift.has(Role.LEAD) | (shift.has(Role.WEAK_LEAD) & (month.value != 5) & named)
    alone = month.has(Role.LEAD) | (led & (sure | month.has(Role.CAPITAL)))
    credible = sure | month.has(Role.CAPITAL) | number.has(Role.ORDINAL)
    found = has_year | np.where(dated, credible, alone)
    # "In May of that year" belongs to some other date's year.
    found &= ~_is_unit(tail + 1, Precision.YEAR) | tail.has(Role.COUNT | Role.SHIFT)
    days = _calendar(year, month.value, day)
    days[np.isnat(today) & ~has_year & ~borrows] = "NaT"
    return _Match(found, first, last, days, np.where(dated, Precision.DAY, Precision.MONTH), True)


def _day_of_week(word: Cursor) -> _Match:
    """On Tuesday, last Friday, Monday of next week."""
    shift, week = word - 1, (word + 1).skip(Role.OF)
    shifted, in_week = shift.has(Role.SHIFT), _is_shifted(week, Precision.WEEK)
    within_week = word.value - _weekday(word.today)
    ahead = within_week % 7
    moved = shifted & (shift.value != 0)
    future = np.where(
        moved, shift.value > 0, ahead <= WEEKDAYS_AHEAD[np.minimum(word.tense() + shifted + 2, 4)]
    )
    steps = np.where(ahead == 0, 7 * moved * shift.value, np.where(future, ahead, ahead - 7))
    steps = np.where(in_week, within_week + 7 * week.value, steps)
    # The Sunday Times is a newspaper, and Black Friday no news of last week.
    title = (word + 1).has(Role.CAPITAL) & (shift.has(Role.THE) | (word + 1).has(Role.COUNTED))
    found = ~title & ~shift.has(Role.HABIT)
    first, last = shift.where(shifted, word), (week + 1).where(in_week, word)
    return _Match(found, first, last, word.today + steps, Precision.DAY, False)


def _near_day(word: Cursor) -> _Match:
    """Yesterday, tonight, the day after tomorrow."""
    twice = (word - 1).has(Role.BEFORE_AFTER) & _is_unit(word - 2, Precision.DAY)
    # USA Today, the Today programme.
    title = word.has(Role.CAPITAL) & (word.value == 0) & (word - 1).has(Role.CAPITAL | Role.THE)
    day = word.today + word.value * (1 + twice)
    return _Match(~title, (word - 2).where(twice, word), word, day, Precision.DAY, False)


def _shifted_period(shift: Cursor) -> _Match:
    """Last night, this morning, next week, last year; but not "the last year of the war"."""
    period = shift + 1
    part = period.has(Role.DAY_PART) & (shift.value <= 0)
    unit = np.where(part, Precision.DAY, period.value)
    found = part | (period.has(Role.UNIT) & ~period.has(Role.COUNTED) & (unit != Precision.DAY))
    found &= ~(shift - 1).has(Role.DETERMINER)
    return _Match(found, shift, period, _moved(shift.today, shift.value, unit), unit, False)


def _ago(ago: Cursor) -> _Match:
    """Two days ago, a year ago."""
    count, unit = ago - 2, ago - 1
    found = count.has(Role.COUNT) & unit.has(Role.UNIT)
    return _Match(found, count, ago, _moved(ago.today, -count.value, unit.value), unit.value, False)


def _year(year: Cursor) -> _Match:
    """In 1998, the 2004 election."""
    weakly_led = (year - 1).has(Role.WEAK_LEAD) & ((year.value % 100 != 0) | (year - 1).has(Role.DETERMINER))
    found = _is_year(year) & ((year - 1).has(Role.LEAD) | weakly_led)
    return _Match(found, year, year, _calendar(year.value, 1, 1), Precision.YEAR, True)


def _full_date(date: Cursor) -> _Match:
    """2003-03-16, 16/3/2003."""
    day = _calendar(date.value // 10000, date.value // 100 % 100, date.value % 100)
    return _Match(~np.isnat(day), date, date, day, Precision.DAY, True)


PATTERNS = {
    Role.MONTH: _month,
    Role.WEEKDAY: _day_of_week,
    Role.NEAR_DAY: _near_day,
    Role.SHIFT: _shifted_period,
    Role.AGO: _ago,
    Role.YEAR: _year,
    Role.FULL_DATE: _full_date,
}
