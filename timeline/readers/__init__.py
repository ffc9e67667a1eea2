"""From files and tables to records."""

import gzip
import hashlib
import logging
import os
import sys
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import orjson

from timeline.errors import InputError
from timeline.records import Articles, Comments, Posts, Records, find_zone

R = TypeVar("R", bound=Records)
log = logging.getLogger(__name__)


def _rows(source: Any) -> Iterator[dict[str, Any]]:
    if isinstance(source, list | tuple):
        for one in source:
            yield from _rows(one)
    elif isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.is_dir():
            path = next(path.glob("articles.jsonl*"))
        try:
            data = sys.stdin.buffer.read() if source == "-" else path.read_bytes()
        except OSError as error:
            raise InputError(f"{source}: {error.strerror}") from None
        data = gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
        yield from (orjson.loads(line) for line in data.split(b"\n") if line.strip())
    else:
        frame = source.to_frame() if isinstance(source, Records) else source
        yield from frame.astype(object).where(frame.notna(), None).to_dict("records")


def _read(kind: type[R], source: Any, timezone: str, need_time: bool, keep_all: bool = False) -> R:
    zone = find_zone(timezone)
    rows = [r for r in _rows(source) if keep_all or (r.get("text") and (r.get("time") or not need_time))]
    if not rows:
        raise InputError(f"{source}: no {kind.__name__.lower()}")
    times, bare = [], []
    for row in rows:
        text = str(row.get("time") or "")
        row["text"] = row.get("text") or ""
        row["id"] = str(row.get("id") or hashlib.sha1((text + row["text"]).encode()).hexdigest()[:16])
        bare.append(len(text) == 10 or bool(row.get("date_only")))
        when = datetime.fromisoformat(text) if text else None
        times.append(
            when and int(when.replace(tzinfo=when.tzinfo or (UTC if bare[-1] else zone)).timestamp())
        )
    columns: dict[str, Any] = {"time": np.array(times, "M8[s]"), "date_only": np.array(bare)}
    for name in kind.__dataclass_fields__.keys() - {"time", "date_only", "timezone"}:
        values = [row.get(name) for row in rows]
        if name == "user" and kind is Posts:
            values = [value or "me" for value in values]
        dtype = float if name in ("likes", "votes", "pick") else bool if name == "repost" else object
        columns[name] = np.fromiter(values, object, len(values)).astype(dtype)
    records = kind(timezone=timezone, **columns)
    return records if keep_all else drop_repeats(records)


def drop_repeats(records: R) -> R:
    first: dict[tuple[str, str], int] = {}
    for row, key in enumerate(zip(records.id, records.text, strict=True)):
        first.setdefault(key, row)
    return records.take(np.array(list(first.values()), np.intp))


def read_posts(
    source: Any,
    *,
    timezone: str = "UTC",
    reposts: bool = False,
    user: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
) -> Posts:
    if isinstance(source, Posts):
        return source
    posts = _read(Posts, source, timezone, True)
    if user:
        posts.user[:] = user
    return posts if reposts else posts.take(~posts.repost)


def iter_posts(source: Any, *, batch: int = 50_000, **options: Any) -> Iterator[Posts]:
    yield read_posts(source, **options)


def read_articles(
    source: Any,
    *,
    timezone: str = "UTC",
    require_time: bool = True,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
) -> Articles:
    return source if isinstance(source, Articles) else _read(Articles, source, timezone, require_time)


def read_comments(
    source: Any,
    *,
    timezone: str = "UTC",
    require_time: bool = True,
    keep_all: bool = False,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
) -> Comments:
    if isinstance(source, Comments):
        return source
    return _read(Comments, source, timezone, require_time, keep_all)


def read_users(source: Any) -> dict[str, str]:
    users = source if isinstance(source, Mapping) else orjson.loads(Path(source).read_bytes())
    return {handle: about if isinstance(about, str) else about["name"] for handle, about in users.items()}


def read_keywords(source: Any) -> list[str]:
    paths = [
        Path(one) / "keywords.json"
        for one in (source if isinstance(source, list | tuple) else [source])
        if isinstance(one, str | os.PathLike)
    ]
    return [word for path in paths if path.is_file() for word in orjson.loads(path.read_bytes())]
