"""A `Crowd` on a Dask cluster. It runs the very functions that the threads do."""

import logging
import marshal
import os
import re
import socket
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial, reduce
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from uuid import uuid4

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
from distributed import Client, KilledWorker, as_completed
from distributed.comm import CommClosedError

from timeline._version import __version__
from timeline.errors import InputError, NoRecords
from timeline.people.feeds import N_KEYS, Span
from timeline.people.store import Advance, Crowd, LocalCrowd, Result, Work, pack, unpack
from timeline.readers import iter_posts
from timeline.records import Posts

log = logging.getLogger(__name__)

CONNECT_SECONDS = 4
WORKER_SECONDS = 10
PARTITION = re.compile(r".*\.((jsonl|ndjson)(\.gz|\.zst)?|parquet)", re.IGNORECASE)
BYTES_A_BUCKET = 2_000_000
MERGED_AT_ONCE = 8


@contextmanager
def cluster_crowd(
    scheduler: Any, source: Any, reading: Mapping[str, Any], local_crowd: Callable[[], LocalCrowd]
) -> Iterator[Crowd]:
    """Let the workers read the source if it is files that they all see; else read it here and send it."""
    with ExitStack() as stack:
        client = scheduler if isinstance(scheduler, Client) else stack.enter_context(_connect(scheduler))
        try:
            _check_workers(client)
            if files := _partitions(client, source):
                log.info(f"the workers read {len(files):,} files")
                yield PartitionedCrowd(client, files, reading)
            else:
                yield SentCrowd(client, stack.enter_context(closing(local_crowd())))
        except KilledWorker:
            raise InputError("one task killed several workers in turn: give them more memory") from None
        except (CommClosedError, CancelledError):
            raise InputError("the connection to the Dask scheduler was lost") from None


def _connect(address: str) -> Client:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise InputError(f"no Dask scheduler answers at {address}") from None


def _check_workers(client: Client) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise InputError("the Dask scheduler has no workers: start one with `dask worker ADDRESS`") from None
    for worker, version in client.run(resolve_name, "timeline:__version__", on_error="return").items():
        if version != __version__:
            has = f"version {version}" if isinstance(version, str) else "no installation"
            raise InputError(f"worker {worker} has {has} of timelinekit: install {__version__} there")


def _partitions(client: Client, source: Any) -> dict[str, int]:
    """The size of each file, if the source is several JSON Lines or Parquet files that every worker sees."""
    named = source if isinstance(source, list | tuple) else [source]
    if not all(isinstance(one, str | os.PathLike) for one in named):
        return {}
    paths = [Path(one).absolute() for one in named]
    files = _sizes(paths)
    if len(files) < 2 or not all(map(PARTITION.fullmatch, files)):
        return {}
    return files if all(seen == files for seen in client.run(_sizes, paths).values()) else {}


def _sizes(paths: Sequence[Path]) -> dict[str, int]:
    """Nothing if a file is missing. Spark's and Dask's markers, such as _SUCCESS, are left out."""
    files = [file for path in paths for file in (path.glob("[!._]*") if path.is_dir() else [path])]
    return {str(file): file.stat().st_size for file in sorted(files)} if all(map(Path.is_file, files)) else {}


def _unreported(share: float) -> None:
    """Progress within a task does not reach the client."""


class SentCrowd:
    """Posts that the client holds, and sends a few shards ahead of the workers."""

    def __init__(self, client: Client, local: LocalCrowd) -> None:
        self.client, self.local, self.fold = client, local, local.fold

    def map(self, work: Work[Result], spans: Sequence[Span], advance: Advance) -> Iterator[Result]:
        ahead = 2 * max(sum(self.client.nthreads().values()), 1)
        # Unlike scattered data, a task's arguments outlive the worker that held them.
        shared = self.client.submit(partial, work, pure=False)
        waiting, running = deque(spans), deque[tuple[Span, Any]]()
        try:
            while waiting or running:
                while waiting and len(running) < ahead:
                    span = waiting.popleft()
                    posts = marshal.dumps(self.local.fetch(span))
                    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
                        running.append((span, self.client.submit(_on_sent, shared, span, posts, pure=False)))
                yield running[0][1].result()
                advance(running.popleft()[0], 1)
        finally:
            _cancel(self.client, [shared, *(future for _, future in running)])


def _on_sent(work: Work[Result], span: Span, posts: bytes) -> Result:
    return work(unpack(marshal.loads(posts)), span, _unreported)


