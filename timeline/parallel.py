"""Running units of work on threads, with results in a fixed order."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Unit = TypeVar("Unit")
Result = TypeVar("Result")


def count_workers(n_jobs: int | None) -> int:
    """None or -1 means every core that this process may use."""
    if n_jobs is not None and n_jobs > 0:
        return n_jobs
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_map(work: Callable[[Unit], Result], units: Iterable[Unit], n_jobs: int | None) -> Iterator[Result]:
    """Yield `work(unit)` for each unit, in order. Units must not depend on `n_jobs`, or results will."""
    workers = count_workers(n_jobs)
    if workers == 1:
        yield from map(work, units)
        return
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(work, units)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
