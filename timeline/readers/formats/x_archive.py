"""The scripts of an X archive, from Grailbird's monthly files to today's tweets.js."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from typing import Any

from timeline.readers.formats.kinds import Json, attempt
from timeline.readers.formats.tweets import link_targets, replace_links
from timeline.readers.formats.twitter_v1 import own_tweet
from timeline.readers.json_values import read_values
from timeline.readers.rows import Request, Row, Rows, Skip, WrongKind
from timeline.readers.spellings import parse_time
from timeline.readers.streams import Opened
from timeline.readers.unpacking import open_file

NAME = "X archive"

_PART = re.compile(rb"(?:window\.YTD\.|Grailbird\.data\.|window\.|var )(\w+)[\w.]*\s*=")
_TWEETS = re.compile(r"tweets?(_\d{4}_\d\d)?")
_MENTIONS = re.compile(r"(?:@\w+\s+)*")
_LINK_OR_SPACE = re.compile(r"https?://\S+|\s+")
_Notes = dict[int, list[str]]
"""The full texts of long posts, by the second in which they were made."""


def is_part(start: bytes) -> bool:
    return bool(_PART.match(start))


def read(opened: Opened, request: Request) -> Iterator[Rows]:
    part = _PART.match(opened.start)[1].decode()  # type: ignore[index]
    if not _TWEETS.fullmatch(part):
        advice = "give the whole archive, or its tweets.js"
        raise WrongKind(f"{opened.name}: a script with no tweets that may be read; {advice}", "X")
    if request.kind != "posts":
        raise WrongKind(f"{opened.name}: holds posts ({NAME}), not {request.kind}")
    accounts = [attempt(_username, account) for account in _read_beside(opened, "account")]
    owner = next((account["user"] for account in accounts if isinstance(account, dict)), None)
    notes: _Notes = defaultdict(list)
    for note in _read_beside(opened, "note-tweet"):
        attempt(_add_note, note, notes)
    for lines, tweets in read_values(opened):
        yield Rows.of(NAME, lines, [attempt(_tweet, tweet, owner, notes) for tweet in tweets])


def _read_beside(opened: Opened, stem: str) -> Iterator[Any]:
    for part in count():
        file = opened.file.beside(f"{stem}-part{part}.js" if part else f"{stem}.js")
        if file is None:
            return
        for neighbour in open_file(file):
            for _, values in read_values(neighbour):
                yield from values


def _username(account: Json) -> Row:
    return {"user": account.get("account", account)["username"].strip()}


def _second(time: Any) -> int:
    moment = parse_time(time, UTC, None)
    if not isinstance(moment, datetime):
        raise ValueError
    return int(moment.timestamp())


def _add_note(value: Json, notes: _Notes) -> None:
    note = value["noteTweet"]
    links = link_targets(note["core"].get("urls"), "shortUrl", "expandedUrl")
    notes[_second(note["createdAt"])].append(replace_links(note["core"]["text"], links))


def _tweet(value: Json, owner: str | None, notes: _Notes) -> Row | Skip:
    row = own_tweet(value.get("tweet", value), owner)
    if notes and isinstance(row, dict) and "…" in row["text"]:
        row["text"] = _complete(row["text"], _second(row["time"]), notes)
    return row


def _complete(text: str, second: int, notes: _Notes) -> str:
    """A note's id matches no tweet, and a thread is posted within a second, so the opening words decide."""
    mentions = _MENTIONS.match(text)[0]  # type: ignore[index]
    opening = _LINK_OR_SPACE.sub("", text[len(mentions) : text.rindex("…")])
    for gap in (0, 1, -1, 2, -2, 3, -3):
        for note in notes.get(second + gap, ()):
            own = _MENTIONS.match(note)[0]  # type: ignore[index]
            if len(opening) >= 20 and _LINK_OR_SPACE.sub("", note[len(own) :]).startswith(opening):
                return mentions.removesuffix(own) + note
    return text
