"""CommonMark, in which users' text is never markup."""

import re
from collections.abc import Iterator

from timeline.entries import MatchedComment, Timeline
from timeline.render import wording
from timeline.render.passages import Reading, read

# With the marks of common extensions: tables, strike-through, mathematics and attributes.
_INLINE_MARK = re.compile(r"[\\`*_\[\]<>&|~#${}]")
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)])|(?=[-+=:]))")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def render(timelines: list[Timeline]) -> str:
    blocks = [block for timeline in timelines for block in _timeline(timeline)]
    return "\n\n".join(blocks or [wording.NO_TIMELINES]) + "\n"


def _timeline(timeline: Timeline) -> Iterator[str]:
    yield f"# {_inline(wording.title(timeline))}"
    yield _paragraph(wording.summary(timeline))
    for reading in read(timeline):
        yield from filter(None, _entry(timeline, reading))


def _entry(timeline: Timeline, reading: Reading) -> Iterator[str]:
    entry, person = reading.entry, timeline.kind == "person"
    yield f"## {wording.long_date(entry.date)}" + (f": {_inline(reading.label)}" if reading.label else "")
    for passage in reading.passages:
        if passage.excerpt.warning:
            yield f"**Content warning:** {_inline(passage.excerpt.warning)}"
        text = _paragraph(passage.excerpt.text)
        if person:
            if passage.credit:
                yield f"{_paragraph(wording.handle(passage.credit))} wrote:"
            yield _quote(text)
            more = reading.support_count and wording.count(reading.support_count, "supporting post")
            notes = [_paragraph(entry.category or ""), more or "", _link("", passage.link)]
            yield " · ".join(filter(None, notes))
        else:
            thread = f"thread: {_inline(passage.thread.label)}" if passage.thread else ""
            credit = ", ".join(filter(None, [_link(passage.credit or "", passage.link), thread]))
            yield f"{text} ({credit})" if credit else text
        yield from (_comment("A reader", comment) for comment in passage.comments)
    yield from (_comment("Also from a reader that day", comment) for comment in reading.other_comments)


def _comment(opening: str, comment: MatchedComment) -> str:
    return _quote(f"**{_link(opening, wording.web_address(comment.url))}:** {_paragraph(comment.text)}")


def _link(words: str, address: str | None) -> str:
    if address is None:
        return _inline(words)
    return f"[{_inline(words) or 'Source'}](<{_ENTITY.sub('&amp;', address)}>)"


def _quote(markdown: str) -> str:
    return "> " + markdown.replace("\n", "\n> ")


def _inline(text: str) -> str:
    return _INLINE_MARK.sub(r"\\\g<0>", wording.one_line(text))


def _paragraph(text: str) -> str:
    lines = filter(None, map(wording.one_line, text.splitlines()))
    return "\\\n".join(_BLOCK_MARK.sub(r"\1\\", _linked(line)) for line in lines)


def _linked(line: str) -> str:
    parts = wording.split_at_addresses(line)
    return "".join(
        f"<{part}>" if i % 2 else _INLINE_MARK.sub(r"\\\g<0>", part) for i, part in enumerate(parts)
    )
