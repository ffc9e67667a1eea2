"""The run over a whole crowd: census, public topics, and then the same work on every shard."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from threading import Event, Lock
from typing import Any

from threadpoolctl import threadpool_limits

from timeline.entries import Timeline
from timeline.errors import InputError, NoRecords
from timeline.estimator import Progress
from timeline.parallel import thread_map
from timeline.people.census import merge_censuses, plan_shards, take_census
from timeline.people.clusters import Lives
from timeline.people.feeds import Span
from timeline.people.narration import narrate
from timeline.people.settings import METHODS, Settings
from timeline.people.shards import PublicTopics, Shard, find_public_topics, fit_shard
from timeline.people.store import Advance, Crowd, LocalCrowd
from timeline.readers import drop_repeats, iter_posts
from timeline.records import Posts

FITTING_SHARE = 0.5
"""Of a shard's time, for the progress bar."""


@contextmanager
def open_crowd(
    source: Any, reading: Mapping[str, Any], n_jobs: int | None, scheduler: Any, progress: Progress
) -> Iterator[Crowd]:
    """Regroup the posts by person: on this machine, or on a Dask cluster if one is named."""

    def local_crowd() -> LocalCrowd:
        progress("Reading", 0, 1)
        withdrawn: set[str] = set()
        crowd = LocalCrowd(map(drop_repeats, iter_posts(source, withdrawn=withdrawn, **reading)), n_jobs)
        crowd.remove(withdrawn)
        progress("Reading", 1, 1)
        return crowd

    if scheduler is None:
        # One BLAS thread gives the same bits whatever `n_jobs`, and leaves the cores to our own.
        with closing(local_crowd()) as crowd, threadpool_limits(1, "blas"):
            yield crowd
        return
    try:
        from timeline.people.remote import cluster_crowd
    except ImportError as error:
        raise InputError(
            f"a cluster needs the extra 'cluster' (no module {error.name}): pip install '.[cluster]'"
        ) from None
    with cluster_crowd(scheduler, source, reading, local_crowd) as remote:
        yield remote


class Plan:
    """A crowd's people and shards, which depend on the data alone."""

    def __init__(self, crowd: Crowd, settings: Settings, progress: Progress) -> None:
        census = crowd.fold(take_census, merge_censuses)
        if not census.people:
            raise NoRecords("there are no posts")
        self.crowd, self.settings, self.progress = crowd, settings, progress
        self.people, self._sample = census.people, census.sample
        self.shards = plan_shards(census.people, settings.shard_size)

    def fit(self) -> list[Shard]:
        spans = list(self.shards)
        with self._tracking(spans) as advance:
            work = partial(_fit, settings=self.settings, public=self._public_topics())
            return list(self.crowd.map(work, spans, advance))

    def narrate(self, spans: Sequence[Span], request: "Request") -> list[Timeline]:
        """Fit and narrate each shard in one step, so that only its timelines outlive it."""
        with self._tracking(spans) as advance:
            work = partial(_narrate, settings=self.settings, public=self._public_topics(), request=request)
            return [timeline for timelines in self.crowd.map(work, spans, advance) for timeline in timelines]

    def _public_topics(self) -> PublicTopics | None:
        method = METHODS[self.settings.method]
        if len(self.shards) == 1 or method.each_person_alone or not method.has_topics:
            return None
        done = 0.0

        def on_sweep(share: float) -> None:
            nonlocal done
            done += share
            self.progress("Finding public topics", done, 1)

        return find_public_topics(self._sample, self.settings, on_sweep)

    @contextmanager
    def _tracking(self, spans: Sequence[Span]) -> Iterator[Advance]:
        """Report progress from any thread. Once the run has ended, a thread that reports is stopped."""
        total, done, lock, ended = sum(self.shards[span] for span in spans), 0.0, Lock(), Event()

        def advance(span: Span, share: float) -> None:
            nonlocal done
            if ended.is_set():
                raise InterruptedError
            with lock:
                done += share * self.shards[span]
                self.progress("Finding events", done, total)

        try:
            yield advance
        finally:
            ended.set()


@dataclass(frozen=True, kw_only=True)
class Request:
    """Which timelines to make."""

    users: frozenset[str]
    """Casefolded, as are the keys of `names`."""
    names: Mapping[str, str]
    top: int | None
    n_jobs: int | None
    last_spans: Sequence[Span]
    """These shards use threads of their own, since no others are left to keep the cores busy."""


def _fit(
    posts: Posts,
    span: Span,
    advance: Callable[[float], None],
    settings: Settings,
    public: PublicTopics | None,
) -> Shard:
    return fit_shard(posts, span, settings, public, advance)


def _narrate(
    posts: Posts,
    span: Span,
    advance: Callable[[float], None],
    settings: Settings,
    public: PublicTopics | None,
    request: Request,
) -> list[Timeline]:
    shard = fit_shard(posts, span, settings, public, lambda share: advance(FITTING_SHARE * share))
    lives = Lives(shard, settings, request.names)
    people = [person for person, user in enumerate(shard.feeds.users) if user.casefold() in request.users]

    n_jobs = request.n_jobs if span in request.last_spans else 1

    def tell(person: int) -> Timeline:
        life = lives[person]
        timeline = narrate(
            life,
            settings,
            request.top,
            request.names.get(life.user.casefold()),
            n_jobs if len(people) == 1 else 1,
        )
        advance((1 - FITTING_SHARE) / len(people))
        return timeline

    return list(thread_map(tell, people, n_jobs))
