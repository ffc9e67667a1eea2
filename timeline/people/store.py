"""A crowd regrouped by person on one machine, in bounded memory."""

import marshal
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import partial, reduce
from itertools import pairwise
from threading import Lock
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError
from timeline.parallel import thread_map
from timeline.people.feeds import N_KEYS, Span, route, stable_hashes
from timeline.records import Posts

Result = TypeVar("Result")
Work = Callable[[Posts, Span, Callable[[float], None]], Result]
"""Takes a span's posts, the span, and a function to call with each share of the work as it is done."""
Advance = Callable[[Span, float], None]

DTYPES = {"time": "M8[s]", "date_only": "?", "likes": "f8", "repost": "?"}
PART_SIZE = 25_000
CACHE_KIB = 64 * 1024
"""A store larger than this overflows into a private temporary file."""


class Crowd(Protocol):
    """Posts that can be worked on a span of people at a time, wherever they are held."""

    def fold(
        self, work: Callable[[Posts, Span], Result], merge: Callable[[Result, Result], Result]
    ) -> Result:
        """Run `work` on spans that cover everyone, and merge the results."""

    def map(self, work: Work[Result], spans: Sequence[Span], advance: Advance) -> Iterator[Result]:
        """Yield `work` of each span, in order."""


def pack(posts: Posts) -> tuple[NDArray[np.int64], list[bytes]]:
    """Each post as bytes, once for each key under which it is filed."""
    columns = (c.view(np.int64) if c.dtype.kind == "M" else c for c in posts.columns().values())
    packed = list(map(marshal.dumps, zip(*(column.tolist() for column in columns), strict=True)))
    rows, handles = route(posts)
    return stable_hashes(handles), [packed[row] for row in rows.tolist()]


def unpack(packed: Sequence[bytes]) -> Posts:
    """The posts again, those filed under several keys once."""
    names = [field.name for field in fields(Posts) if field.name != "timezone"]
    columns = (
        zip(*map(marshal.loads, dict.fromkeys(packed)), strict=True) if len(packed) else [()] * len(names)
    )
    arrays: dict[str, Any] = {
        name: np.array(column, dtype=DTYPES.get(name, object))
        for name, column in zip(names, columns, strict=True)
    }
    return Posts(**arrays)


class LocalCrowd:
    """A `Crowd` in a temporary SQLite database, worked on by threads."""

    def __init__(self, batches: Iterable[Posts], n_jobs: int | None) -> None:
        self.n_jobs = n_jobs
        self._lock = Lock()
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        self._database.executescript("CREATE TABLE posts (key, packed); CREATE INDEX keys ON posts (key)")
        try:
            for posts in batches:
                keys, packed = pack(posts)
                self._database.executemany(
                    "INSERT INTO posts VALUES (?, ?)", zip(keys.tolist(), packed, strict=True)
                )
        except sqlite3.OperationalError as error:
            raise InputError(f"cannot hold the posts in the temporary folder (set TMPDIR): {error}") from None

    def remove(self, ids: set[str]) -> None:
        if ids:
            self._database.create_function("is_removed", 1, lambda packed: marshal.loads(packed)[0] in ids)
            self._database.execute("DELETE FROM posts WHERE is_removed(packed)")

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def fetch(self, span: Span) -> list[bytes]:
        with self._lock:
            found = self._database.execute("SELECT packed FROM posts WHERE key >= ? AND key < ?", span)
            return [packed for (packed,) in found.fetchall()]

    def parts(self) -> list[Span]:
        """Spans of about `PART_SIZE` posts that cover everyone."""
        cuts, query = [0], "SELECT key + 1 FROM posts WHERE key >= ? ORDER BY key LIMIT 1 OFFSET ?"
        while cuts[-1] < N_KEYS:
            cuts += self._database.execute(query, (cuts[-1], PART_SIZE)).fetchone() or [N_KEYS]
        return list(pairwise(cuts))

    def fold(
        self, work: Callable[[Posts, Span], Result], merge: Callable[[Result, Result], Result]
    ) -> Result:
        return reduce(merge, (work(unpack(self.fetch(span)), span) for span in self.parts()))

    def map(self, work: Work[Result], spans: Sequence[Span], advance: Advance) -> Iterator[Result]:
        return thread_map(
            lambda span: work(unpack(self.fetch(span)), span, partial(advance, span)), spans, self.n_jobs
        )
