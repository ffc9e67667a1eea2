"""Reading gold files: timelines of news stories, and the events of people's lives."""

import datetime
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timeline.errors import InputError
from timeline.files import PathLike

NEWS = "news timelines"
PEOPLE = "people's events"
SAVED = "saved timelines"
SHAPES = {
    NEWS: '{"entries": [{"date": ..., "sentences": [...]}]} or [[date, [sentence, ...]], ...]',
    PEOPLE: '{"user": ..., "post_ids": [...]}',
}
VALUE_START = re.compile(r"\S")


@dataclass(frozen=True)
class GoldEvent:
    """An event that a person's timeline should hold.

    Examples
    --------
    >>> GoldEvent("ada", frozenset({"17", "18"}), category="career").major
    False
    """

    user: str
    post_ids: frozenset[str]
    """Every post from which a reader would learn of the event."""
    category: str | None = None
    major: bool = False


def read_news_gold(path: PathLike) -> list[dict[datetime.date, list[str]]]:
    """Read gold news timelines, one a line, in our format or in that of news-tls.

    Parameters
    ----------
    path : str or path
        A file, or a folder that holds ``timelines.jsonl``.

    Returns
    -------
    list of dict
        Each timeline's sentences by date, in date order. Entries of one date are joined.

    Examples
    --------
    >>> with open("gold.jsonl", "w", encoding="utf-8") as file:
    ...     print('[["2021-06-14", ["The bridge closes."]]]', file=file)
    >>> read_news_gold("gold.jsonl")
    [{datetime.date(2021, 6, 14): ['The bridge closes.']}]
    """
    timelines = []
    for place, value in _values_of_kind(_file_in(path, "timelines.jsonl"), NEWS):
        entries = value["entries"] if isinstance(value, dict) else value
        if not entries or not isinstance(entries, list):
            raise InputError(f"{place}: this timeline has no entries")
        days: dict[datetime.date, list[str]] = {}
        for number, entry in enumerate(entries, 1):
            day, sentences = _news_entry(entry, f"{place}: entry {number}")
            days.setdefault(day, []).extend(sentences)
        timelines.append(dict(sorted(days.items())))
    return timelines


def read_gold_events(path: PathLike) -> list[GoldEvent]:
    """Read people's gold events, one a line: `user`, `post_ids` and, if known, `category` and `major`.

    Parameters
    ----------
    path : str or path
        A file, or a folder that holds ``events.jsonl``.

    Examples
    --------
    >>> with open("events.jsonl", "w", encoding="utf-8") as file:
    ...     print('{"user": "ada", "post_ids": ["17"]}', file=file)
    >>> read_gold_events("events.jsonl")
    [GoldEvent(user='ada', post_ids=frozenset({'17'}), category=None, major=False)]
    """
    events = []
    for place, value in _values_of_kind(_file_in(path, "events.jsonl"), PEOPLE):
        user, ids, category = (
            value.get("user"),
            value.get("post_ids") or value.get("post_id"),
            value.get("category"),
        )
        ids = ids if isinstance(ids, list) else [ids]
        if not all(type(name) in (str, int) and name != "" for name in [user, *ids]):
            raise InputError(f"{place}: an event needs a user and at least one post's id in post_ids")
        category = category if isinstance(category, str) else None
        events.append(
            GoldEvent(str(user), frozenset(map(str, ids)), category, value.get("major") in (True, 1))
        )
    return events


def holds_news_gold(path: PathLike) -> bool:
    """Whether a file begins like gold news timelines, the shape in which other systems write theirs."""
    try:
        return next((_kind_of(value) == NEWS for _, value in _values(path)), False)
    except InputError:
        return False


def read_lines(path: PathLike) -> list[tuple[int, str]]:
    """Return the lines that are not blank, with their numbers."""
    return [(number, line) for number, line in enumerate(_read_text(path).splitlines(), 1) if line.strip()]


def _file_in(path: PathLike, name: str) -> PathLike:
    return Path(path, name) if Path(path).expanduser().is_dir() else path


def _read_text(path: PathLike) -> str:
    try:
        content = Path(path).expanduser().read_bytes()
        content = gzip.decompress(content) if Path(path).suffix == ".gz" else content
        return content.decode(json.detect_encoding(content))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    except UnicodeDecodeError:
        raise InputError(f"cannot read {path}: it is not UTF-8 text") from None


def _values(path: PathLike) -> Iterator[tuple[str, Any]]:
    """Yield each JSON value after its file and line. A value may span lines."""
    text, decoder = _read_text(path), json.JSONDecoder()
    line, start, end = 1, 0, 0
    while found := VALUE_START.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too long or too deeply nested")
            raise InputError(f"{path}:{getattr(error, 'lineno', line)}: not JSON ({cause})") from None
        is_array = isinstance(value, list) and value and isinstance(value[0], dict) and _kind_of(value[0])
        yield from ((f"{path}:{line}", each) for each in (value if is_array else [value]))


def _kind_of(value: Any) -> str | None:
    if isinstance(value, list):
        return NEWS if not value or isinstance(value[0], list) or "sentences" in _keys(value[0]) else None
    kinds = {"timelines": SAVED, "entries": NEWS, "post_ids": PEOPLE, "post_id": PEOPLE}
    return next((kind for key, kind in kinds.items() if key in _keys(value)), None)


def _keys(value: Any) -> set[str]:
    return set(value) if isinstance(value, dict) else set()


def _values_of_kind(path: PathLike, wanted: str) -> list[tuple[str, Any]]:
    values = []
    for place, value in _values(path):
        if not value and value is not None:
            raise InputError(f"{place}: no entries")
        kind = _kind_of(value)
        if kind is None:
            raise InputError(f"{place}: not a gold file of {wanted}, whose lines are like {SHAPES[wanted]}")
        if kind != wanted:
            raise InputError(f"{place}: this file holds {kind}, but a gold file of {wanted} is needed")
        values.append((place, value))
    if not values:
        raise InputError(f"{path}: no entries")
    return values


def _news_entry(entry: Any, place: str) -> tuple[datetime.date, list[str]]:
    match entry:
        case {"date": str(day), "sentences": sentences} | [str(day), sentences]:
            sentences = [sentences] if isinstance(sentences, str) else sentences
        case _:
            raise InputError(f"{place} needs a date and its sentences")
    if not isinstance(sentences, list) or not all(isinstance(sentence, str) for sentence in sentences):
        raise InputError(f"{place} needs its sentences as a list of strings")
    try:
        return datetime.datetime.fromisoformat(day.strip()).date(), sentences
    except ValueError:
        raise InputError(f"{place} has the date {day[:40]!r}: write dates as YYYY-MM-DD") from None
