"""Choosing entries. page/filters.js applies the same rules in the browser."""

import datetime
import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from timeline.entries import Entry, Timeline
from timeline.errors import InputError
from timeline.estimator import check_count, check_day
from timeline.render.passages import credit
from timeline.render.wording import shorten

_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, kw_only=True)
class Filter:
    """The arguments of `Timeline.filter`."""

    top: int | None = None
    start: datetime.date | str | None = None
    end: datetime.date | str | None = None
    categories: Collection[str] = ()
    thread: str | int | None = None
    search: str | None = None

    def apply(self, timeline: Timeline) -> Timeline:
        check_count("top", self.top)
        start, end = (
            check_day("start", self.start) or datetime.date.min,
            check_day("end", self.end) or datetime.date.max,
        )
        if start > end:
            raise InputError(f"start, {start}, is after end, {end}")
        kept = [entry for entry in timeline.entries if start <= entry.date <= end]
        if self.categories:
            categories = set(map(_fold, self.categories))
            kept = [entry for entry in kept if _fold(entry.category or "") in categories]
        if self.thread is not None:
            followed = self.followed(timeline)
            kept = [entry for entry in kept if any(each.thread in followed for each in entry.excerpts)]
        if words := _fold(self.search or "").split():
            labels: dict[int | None, str] = {thread.id: thread.label for thread in timeline.threads}
            kept = [entry for entry in kept if all(map(_text(timeline, entry, labels).__contains__, words))]
        best = sorted(range(len(kept)), key=lambda index: kept[index].rank)[: self.top]
        kept = [kept[index] for index in sorted(best)]
        if timeline.entries and not kept:
            timeline = replace(timeline, note="No entry passes the filters.")
        used = {excerpt.thread for entry in kept for excerpt in entry.excerpts}
        return replace(
            timeline,
            entries=kept,
            threads=[thread for thread in timeline.threads if thread.id in used],
            volume={day: number for day, number in timeline.volume.items() if start <= day <= end},
        )

    def followed(self, timeline: Timeline) -> set[int]:
        """The ids of the threads with the wanted label, or else with that id."""
        wanted = _fold(str(self.thread))
        named = {each.id for each in timeline.threads if _fold(each.label) == wanted}
        numbered = {each.id for each in timeline.threads if str(each.id) == wanted}
        return numbered if isinstance(self.thread, int) else named or numbered


def select(timelines: list[Timeline], subjects: Collection[str], wanted: Filter) -> list[Timeline]:
    """Filter a file's timelines. A name that is in none of them is taken for a mistake."""
    if subjects:
        _check_known("timeline of", subjects, (each.subject for each in timelines))
        names = set(map(_name, subjects))
        timelines = [each for each in timelines if _name(each.subject) in names]
    if wanted == Filter():
        return timelines
    categories = (entry.category for each in timelines for entry in each.entries)
    _check_known("category", wanted.categories, filter(None, categories))
    if wanted.thread is not None and not any(map(wanted.followed, timelines)):
        labels = (thread.label for each in timelines for thread in each.threads)
        _check_known("thread", [str(wanted.thread)], labels)
    filtered = [wanted.apply(each) for each in timelines]
    return [each for each in filtered if each.entries] or filtered


def _check_known(what: str, names: Iterable[str], known: Iterable[str]) -> None:
    choices = {_name(choice): choice for choice in sorted(set(known))}
    for name in names:
        if _name(name) not in choices:
            advice = f"choose from {shorten(', '.join(choices.values()), 200)}" if choices else "it has none"
            raise InputError(f"the file has no {what} {name!r}: {advice}")


def _text(timeline: Timeline, entry: Entry, thread_labels: dict[int | None, str]) -> str:
    parts = [entry.label, entry.category, *(comment.text for comment in entry.comments)]
    for excerpt in entry.excerpts:
        parts += [excerpt.text, excerpt.warning, credit(timeline, excerpt), thread_labels.get(excerpt.thread)]
    return _fold(" ".join(filter(None, parts)))


def _name(text: str) -> str:
    return _fold(text).lstrip("@")


def _fold(text: str) -> str:
    """Ignore case, accents and the shape of apostrophes."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower().replace("’", "'")
