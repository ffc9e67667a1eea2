"""From raw rows to records: the rules that hold whatever the format."""

import hashlib
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from timeline.handles import clean_handle
from timeline.readers import cells
from timeline.readers.rows import Request, Rows, Skip
from timeline.readers.times import Dated
from timeline.records import UNNAMED, Articles, Comments, Objects, Posts, Records

Columns = dict[str, Any]

_QUOTED_LINE = re.compile(r"^[ \t]*>(?!!).*\n*", re.MULTILINE)
_ADDRESS = re.compile(r"\w@[\w-]+\.\w|^\d+(\.\d+){3}$")
_GONE = {"[deleted]", "[removed]", "[Removed]"}


def _post_columns(rows: Rows, request: Request) -> Columns:
    text = cells.strings(rows.get("text"))
    stated = cells.flags(rows.get("repost"))
    retweet = np.array([line.startswith("RT @") for line in text], np.bool_)
    repost = np.where(np.isnan(stated), retweet, stated == 1)
    if not request.reposts:
        rows.skip(repost.tolist(), Skip.REPOST)
    return {
        "text": text,
        "user": [request.user] * len(rows) if request.user else _handles(rows.get("user")),
        "likes": cells.counts(rows.get("likes")),
        "reply_to": cells.ids(rows.get("reply_to")),
        "repost": repost,
        "warning": cells.optional_strings(rows.get("warning")),
    }


def _handles(values: Sequence[Any]) -> list[str]:
    """Each handle is also held once, however many posts it has."""
    names = cells.strings(values)
    handles = {name: clean_handle(name) or UNNAMED for name in set(names)}
    return [handles[name] for name in names]


def _article_columns(rows: Rows, request: Request) -> Columns:
    title = cells.optional_strings(rows.get("title"))
    choices = zip(cells.strings(rows.get("text")), cells.strings(rows.get("summary")), title, strict=True)
    return {
        "text": [
            body if body.strip() else summary.strip() or heading or "" for body, summary, heading in choices
        ],
        "title": title,
        "abstract": [None if value is None else cells.to_sentences(value) for value in rows.get("abstract")],
    }


def _comment_columns(rows: Rows, request: Request) -> Columns:
    texts = cells.strings(rows.get("text"))
    return {
        "text": [_QUOTED_LINE.sub("", text).strip() if ">" in text else text for text in texts],
        "article_id": cells.ids(rows.get("article_id")),
        "user": _commenters(rows.get("user")),
        "votes": cells.counts(rows.get("votes")),
        "pick": cells.flags(rows.get("pick")),
        "parent_id": cells.ids(rows.get("parent_id")),
    }


def _commenters(values: Sequence[Any]) -> list[str | None]:
    """People type their e-mail address into the box for a name, and blogs put an IP address there."""
    names = cells.strings(values)
    shown = {
        name: None if name in _GONE or _ADDRESS.search(name) else name.strip() or None for name in set(names)
    }
    return [shown[name] for name in names]


KINDS: dict[str, tuple[type[Records], Callable[[Rows, Request], Columns]]] = {
    "posts": (Posts, _post_columns),
    "articles": (Articles, _article_columns),
    "comments": (Comments, _comment_columns),
}


def build(dated: Dated, request: Request) -> Records:
    """Return the records that are kept, and note in the rows why the others are not."""
    rows, time, date_only = dated
    kind, own_columns = KINDS[request.kind]
    columns = own_columns(rows, request)
    columns |= {"time": time, "date_only": date_only, "url": cells.optional_strings(rows.get("url"))}
    columns["id"] = _fill_ids(cells.ids(rows.get("id")), columns)
    rows.skip([not text or text.isspace() for text in columns["text"]], Skip.EMPTY)
    rows.skip([len(text) == 9 and text in _GONE for text in columns["text"]], Skip.DELETED)

    arrays: Columns = {
        name: _objects(column) if isinstance(column, list) else column for name, column in columns.items()
    }
    records = kind(timezone=request.timezone, **arrays)
    if request.keep_all:
        records.text[list(rows.skipped)] = ""
        rows.skipped.clear()
    return records.take(np.delete(np.arange(len(rows)), list(rows.skipped))) if rows.skipped else records


def no_records(request: Request) -> Records:
    return build((Rows("", {}, []), np.empty(0, "datetime64[s]"), np.empty(0, np.bool_)), request)


def _objects(values: list[Any]) -> Objects:
    return np.fromiter(values, object, len(values))


def _fill_ids(ids: list[str | None], columns: Columns) -> list[str | None]:
    """Derive each missing id from what the record says, so that it is the same in every file and order."""
    if all(ids):
        return ids
    context = [columns.get(name) or [None] * len(ids) for name in ("user", "article_id", "title")]
    seconds = columns["time"].view(np.int64).tolist()
    return [
        id or _digest(f"{second}\0{(user or '').casefold()}\0{article or title}\0{text}")
        for id, second, text, user, article, title in zip(
            ids, seconds, columns["text"], *context, strict=True
        )
    ]


def _digest(content: str) -> str:
    return hashlib.blake2b(content.encode(errors="replace"), digest_size=8).hexdigest()
