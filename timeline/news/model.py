"""`NewsModel`: from articles and readers' comments to the timeline of a story."""

import datetime
import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np

from timeline.entries import Timeline
from timeline.errors import InputError
from timeline.estimator import Estimator, Progress, check_choice, check_count, check_day, no_progress
from timeline.files import PathLike
from timeline.news.assembly import assemble
from timeline.news.editing import Editor
from timeline.news.keywords import split_keywords, subject_of
from timeline.news.methods import METHODS
from timeline.news.optimiser import Budget
from timeline.news.plan import Plan
from timeline.news.presets import PRESETS, Preset
from timeline.news.readership import Readership
from timeline.news.schedule import rank_days, usual_length
from timeline.news.story import Floats, build_story
from timeline.news.weights import NewsWeights, default_weights, load_weights
from timeline.readers import read_articles, read_comments, read_keywords

log = logging.getLogger(__name__)


@dataclass(eq=False)
class NewsModel(Estimator):
    """Timelines of news stories: each key day's sentences, the comments that answer them, and threads.

    The model works as it is. `fit` adapts it to a newsroom's own abstracts, picks and timelines.

    Parameters
    ----------
    dates : int or "all", optional
        How many days. By default, a number that grows with the story, up to 30.
    sentences, words : int, optional
        Limits for each day. With neither, 2 sentences.
    max_comments : int, optional
        The limit for each day, by default 2.
    start, end : date or str, optional
        The first and last day that an entry may have.
    keywords : str or list of str, optional
        What the story is about. Articles that hold none are left out. A string is split at its commas.
    title : str, optional
        The timeline's subject. By default, the names that the story is about.
    method : {"social", "greedy", "chieu-lee", "yan", "abstract"}, default "social"
    preset : {"default", "paper"}, default "default"
        "paper" summarises every day in 100 words and 5 comments, with importance from abstracts alone.
    model : str or path, optional
        A file from `save` or ``timeline train``, in place of the weights in the package.
    random_state : int, default 0
        Recorded in the timeline. No step is random.
    n_jobs : int, optional
        Threads, by default one for each core. The result does not depend on it.

    Attributes
    ----------
    weights_ : NewsWeights
        What `fit` learnt.

    References
    ----------
    Wang, Cardie and Marchetti (2015). Socially-Informed Timeline Generation for Complex Events.

    Examples
    --------
    >>> story = tl.NewsModel(dates=5).timeline("examples/articles.jsonl", comments="examples/comments.jsonl")
    >>> len(story.entries), str(story.entries[0].date)
    (5, '2023-03-14')
    """

    dates: int | Literal["all"] | None = None
    sentences: int | None = None
    words: int | None = None
    max_comments: int | None = None
    start: datetime.date | str | None = None
    end: datetime.date | str | None = None
    keywords: str | Sequence[str] | None = None
    title: str | None = None
    method: str = "social"
    preset: str | Preset = "default"
    model: PathLike | None = None
    random_state: int | None = 0
    n_jobs: int | None = None

    def timeline(self, articles: Any, comments: Any = None, *, progress: Progress = no_progress) -> Timeline:
        """Make the timeline of one story.

        Parameters
        ----------
        articles, comments : records, DataFrame, path, or list of them
            Whatever `read_articles` and `read_comments` take.
        progress : callable, optional
            Called with a stage's name, the work done and the stage's total.
        """
        preset, budget, (start, end) = self.check()
        weights = self._weights()
        keywords = split_keywords(self.keywords) or split_keywords(read_keywords(articles))
        story = build_story(read_articles(articles), keywords, self.n_jobs)
        if comments is not None:
            comments = replace(
                read_comments(comments, timezone=story.articles.timezone), timezone=story.articles.timezone
            )
        readership = None if comments is None else Readership(comments, story)
        every_day = self.dates == "all" or (self.dates is None and preset.every_day)
        days, scores = rank_days(
            story,
            readership,
            weights.days,
            preset,
            start,
            end,
            every_day,
            doubtful=bool(self.dates) and not every_day,
        )
        plan = Plan(
            story=story,
            comments=comments,
            readership=readership,
            days=days,
            scores=scores,
            n_dates=len(days) if every_day else int(self.dates or usual_length(story, days)),
            budget=budget,
            edit=Editor(story, budget.words),
            preset=preset,
            weights=weights,
            n_jobs=self.n_jobs,
            progress=progress,
        )
        method = METHODS[self.method]
        summaries = method(plan) or method(replace(plan, edit=Editor(story, budget.words, strict=False)))
        if not summaries:
            cause = (
                f"of at most {self.words} words" if self.words else "that is not a caption or page furniture"
            )
            raise InputError(f"the articles have no sentence {cause} on these days")
        if self.dates and not every_day and len(summaries) < plan.n_dates:
            log.info("only %d days have something new to report", len(summaries))
        settings = {
            "seed": None if self.random_state is None else int(self.random_state),
            "method": self.method,
            "preset": self.preset if isinstance(self.preset, str) else "custom",
            "dates": "all" if every_day else plan.n_dates,
            **{name: None if limit == math.inf else int(limit) for name, limit in budget._asdict().items()},
            "start": start and start.isoformat(),
            "end": end and end.isoformat(),
            "keywords": keywords,
            "model": "default" if weights is default_weights() else "trained",
            "timezone": story.articles.timezone,
        }
        return assemble(
            plan, summaries, str(self.title or "") or subject_of(story.keywords, story.text), settings
        )

    def score_comments(self, comments: Any, articles: Any = None) -> Floats:
        """Return each comment's importance, in the order given. Higher is likelier to be an editor's pick.

        Examples
        --------
        >>> comments = tl.read_comments("examples/comments.jsonl")
        >>> len(tl.NewsModel().score_comments(comments, "examples/articles.jsonl")) == len(comments)
        True
        """
        comments = read_comments(comments, require_time=False, keep_all=True)
        articles = None if articles is None else read_articles(articles, require_time=False)
        return self._weights().importance.score_comments(comments, articles)

    def fit(
        self,
        articles: Any,
        comments: Any = None,
        gold: Any = None,
        *,
        progress: Progress = no_progress,
        **reading: Any,
    ) -> Self:
        """Learn from articles' abstracts, comments' picks and gold timelines, whichever the data has.

        Parameters
        ----------
        articles, comments : records, DataFrame, path, or list of them
        gold : path, mapping from date to sentences, or list of them, optional
            One for all the articles, or a list with one for each item of `articles`. By default, the
            ``timelines.jsonl`` of each folder in `articles`.
        **reading
            Options for `read_articles` and `read_comments`, such as `timezone`.

        Examples
        --------
        >>> from datetime import date
        >>> gold = {date(2023, 3, 14): ["The spillway of Harrow Dam collapses."]}
        >>> tl.NewsModel().fit("examples/articles.jsonl", gold=gold).save("dam.npz")
        >>> tl.NewsModel(model="dam.npz").timeline("examples/articles.jsonl").settings["model"]
        'trained'
        """
        from timeline.news.training import train  # Its solvers are slow to import.

        start = default_weights() if self.model is None else load_weights(self.model)
        self.weights_ = train(
            start, articles, comments, gold, split_keywords(self.keywords), progress, **reading
        )
        return self

    def save(self, path: PathLike) -> None:
        """Write the weights to an .npz file, for `model` or ``--model``."""
        self._weights().save(path)

    def check(self) -> tuple[Preset, Budget, tuple[datetime.date | None, datetime.date | None]]:
        """Raise InputError for a setting that cannot be used. Return the preset, the limits and the range."""
        check_choice("method", self.method, METHODS)
        if not isinstance(self.preset, Preset):
            check_choice("preset", self.preset, PRESETS)
        preset = self.preset if isinstance(self.preset, Preset) else PRESETS[self.preset]
        check_count("dates", None if self.dates == "all" else self.dates)
        for name, least in {
            "sentences": 1,
            "words": 1,
            "max_comments": 0,
            "random_state": 0,
            "n_jobs": -1,
        }.items():
            check_count(name, getattr(self, name), least)
        start, end = check_day("start", self.start), check_day("end", self.end)
        if start and end and end < start:
            raise InputError(f"the end, {end}, is before the start, {start}")
        limits = self if self.sentences or self.words else preset
        max_comments = preset.max_comments if self.max_comments is None else self.max_comments
        return preset, Budget(limits.sentences or np.inf, limits.words or np.inf, max_comments), (start, end)

    def _weights(self) -> NewsWeights:
        if hasattr(self, "weights_"):
            return self.weights_
        return default_weights() if self.model is None else load_weights(self.model)
