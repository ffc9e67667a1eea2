"""Timelines as a table, with a row for each event or sentence: CSV, and pandas' DataFrame."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from timeline.entries import Timeline
from timeline.render.passages import Passage, read
from timeline.render.wording import without_controls

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    *("subject", "date", "rank", "score", "label", "category", "support"),
    *("text", "source", "url", "id", "time", "warning", "thread", "comment"),
)
_LONGEST_CELL = 32_767  # Excel spills the rest into rows of its own.
_FORMULA = r"[\s\ufeff]*[-=+@－＝＋＠]|[\t\r]"
_LOSSY_NUMBER = r"(?:\d{12,}|0\d+|\d+[eE]\d+)$"  # Excel would round a post's id, or drop its zeros.
_MISREAD = re.compile(f"{_FORMULA}|{_LOSSY_NUMBER}")


def render(timelines: list[Timeline]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without the mark, Excel does not take the file for UTF-8.
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for timeline in timelines:
        writer.writerows({name: _cell(value) for name, value in row.items()} for row in _rows(timeline))
    return text.getvalue()


def to_frame(timeline: Timeline) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(list(_rows(timeline)), columns=list(COLUMNS))
    return frame.astype({"date": "datetime64[s]", "rank": "int64", "score": "float64", "support": "int64"})


def _rows(timeline: Timeline) -> Iterator[dict[str, object]]:
    for reading in read(timeline):
        entry = reading.entry
        shared = {
            "subject": timeline.subject,
            "date": entry.date,
            "rank": entry.rank,
            "score": entry.score,
            "label": entry.label,
            "category": entry.category,
            "support": len(entry.support),
        }
        parts = [_passage(passage) for passage in reading.passages]
        parts += [{"comment": comment.text} for comment in reading.other_comments]
        yield from (shared | part for part in parts or [{}])


def _passage(passage: Passage) -> dict[str, object]:
    excerpt = passage.excerpt
    return {
        "text": excerpt.text,
        "source": excerpt.source or passage.credit,
        "url": passage.link,
        "id": excerpt.id,
        "time": excerpt.time,
        "warning": excerpt.warning,
        "thread": passage.thread and passage.thread.label,
        "comment": "\n\n".join(comment.text for comment in passage.comments) or None,
    }


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = without_controls(value)
    if _MISREAD.match(text):
        text = f"'{text}"
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"
