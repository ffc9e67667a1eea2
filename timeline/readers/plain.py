"""Records as plain JSON Lines, which read back as the same records."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from timeline.readers.rows import CHUNK
from timeline.records import UNNAMED, Posts, Records

_ORDER = ("id", "article_id", "user", "time", "title", "text", "url")
# JSON escapes the other control characters. These too can steer a terminal, or split a line.
_CONTROLS = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]")


def plain_lines(records: Records) -> Iterator[bytes]:
    """Yield the lines as UTF-8, a few thousand at a time."""
    for start in range(0, len(records), CHUNK):
        part = records.take(slice(start, start + CHUNK))
        columns = _plain_columns(part)
        rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
        # Only a midnight can be taken for a bare date.
        for row in np.flatnonzero(part.time == part.time.astype("datetime64[D]")).tolist():
            rows[row]["date_only"] = bool(part.date_only[row])
        lines = msgspec.json.Encoder().encode_lines(rows)
        yield _CONTROLS.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), lines)


def _plain_columns(records: Records) -> dict[str, list[Any]]:
    arrays = records.columns()
    columns = {
        name: arrays[name].tolist() for name in (*_ORDER, *arrays) if name in arrays and name != "date_only"
    }
    columns["time"] = [
        None if text == "NaT" else text
        for text in np.datetime_as_string(records.time, timezone="UTC").tolist()
    ]
    for name, array in arrays.items():
        if array.dtype.kind == "f":
            whole = bool if name == "pick" else int
            columns[name] = [whole(n) if n.is_integer() and abs(n) < 2**53 else n for n in columns[name]]
    if isinstance(records, Posts):
        columns["user"] = [None if user == UNNAMED else user for user in columns["user"]]
    return columns
