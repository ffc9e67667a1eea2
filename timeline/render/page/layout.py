"""What the templates need to know of a timeline: its sections, its colours and each entry's prominence."""

import datetime
import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from timeline.entries import Entry, Excerpt, Thread, Timeline
from timeline.render import wording
from timeline.render.page.overview import draw_overview
from timeline.render.passages import Reading, credit, read

_COLOURS = 10  # As many as base.css defines.
# A kind of event has the same colour in everyone's timeline.
_CATEGORIES = (
    *("career", "family", "education", "award", "release"),
    *("appearance", "health", "move", "travel", "incident"),
)


class ShownPost(NamedTuple):
    text: str
    warning: str | None
    author: str | None
    """None for the subject's own post."""
    date: str | None
    link: str | None


class Sheet:
    """One timeline's part of the page. `key` names it in the address."""

    def __init__(self, timeline: Timeline, key: str) -> None:
        self.timeline, self.key = timeline, key
        self.title = wording.title(timeline)
        self.person = timeline.kind == "person"
        self.handle = wording.handle(timeline.subject) if self.person and timeline.name else None
        self.overview = draw_overview(timeline)
        self._zone = _zone_of(timeline)
        self._ranks = sorted(entry.rank for entry in timeline.entries)

        categories = Counter(entry.category for entry in timeline.entries if entry.category)
        self.categories = categories.most_common()
        known = [*_CATEGORIES, *sorted(set(categories).difference(_CATEGORIES))]
        self.category_colour = {name: index % _COLOURS for index, name in enumerate(known)}

        days = Counter(id for entry in timeline.entries for id in {each.thread for each in entry.excerpts})
        self.threads: list[tuple[Thread, int]] = sorted(
            ((thread, days[thread.id]) for thread in timeline.threads if days[thread.id] and not self.person),
            key=lambda pair: -pair[1],
        )
        self.thread_colour = {thread.id: index % _COLOURS for index, (thread, _) in enumerate(self.threads)}

    def periods(self) -> Iterator[tuple[str, Iterator[Reading]]]:
        """The entries by year, or by month where there are several a month."""
        months = {(entry.date.year, entry.date.month) for entry in self.timeline.entries}
        monthly = len(self.timeline.entries) >= (5 if self.person else 3) * len(months)

        def period(reading: Reading) -> str:
            day = reading.entry.date
            return f"{wording.MONTHS[day.month - 1]} {day.year}" if monthly else str(day.year)

        return groupby(read(self.timeline), period)

    def prominence(self, entry: Entry) -> str:
        for name, share in (("lead", 0.15), ("major", 0.5)):
            if entry.rank <= self._ranks[math.ceil(share * len(self._ranks)) - 1]:
                return name
        return "minor"

    def shown(self, posts: list[Excerpt], known: datetime.date | None) -> Iterator[ShownPost]:
        """A post of the `known` day, which stands beside it already, is not dated again."""
        for post in posts:
            author, day = credit(self.timeline, post), self._day_of(post)
            date = None if day in (None, known) else _posted(day)
            link = wording.web_address(post.url)
            yield ShownPost(post.text, post.warning, author and wording.handle(author), date, link)

    def _day_of(self, post: Excerpt) -> datetime.date | None:
        try:
            time = datetime.datetime.fromisoformat(post.time or "")
            return (time.astimezone(self._zone) if time.tzinfo else time).date()
        except (ValueError, OverflowError):
            return None


def lay_out(timelines: list[Timeline]) -> list[Sheet]:
    sheets: dict[str, Sheet] = {}
    for timeline in timelines:
        key = "_".join(wording.one_line(timeline.subject).split()) or "_"
        while key in sheets:
            key += f"-{len(sheets) + 1}"
        sheets[key] = Sheet(timeline, key)
    return list(sheets.values())


def _zone_of(timeline: Timeline) -> datetime.tzinfo:
    """The zone of the entries' dates. A file from elsewhere may name one that is unknown here."""
    try:
        return ZoneInfo(timeline.settings["timezone"])
    except (KeyError, ValueError, OSError, TypeError):
        return datetime.UTC


@lru_cache(maxsize=8192)
def _posted(day: datetime.date) -> str:
    return f"Posted {wording.short_date(day)}"
