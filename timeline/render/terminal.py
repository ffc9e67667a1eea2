"""The view on a terminal: dates down the left, and text wrapped beside them."""

import os
import shutil
from collections.abc import Iterator
from typing import Any, TextIO

import click
from rich.cells import cell_len, chop_cells

from timeline.entries import MatchedComment, Timeline
from timeline.render import wording
from timeline.render.passages import Reading, read

_WIDEST = 100
_MARGIN = len("2015-06-01  ")

_Style = dict[str, Any]
_Block = tuple[str, str, _Style]
"""What opens its first line, its text, and its style."""


def render(timelines: list[Timeline], coloured: bool = False) -> str:
    width = max(min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), 30)
    views = ["\n".join(_lines(timeline, width, coloured)) for timeline in timelines]
    return "\n\n\n".join(views) or wording.NO_TIMELINES


def write(timelines: list[Timeline], stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    encoding = stream.encoding or "utf-8"
    click.echo(render(timelines, coloured).encode(encoding, "replace").decode(encoding), stream)


def _lines(timeline: Timeline, width: int, coloured: bool) -> Iterator[str]:
    def paint(text: str, style: _Style) -> str:
        return click.style(text, **style) if coloured and style else text

    account = f" ({wording.handle(timeline.subject)})" if timeline.name and timeline.kind == "person" else ""
    yield from (paint(line, {"bold": True}) for line in _wrap(wording.title(timeline) + account, width))
    yield from (paint(line, {"dim": True}) for line in _wrap(wording.summary(timeline), width))
    for reading in read(timeline):
        yield ""
        margin = paint(f"{reading.entry.date}  ", {"fg": "cyan"})
        for opening, text, style in _blocks(timeline, reading):
            for line in _wrap(text, width - _MARGIN - len(opening)):
                yield margin + paint(opening + line, style)
                margin, opening = " " * _MARGIN, " " * len(opening)


def _blocks(timeline: Timeline, reading: Reading) -> Iterator[_Block]:
    entry, person = reading.entry, timeline.kind == "person"
    facts = [f"#{entry.rank}", entry.category]
    if person and reading.support_count:
        facts.append(wording.count(reading.support_count + 1, "post"))
    yield "", ", ".join(filter(None, facts)), {"dim": True}
    for passage in reading.passages:
        if passage.excerpt.warning:
            yield "", f"Content warning: {passage.excerpt.warning}", {"fg": "yellow"}
    is_headline = person and reading.label_is_the_post
    if reading.label and not is_headline:
        yield "", reading.label, {"bold": True}
    for passage in reading.passages:
        text = passage.excerpt.text
        if person:
            author = f"{wording.handle(passage.credit)} wrote: " if passage.credit else ""
            yield "", author + text, {"bold": True} if is_headline else {}
        else:
            yield "- ", text, {}
            notes = [passage.credit, f"thread: {passage.thread.label}" if passage.thread else None]
            yield "  ", ", ".join(filter(None, notes)), {"dim": True}
        yield from _comments("  > ", passage.comments)
    yield from _comments("> ", reading.other_comments)


def _comments(opening: str, comments: list[MatchedComment]) -> Iterator[_Block]:
    return ((opening, f"Reader: {comment.text}", {"fg": "green"}) for comment in comments)


def _wrap(text: str, width: int) -> Iterator[str]:
    """Like `textwrap`, but counting cells: CJK characters and emoji take two."""
    line: list[str] = []
    used = -1
    for word in wording.without_controls(text).split():
        fits = word.isascii() and len(word) <= width
        # A broken address could not be clicked or copied.
        for piece in [word] if fits or word.startswith(("http://", "https://")) else chop_cells(word, width):
            cells = len(piece) if fits else cell_len(piece)
            if line and used + 1 + cells > width:
                yield " ".join(line)
                line, used = [], -1
            line.append(piece)
            used += 1 + cells
    if line:
        yield " ".join(line)
