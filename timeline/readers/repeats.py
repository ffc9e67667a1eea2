"""Removing repeats, in a way that does not depend on the order of the rows."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from timeline.records import UNNAMED, Posts, Records

R = TypeVar("R", bound=Records)

_LINK = re.compile(r"https?://\S+")


def drop_repeats(records: R) -> R:
    """Keep one of the records that share an id, a text and an author; give each handle one spelling.

    The fullest copy is kept, in the place of the first. Handles that differ only in letter case take
    their most frequent spelling.

    Examples
    --------
    >>> from timeline.readers import drop_repeats
    >>> posts = tl.read_posts("examples/posts.jsonl")
    >>> len(drop_repeats(tl.Posts.concatenate([posts, posts]))) == len(posts)
    True
    """
    records = drop_copies(records)
    return _merge_handles(records) if isinstance(records, Posts) else records


def drop_copies(records: R) -> R:
    """The part of `drop_repeats` that may be done piece by piece."""
    ids = records.id.tolist()
    return records if len(set(ids)) == len(ids) else records.take(_distinct_rows(records, ids))


def _distinct_rows(records: Records, ids: list[str]) -> NDArray[np.intp]:
    uses = Counter(ids)
    copies = defaultdict(list)
    users = records.columns().get("user", records.id)
    for row, id in enumerate(ids):
        if uses[id] > 1:
            copies[_identity(id, records.text[row], users[row])].append(row)

    chosen = np.arange(len(ids))
    columns = [column.tolist() for column in records.columns().values()]

    def fullness(row: int) -> tuple[Any, ...]:
        values = [column[row] for column in columns]
        known = sum(value is not None and value == value and value != UNNAMED for value in values)
        count = max((value for value in values if isinstance(value, float) and value == value), default=0)
        return -records.text[row].count("://t.co/"), known, count, repr(values)

    for rows in copies.values():
        if len(rows) > 1:
            chosen[rows] = -1
            chosen[rows[0]] = max(rows, key=fullness)
    return chosen[chosen >= 0]


def _identity(id: str, text: str, user: str | None) -> tuple[str, str, str]:
    if len(id) >= 10 and id.isdigit() and not id.endswith("000000"):
        # One tweet may have short links and no author in a CSV, and full ones in an archive.
        text, user = _LINK.sub("", text), None
    return id, " ".join(text.split()), (user or "").casefold()


def _merge_handles(posts: Any) -> Any:
    uses = Counter(posts.user.tolist())
    usual = {handle.casefold(): handle for handle in sorted(uses, key=lambda handle: (uses[handle], handle))}
    if len(usual) == len(uses):
        return posts
    return replace(posts, user=np.array([usual[handle.casefold()] for handle in posts.user], object))
