"""The values of JSON Lines and of JSON documents, a block at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, islice
from typing import Any

import msgspec

from timeline.errors import InputError
from timeline.readers import limits
from timeline.readers.streams import BLOCK, Opened, split_lines

LISTS = ("orderedItems", "feed", "posts", "tweets", "statuses", "articles", "comments", "items", "records")
"""Keys under which a document keeps its records."""

_LONG_LIST = re.compile(rf'"({"|".join(LISTS)})"\s*:\s*\[')
_OUTBOX = re.compile(r'\{\s*"@context"(?:(?!"actor").)*?"orderedItems"\s*:\s*\[', re.DOTALL)
_ASSIGNMENT = re.compile(r"\s*(window\.YTD|Grailbird\.data)\.[\w.]+\s*=")
_BETWEEN = re.compile(r"[\s,;\ufeff]*(?:(?://[^\n]*\n|```\w*)\s*)*+")
_JOINT = re.compile(r'(\s*,\s*)\{\s*"[^"]*"')
_REFUSALS = (msgspec.DecodeError, RecursionError, UnicodeError)
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True)
class Invalid:
    """Stands in for a line that could not be parsed."""

    cause: str


Values = tuple[Sequence[int], Sequence[Any]]
"""Some values, after the line on which each begins."""


def is_json(start: bytes) -> bool:
    opens = re.compile(rb'\{\s*["}]|\[\s*([\[\]{]|"[^"]*"\s*[],]|\d+\s*,|$)|\{\s*$')
    # A comment, or the end of a line that was cut, may come first.
    opens_later = re.compile(rb'\{\s*"[^"]+"\s*:|[{[]\s*$')
    return bool(opens.match(start)) or any(map(opens_later.match, start.splitlines()[1:3]))


def read_values(opened: Opened) -> Iterator[Values]:
    """Yield each line's value, or else each item of a document's array, or each document."""
    blocks = opened.json_text()
    first = list(islice(blocks, 8))
    blocks = chain(first, blocks)
    if _has_one_a_line("".join(first)):
        return _line_values(opened.name, blocks)
    return iter(_Document(opened.name, blocks))


def _has_one_a_line(text: str) -> bool:
    lines = [line.rstrip() for line in text.lstrip().split("\n", 5)[:5]]
    if lines[0].startswith("[") or _ASSIGNMENT.match(text):
        return False
    if len(lines) == 1 and len(text) > BLOCK:  # The first line may be the only one, and too long.
        return not _LONG_LIST.search(text, 0, 4096)
    is_open = lines[0].endswith(("{", "["))
    return not is_open and any(line.startswith("{") and line.endswith(("}", "},")) for line in lines)


def _line_values(name: str, blocks: Iterator[str]) -> Iterator[Values]:
    first = 1
    for lines in split_lines(name, blocks):
        places: Sequence[int] = range(first, first + len(lines))
        first += len(lines)
        try:
            values = list(map(msgspec.json.decode, lines))
        except _REFUSALS:
            filled = [(place, line) for place, line in zip(places, lines, strict=True) if line.strip()]
            places = [place for place, _ in filled]
            values = [_parse_leniently(line, name, place) for place, line in filled]
        yield places, values


def _parse_leniently(line: str, name: str, place: int) -> Any:
    """Python writes NaN and halves of emoji, which msgspec refuses."""
    try:
        return _DECODER.decode(line.strip("\ufeff, \t"))
    except RecursionError:
        raise limits.too_deep(f"{name}, line {place:,}") from None
    except ValueError:
        return Invalid("not valid JSON, or cut off")


class _Document:
    """Walks the outermost array itself, so that only one of its items has to fit in memory."""

    def __init__(self, name: str, blocks: Iterator[str]) -> None:
        self.name, self.blocks = name, blocks
        self.text, self.at, self.line, self.reads = "", 0, 1, 0

    def __iter__(self) -> Iterator[Values]:
        for _, block in groupby(self._values(), key=lambda _: self.reads):
            lines, values = zip(*block, strict=True)
            yield lines, values

    def _values(self) -> Iterator[tuple[int, Any]]:
        self._read_more()
        if assignment := _ASSIGNMENT.match(self.text):
            self._move(assignment.end())
        while character := self._next_character():
            if character == "[":
                self._move(self.at + 1)
                yield from self._items()
                continue
            if outbox := _OUTBOX.match(self.text, self.at, self.at + 65536):
                yield from self._inner_list(outbox.end())
                continue
            try:
                yield self._value()
            except limits.TooLong:
                if not (found := _LONG_LIST.search(self.text, self.at, self.at + 65536)):
                    raise
                yield from self._inner_list(found.end())

    def _inner_list(self, start: int) -> Iterator[tuple[int, Any]]:
        self._move(start)
        yield from self._items()
        # What follows the list is the end of the object around it.
        self.text, self.at = '{"":0' + self.text[self.at :], 0
        self._value()

    def _items(self) -> Iterator[tuple[int, Any]]:
        tried = 0
        while (character := self._next_character()) != "]":
            if not character:
                raise InputError(f"{self.name}: the JSON is cut off at line {self.line:,}")
            yield self._value()
            if tried != self.reads:
                tried = self.reads
                yield from self._like_items()
        self._move(self.at + 1)

    def _like_items(self) -> Iterable[tuple[int, Any]]:
        """Parse at once the items up to the last that begins as the next does: msgspec is twice as fast.

        A wrong guess at where they end gives invalid JSON, and then they are parsed one at a time.
        """
        if joint := _JOINT.match(self.text, self.at):
            run = self.text[self.at : self.text.rfind(joint[0])]
            with suppress(*_REFUSALS):
                values, pieces = msgspec.json.decode(f"[0{run}]")[1:], run.split(joint[0])[1:]
                if len(values) == len(pieces):
                    gap = joint[0].count("\n")
                    first = self.line + joint[1].count("\n")
                    lines = accumulate((piece.count("\n") + gap for piece in pieces), initial=first)
                    self.at += len(run)
                    *starts, end = lines
                    self.line += end - first
                    return zip(starts, values, strict=True)
        return ()

    def _value(self) -> tuple[int, Any]:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.at)
            except RecursionError:
                raise limits.too_deep(f"{self.name}, line {self.line:,}") from None
            except ValueError as error:
                stop, cause = getattr(error, "pos", self.at), getattr(error, "msg", "Number too long")
                unfinished = cause.startswith("Unterminated") or stop > len(self.text) - 16
                if unfinished and len(self.text) - self.at > limits.RECORD_SIZE:
                    raise limits.too_long(f"{self.name}, line {self.line:,}") from None
                if not (unfinished and self._read_more()):
                    line = self.line + self.text.count("\n", self.at, stop)
                    problem = f"the JSON is {'cut off or ' * unfinished}not valid ({cause})"
                    raise InputError(f"{self.name}, line {line:,}: {problem}") from None
            else:
                line = self.line
                self._move(end)
                return line, value

    def _next_character(self) -> str:
        while True:
            self._move(_BETWEEN.match(self.text, self.at).end())  # type: ignore[union-attr]
            if self.at < len(self.text) or not self._read_more():
                return self.text[self.at : self.at + 1]

    def _move(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _read_more(self) -> bool:
        """Quadruple what is unparsed, so that a long value is tried only a few times."""
        parts = [self.text[self.at :]]
        size = len(parts[0])
        goal = min(4 * size, limits.RECORD_SIZE)
        for block in self.blocks:
            parts.append(block)
            if (size := size + len(block)) > goal:
                break
        self.text, self.at, self.reads = "".join(parts), 0, self.reads + 1
        return len(parts) > 1
