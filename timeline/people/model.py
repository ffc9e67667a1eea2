"""`PeopleModel`, the Python interface to personal timelines."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from threadpoolctl import threadpool_limits

from timeline.entries import Timeline
from timeline.errors import InputError, NotFittedError
from timeline.estimator import Estimator, Progress, check_choice, check_count, no_progress
from timeline.handles import handle_of
from timeline.parallel import count_workers, thread_map
from timeline.people.census import choose_subjects, spans_holding, unknown_user
from timeline.people.clusters import Lives
from timeline.people.inspection import describe_posts, describe_topics
from timeline.people.life import TYPES, Life
from timeline.people.narration import narrate
from timeline.people.pipeline import Plan, Request, open_crowd
from timeline.people.settings import METHODS, PRESETS, Settings
from timeline.people.store import Crowd
from timeline.readers import read_users
from timeline.records import Posts, find_zone

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(eq=False, kw_only=True)
class PeopleModel(Estimator):
    """Find each person's life events in their posts.

    A multi-level Dirichlet process separates personal from public topics and passing from lasting
    ones, and a learnt scorer picks the events.

    Parameters
    ----------
    method : {"dpm", "multilevel-lda", "person-dp", "public-dp"}, default "dpm"
        The paper's model, or one of its baselines.
    preset : {"default", "paper"}, default "default"
        Our settings, or the published ones.
    rank : {"learnt", "model"}, optional
        The learnt scorer, or the topic model's own ranking. By default learnt, except with a
        baseline or the paper's preset.
    merge : {"cosine", "balance"}, default "cosine"
        How clusters are merged. The paper's "balance" tends to merge them all, and is slow.
    sweeps : int, optional
        Gibbs sweeps: 60 by default, and 200 under the paper's preset.
    reposts : bool, default False
        Count reposts as evidence. They are never shown.
    names : path or mapping, optional
        Display names, as in users.json. News that names a person can join their timeline.
    timezone : str, optional
        The zone of the entries' days. By default that in which the posts were read, else UTC.
    shard_size : int, default 25000
        A crowd of more than twice so many posts is fitted in shards of about this size.
    random_state : int, default 0
    n_jobs : int, optional
        Threads; by default every core. It never changes the result.
    scheduler : str or distributed.Client, optional
        A Dask cluster to work on. The posts travel to it.

    Attributes
    ----------
    users_ : list of str
        Those who get a timeline: the authors, in a large crowd those with enough posts.
    posts_ : Posts
        The posts, by author and time.
    post_types_ : ndarray of shape (n_posts,)
        "background", "news", "habit" or "event"; "" for a post with no usable word.
    post_topics_ : ndarray of shape (n_posts,)
        Each post's topic, or -1.
    topic_words_ : list of list of str
        Each topic's ten commonest words.
    type_shares_ : dict
        The share of the posts of each type.
    log_likelihood_ : ndarray of shape (sweeps,)
        The log-likelihood of the words after each sweep.

    References
    ----------
    Jiwei Li and Claire Cardie, "Timeline generation: tracking individuals on Twitter", WWW 2014.

    Examples
    --------
    >>> model = tl.PeopleModel().fit(tl.read_posts("examples/posts.jsonl"))
    >>> len(model.timeline("ada", top=5).entries)
    5
    >>> sorted(model.type_shares_)
    ['background', 'event', 'habit', 'news']
    """

    method: str = "dpm"
    preset: str = "default"
    rank: str | None = None
    merge: str = "cosine"
    sweeps: int | None = None
    reposts: bool = False
    names: Any = None
    timezone: str | None = None
    shard_size: int = Settings.shard_size
    random_state: int | None = 0
    n_jobs: int | None = None
    scheduler: Any = None

    def fit(self, posts: Any, y: None = None, *, progress: Progress = no_progress) -> Self:
        """Fit the topic model to `Posts`, a DataFrame, or whatever else `read_posts` takes."""
        settings, names = self._settings(posts), self._names()
        with self._open(posts, settings, {}, progress) as crowd:
            plan = Plan(crowd, settings, progress)
            shards = plan.fit()
        vars(self).pop("topic_words_", None)
        self._fitted_settings, self._fitted_names = settings, names
        self._lives = [Lives(shard, settings, names) for shard in shards]
        self._homes = {
            user.casefold(): (index, person)
            for index, shard in enumerate(shards)
            for person, user in enumerate(shard.feeds.users)
        }
        self.users_ = [person.user for person in choose_subjects(plan.people, None)]
        self.posts_, self.post_types_, self.post_topics_ = describe_posts(shards)
        n_typed = max(int(np.count_nonzero(self.post_topics_ >= 0)), 1)
        self.type_shares_ = {name: float(np.sum(self.post_types_ == name)) / n_typed for name in TYPES}
        self.log_likelihood_ = np.sum([shard.log_likelihood for shard in shards], axis=0)
        return self

    def timeline(self, user: str | None = None, top: int | None = None) -> Timeline:
        """Return a person's `top` events, by default all that the model believes in.

        `user` may be left out when the posts are one person's.
        """
        with threadpool_limits(1, "blas"):
            return self._narrate(user, top, self.n_jobs)

    def timelines(self, users: Sequence[str] | None = None, top: int | None = None) -> list[Timeline]:
        """Return the timelines of `users`, by default of all `users_`."""
        with threadpool_limits(1, "blas"):
            return list(
                thread_map(lambda user: self._narrate(user, top), _listed(users) or self.users_, self.n_jobs)
            )

    def fit_timelines(
        self,
        posts: Any,
        users: Sequence[str] | None = None,
        top: int | None = None,
        *,
        progress: Progress = no_progress,
        **reading: Any,
    ) -> list[Timeline]:
        """Return what ``fit(posts).timelines(users, top)`` would, in bounded memory.

        The model stays unfitted. Other keywords go to `read_posts`.

        Examples
        --------
        >>> [t.subject for t in tl.PeopleModel().fit_timelines("examples/posts.jsonl", ["ada"])]
        ['ada']
        """
        check_count("top", top)
        settings, names = self._settings(posts), self._names()
        with self._open(posts, settings, reading, progress) as crowd:
            plan = Plan(crowd, settings, progress)
            subjects = choose_subjects(plan.people, _listed(users))
            spans = spans_holding(subjects, list(plan.shards))
            place = {person.user.casefold(): index for index, person in enumerate(subjects)}
            last = spans[-count_workers(self.n_jobs) :]
            timelines = plan.narrate(
                spans,
                Request(users=frozenset(place), names=names, top=top, n_jobs=self.n_jobs, last_spans=last),
            )
        return sorted(timelines, key=lambda timeline: place[timeline.subject.casefold()])

    def life(self, user: str | None = None) -> Life:
        """Return a person's posts with their types, topics and clusters: what a ranking works from."""
        if user is None and len(self._homes) > 1:
            raise InputError(
                f"the posts are by {len(self._homes):,} people: name one, such as {self.users_[0]!r}"
            )
        handle = handle_of(self.users_[0] if user is None else str(user))
        if handle not in self._homes:
            raise unknown_user(str(user), self.users_)
        shard, person = self._homes[handle]
        return self._lives[shard][person]

    @cached_property
    def topic_words_(self) -> list[list[str]]:
        return describe_topics([lives.shard for lives in self._lives])

    def to_frame(self) -> "pd.DataFrame":
        """Return the posts as a DataFrame, with each one's `type` and `topic`."""
        return self.posts_.to_frame().assign(type=self.post_types_, topic=self.post_topics_)

    def plot_convergence(self, ax: "Axes | None" = None) -> "Axes":
        """Plot the log-likelihood by sweep. Needs the extra `plot`."""
        from timeline.render.plots import plot_convergence

        return plot_convergence(self.log_likelihood_, ax)

    def plot_types(self, user: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Plot a person's four types of post over time. Needs the extra `plot`."""
        from timeline.render.plots import plot_types

        life = self.life(user)
        return plot_types(life.days[life.own], life.type_posterior[life.own], TYPES, life.user, ax)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            learnt = name in ("_homes", "_lives") or (name.endswith("_") and not name.startswith("_"))
            if learnt and "_homes" not in vars(self):
                raise NotFittedError("this PeopleModel is not fitted yet: call fit(posts) first")
            return object.__getattribute__(self, name)

    def __getstate__(self) -> dict[str, Any]:
        """A live connection to a cluster cannot be saved."""
        return vars(self) | {"scheduler": self.scheduler if isinstance(self.scheduler, str) else None}

    def _narrate(self, user: str | None, top: int | None, n_jobs: int | None = 1) -> Timeline:
        check_count("top", top)
        life = self.life(user)
        return narrate(life, self._fitted_settings, top, self._fitted_names.get(life.user.casefold()), n_jobs)

    def _open(
        self, posts: Any, settings: Settings, reading: Mapping[str, Any], progress: Progress
    ) -> AbstractContextManager[Crowd]:
        reading = {**reading, "timezone": settings.timezone, "reposts": settings.reposts}
        if isinstance(posts, Posts):
            posts = posts if settings.reposts else posts.take(~posts.repost)
            if not len(posts):
                raise InputError("there are no posts")
        return open_crowd(posts, reading, self.n_jobs, self.scheduler, progress)

    def _names(self) -> dict[str, str]:
        names = {} if self.names is None else read_users(self.names)
        return {handle_of(user): name for user, name in names.items()}

    def _settings(self, posts: Any) -> Settings:
        check_choice("method", self.method, METHODS)
        check_choice("preset", self.preset, PRESETS)
        check_choice("merge", self.merge, ("cosine", "balance"))
        rank = self.rank or ("learnt" if (self.method, self.preset) == ("dpm", "default") else "model")
        check_choice("rank", rank, ("learnt", "model"))
        check_count("sweeps", self.sweeps)
        check_count("shard_size", self.shard_size)
        check_count("random_state", self.random_state, least=0)
        check_count("n_jobs", self.n_jobs, least=-1)
        return Settings(
            method=self.method,
            preset=self.preset,
            rank=rank,
            merge=self.merge,
            sweeps=int(self.sweeps or PRESETS[self.preset].sweeps),
            reposts=bool(self.reposts),
            timezone=find_zone(self.timezone or (posts.timezone if isinstance(posts, Posts) else "UTC")).key,
            shard_size=int(self.shard_size or Settings.shard_size),
            seed=int(self.random_state or 0),
        )


def _listed(users: Sequence[str] | None) -> list[str]:
    return [users] if isinstance(users, str) else [] if users is None else [str(user) for user in users]