class PartitionedCrowd:
    """Files that the workers read, and shuffle through their disks into buckets of keys.

    Each pass reads and shuffles afresh. That is cheap beside the fit, and leaves nothing in memory.
    """

    def __init__(self, client: Client, files: Mapping[str, int], reading: Mapping[str, Any]) -> None:
        self.client, self.files, self.reading = client, list(files), dict(reading)
        with _workers_warnings(client):
            scans = [dask.delayed(_find_withdrawn)(file, self.reading) for file in self.files]
            self.withdrawn: set[str] = set().union(*self._compute(scans, lambda index: None))
        n_buckets = max(sum(files.values()) // BYTES_A_BUCKET, 2)
        self.edges = [N_KEYS * bucket // n_buckets for bucket in range(n_buckets + 1)]

    def fold(
        self, work: Callable[[Posts, Span], Result], merge: Callable[[Result, Result], Result]
    ) -> Result:
        buckets = zip(self._buckets(), self.edges, self.edges[1:], strict=False)
        results = [
            dask.delayed(_on_buckets)(work, (start, stop), [bucket]) for bucket, start, stop in buckets
        ]
        while len(results) > 1:
            starts = range(0, len(results), MERGED_AT_ONCE)
            results = [dask.delayed(reduce)(merge, results[at : at + MERGED_AT_ONCE]) for at in starts]
        merged: Result = self._compute(results, lambda index: None)[0]
        return merged

    def map(self, work: Work[Result], spans: Sequence[Span], advance: Advance) -> Iterator[Result]:
        buckets, shared = self._buckets(), dask.delayed(partial)(work)
        tasks = []
        for start, stop in spans:
            first, last = np.searchsorted(self.edges, [start, stop - 1], side="right") - 1
            tasks.append(
                dask.delayed(_on_buckets)(shared, (start, stop), buckets[first : last + 1], _unreported)
            )
        return iter(self._compute(tasks, lambda index: advance(spans[index], 1)))

    def _buckets(self) -> list[Any]:
        read = partial(_read_file, reading=self.reading, withdrawn=self.withdrawn, run=uuid4().hex)
        posts = dd.from_map(read, self.files, meta=_frame(np.zeros(0, np.int64), []), label="read-posts")
        return list(posts.set_index("key", divisions=self.edges, shuffle_method="p2p").to_delayed())

    def _compute(self, tasks: list[Any], on_done: Callable[[int], None]) -> list[Any]:
        futures = self.client.compute(tasks)
        place, results = {future.key: index for index, future in enumerate(futures)}, {}
        try:
            for future in as_completed(futures, loop=self.client.loop):
                results[place[future.key]] = future.result()
                on_done(place[future.key])
                future.release()
        finally:
            _cancel(self.client, futures)
        return [results[index] for index in range(len(tasks))]


def _frame(keys: Any, packed: list[bytes]) -> pd.DataFrame:
    return pd.DataFrame({"key": keys, "packed": pd.array(packed, dtype=pd.ArrowDtype(pa.large_binary()))})


def _find_withdrawn(path: str, reading: Mapping[str, Any]) -> set[str]:
    """The ids that a file deletes or replaces. Their posts may be in any other file."""
    withdrawn: set[str] = set()
    with suppress(NoRecords):
        deque(iter_posts(path, withdrawn=withdrawn, **reading), maxlen=0)
    return withdrawn


def _read_file(path: str, reading: Mapping[str, Any], withdrawn: set[str], run: str) -> pd.DataFrame:
    """`run` is unused, but keeps Dask from taking this pass for an earlier one."""
    try:
        return pd.concat(
            [_frame(*pack(posts)) for posts in iter_posts(path, withdrawn=set(withdrawn), **reading)]
        )
    except NoRecords:
        return _frame(np.zeros(0, np.int64), [])


def _on_buckets(work: Callable[..., Result], span: Span, buckets: list[pd.DataFrame], *more: Any) -> Result:
    within = (bucket["packed"][(bucket.index >= span[0]) & (bucket.index < span[1])] for bucket in buckets)
    return work(unpack([packed for part in within for packed in pa.array(part).to_pylist()]), span, *more)


def _cancel(client: Client, futures: list[Any]) -> None:
    if client.status == "running":
        client.cancel(futures)


@contextmanager
def _workers_warnings(client: Client) -> Iterator[None]:
    """Bring the readers' warnings here, unless the workers are this process and so log here already."""
    if _process() in client.run(_process).values():
        yield
        return
    client.forward_logging("timeline.readers", logging.WARNING)
    try:
        yield
    finally:
        if client.status == "running":
            client.unforward_logging("timeline.readers")


def _process() -> tuple[str, int]:
    return socket.gethostname(), os.getpid()
