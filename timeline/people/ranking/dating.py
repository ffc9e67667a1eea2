"""When an event happened, and which later posts look back on it."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from timeline.people.ranking.feed import Feed, Rows
from timeline.people.ranking.folding import Group
from timeline.people.ranking.labels import Phrase
from timeline.text.dates import Precision, find_dates

_DAYS_IN = {Precision.DAY: 1, Precision.WEEK: 7, Precision.MONTH: 31, Precision.YEAR: 366}
_LONGEST_DELAY = np.timedelta64(240, "D")
_YEAR = re.compile(r"\d{4}")
_CLEAR_REPORT = 1.5
"""A post whose log-odds are within this of the shown post's reports the event; the rest only allude to it."""
_BOUND = re.compile(
    r"\b(since|until|till|by|before|after|than|from|ago|due|of|starts?|starting)\s+(on\s+|in\s+)?$", re.I
)
_LOOKS_BACK = re.compile(r" ago\b|anniversary|throwback|#tbt|remember|last year|last month")


class _Mention(NamedTuple):
    day: np.datetime64
    length: int
    """Of the period, in days."""
    ahead: int
    """The days from the post to the period's start."""
    start: int


def _mentions(feed: Feed, rows: Rows) -> dict[int, list[_Mention]]:
    """Return the dates that each post gives, but for bounds such as "since May"."""
    days = feed.life.days[feed.rows[rows]]
    dates = find_dates(feed.life.tokens.take(feed.rows[rows]), days)
    found = defaultdict(list)
    spans = zip(dates.start.tolist(), dates.end.tolist(), strict=True)
    for index, day, precision, (start, end) in zip(dates.row, dates.day, dates.precision, spans, strict=True):
        text, today, length = feed.texts[rows[index]], days[index], _DAYS_IN[precision]
        if _BOUND.search(text[max(start - 16, 0) : start]):
            continue
        if length > 1 and text[end - 3 : end + 6].lower() == "ago today":
            day, length = _same_day_in(day, precision, today), 1
        elif today - day > _LONGEST_DELAY and length == 1 and not _YEAR.search(text[start:end]):
            continue  # A day with no year, which could as well lie ahead.
        found[int(rows[index])].append(_Mention(day, length, int((day - today).astype(np.int64)), start))
    return found


def _same_day_in(start: np.datetime64, precision: int, today: np.datetime64) -> np.datetime64:
    """Return today's place in an earlier week, month or year."""
    day: np.datetime64
    if precision == Precision.WEEK:
        day = start + (today - start) % np.timedelta64(7, "D")
    else:
        month, this_month = start.astype("datetime64[M]"), today.astype("datetime64[M]")
        if precision == Precision.YEAR:
            month += this_month - today.astype("datetime64[Y]")
        day = month + (today - this_month)
    return day


def date_events(feed: Feed, groups: list[Group], phrases: list[Phrase]) -> list[np.datetime64]:
    """Date each event as its posts do, else at its first report. No event is dated after the feed's end."""
    reports = [g.rows[feed.log_odds[g.rows] >= feed.log_odds[g.shown] - _CLEAR_REPORT] for g in groups]
    mentions = _mentions(feed, np.concatenate(reports))
    days = feed.life.days[feed.rows]
    last_day, dates = days.max(), []
    for group, rows, phrase in zip(groups, reports, phrases, strict=True):
        key = [m for m in mentions[group.shown] if phrase.start <= m.start < phrase.end]
        anywhere = [m for row in (group.shown, *rows.tolist()) for m in mentions[row]]
        said = [m.day for m in key if m.length == 1 and m.day <= last_day]
        # "Last month" is better than the day of a late report, but not than a report from that month.
        said += [
            m.day for m in key if 1 < m.length <= min(31, -m.ahead) and m.day + m.length <= days[rows[0]]
        ]
        said += [m.day for m in anywhere if m.length == 1 and -7 <= m.ahead <= 0]
        dates.append(said[0] if said else days[rows[0]])
    return dates


def find_recollections(
    feed: Feed, groups: list[Group], dates: list[np.datetime64], free: Rows
) -> list[list[int]]:
    """Return, for each event, the `free` posts that look back to its date and resemble it."""
    recalled: list[list[int]] = [[] for _ in groups]
    rows = free[[_LOOKS_BACK.search(feed.texts[row].lower()) is not None for row in free.tolist()]]
    if not len(rows):
        return recalled
    shown, days = np.array([group.shown for group in groups]), np.array(dates)
    for row, mentions in _mentions(feed, rows).items():
        fits = np.zeros(len(groups), bool)
        for mention in mentions:
            if mention.ahead + mention.length <= 0:
                fits |= (mention.day <= days + 3) & (days < mention.day + mention.length + 3)
        events = np.flatnonzero(fits & (shown < row))
        if len(events):
            cosine = (feed.vectors[shown[events]] @ feed.vectors[[row]].T).toarray()[:, 0]
            resemblance = cosine * (0.5 + feed.kinds[shown[events]] @ feed.kinds[row])
            if resemblance.max() > 0.2:
                recalled[events[resemblance.argmax()]].append(row)
    return recalled
