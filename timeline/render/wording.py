"""How every format words a title, a date, a count or a link."""

import datetime
import re
from urllib.parse import quote

from timeline.entries import Timeline

# Not `calendar`'s names, which follow the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
NO_TIMELINES = "There is no timeline to show."

# Control characters, and those that turn the text after them around. Joiners stay: scripts need them.
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
_ADDRESS = re.compile(r"https?://(?:[^/?#\s]*@)?(?:www\.)?([^/?#\s\\]+)", re.IGNORECASE)
_UNSAFE_IN_ADDRESS = re.compile(r'[\x00-\x20\x7f-\x9f"<>\\`\u202a-\u202e\u2066-\u2069]')
# Brackets count only in pairs, and a closing full stop belongs to the sentence. An address that was
# cut short with an ellipsis leads nowhere.
_ADDRESS_IN_TEXT = re.compile(
    r"(https?://\w(?:[.,;:!?']*+(?:[\w#$%&*+/=@~-]++|\([\w,.%-]*+\)))*+)(?![.]?…)", re.IGNORECASE | re.ASCII
)


def title(timeline: Timeline) -> str:
    return timeline.name or timeline.subject or "Timeline"


def handle(name: str) -> str:
    """An account's name with its @. A name with spaces is not an account's."""
    return name if name.startswith("@") or " " in name else f"@{name}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def entry_noun(timeline: Timeline) -> str:
    return "event" if timeline.kind == "person" else "day"


def record_noun(timeline: Timeline) -> str:
    return "post" if timeline.kind == "person" else "article"


def long_date(day: datetime.date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def short_date(day: datetime.date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]} {day.year}"


def span(timeline: Timeline) -> tuple[datetime.date, datetime.date] | None:
    """The first and last day with an entry, a post or an article."""
    days = [*timeline.volume, *(entry.date for entry in timeline.entries)]
    return (min(days), max(days)) if days else None


def summary(timeline: Timeline) -> str:
    """Such as "12 events from 1,400 posts, 3 May 2015 to 9 June 2017.", or why there are none."""
    days = span(timeline)
    if not timeline.entries or days is None:
        note = timeline.note or f"No {entry_noun(timeline)}s were found"
        return note + ("" if note.endswith((".", "!", "?")) else ".")
    words = count(len(timeline.entries), "event" if timeline.kind == "person" else "key day")
    if timeline.volume:
        words += f" from {count(sum(timeline.volume.values()), record_noun(timeline))}"
    return f"{words}, {' to '.join(map(long_date, sorted(set(days))))}."


def without_controls(text: str) -> str:
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return " ".join(without_controls(text).split())


def shorten(text: str, length: int) -> str:
    """Cut between words, where the script has spaces."""
    line = one_line(text)
    if len(line) <= length:
        return line
    space = line.rfind(" ", length // 2, length)
    return line[: space if space > 0 else length - 1].rstrip(",;:") + "…"


def web_address(url: str | None) -> str | None:
    """The address as a link may hold it, or None unless it is http or https."""
    if not url or not _ADDRESS.match(url := url.strip()):
        return None
    return _UNSAFE_IN_ADDRESS.sub(lambda unsafe: quote(unsafe[0]), url)


def host(url: str | None) -> str | None:
    found = _ADDRESS.match(url or "")
    return found[1] if found else None


def split_at_addresses(text: str) -> list[str]:
    """Plain text and web addresses in turn, starting with plain text."""
    return _ADDRESS_IN_TEXT.split(text) if "://" in text else [text]
