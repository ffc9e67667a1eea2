"""JSON for Knight Lab's TimelineJS 3, whose headlines and texts are HTML."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from timeline.entries import MatchedComment, Timeline
from timeline.errors import InputError
from timeline.render import wording
from timeline.render.passages import Reading, read


def render(timelines: list[Timeline]) -> str:
    readings = [(timeline, reading) for timeline in timelines for reading in read(timeline)]
    if not readings:
        why = wording.summary(timelines[0]) if timelines else wording.NO_TIMELINES
        raise InputError(f"TimelineJS cannot open a timeline with no entries. {why}")
    readings.sort(key=lambda pair: pair[1].entry.date)
    several = len(timelines) > 1
    headline = wording.shorten(", ".join(map(wording.title, timelines)), 120)
    document = {
        "title": {"unique_id": "title", "text": {"headline": _escape(headline), "text": ""}},
        "events": [_event(number, *pair, several) for number, pair in enumerate(readings, 1)],
    }
    # With no "<", the file can be pasted into a script element.
    return json.dumps(document, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def _event(number: int, timeline: Timeline, reading: Reading, several: bool) -> dict[str, Any]:
    day = reading.entry.date
    # TimelineJS decodes a group's entities and then inserts it as HTML, so escaping would not protect it.
    group = re.sub("[<>&]", "", wording.title(timeline) if several else reading.entry.category or "")
    return {
        "unique_id": f"entry-{number}",
        "start_date": {"year": day.year, "month": day.month, "day": day.day},
        **({"group": group} if group else {}),
        "autolink": False,
        "text": {"headline": _escape(_headline(reading)), "text": "".join(_paragraphs(timeline, reading))},
    }


def _headline(reading: Reading) -> str:
    if not reading.passages:
        return reading.entry.label or ""
    first = reading.passages[0].excerpt
    if first.warning:
        return f"Content warning: {first.warning}"
    return reading.entry.label or wording.shorten(first.text, 70)


def _paragraphs(timeline: Timeline, reading: Reading) -> Iterator[str]:
    for passage in reading.passages:
        credit = passage.credit
        if credit and timeline.kind == "person":
            yield f"<p>{_escape(wording.handle(credit))} wrote:</p>"
            credit = None
        yield f"<p>{_escape(passage.excerpt.text)}</p>"
        if passage.link:
            yield f'<p><a href="{html.escape(passage.link)}">{_escape(credit or "Source")}</a></p>'
        elif credit:
            yield f"<p>{_escape(credit)}</p>"
        yield from map(_comment, passage.comments)
    yield from map(_comment, reading.other_comments)


def _comment(comment: MatchedComment) -> str:
    return f"<blockquote>A reader: {_escape(comment.text)}</blockquote>"


def _escape(text: str) -> str:
    return "<br>".join(html.escape(wording.without_controls(text), quote=False).splitlines())
