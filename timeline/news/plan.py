"""What a method is asked for, and what it gives back."""

from dataclasses import dataclass, field

from timeline.entries import MatchedComment
from timeline.estimator import Progress
from timeline.news.editing import Editor
from timeline.news.optimiser import Budget
from timeline.news.presets import Preset
from timeline.news.readership import Readership
from timeline.news.story import Floats, Rows, Story
from timeline.news.weights import NewsWeights
from timeline.records import Comments


@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """A story, and the timeline wanted of it."""

    story: Story
    comments: Comments | None
    readership: Readership | None
    days: Rows
    """The days that may have an entry, the most important first."""
    scores: Floats
    n_dates: int
    budget: Budget
    edit: Editor
    preset: Preset
    weights: NewsWeights
    n_jobs: int | None
    progress: Progress


@dataclass(frozen=True, eq=False)
class DaySummary:
    """A day's sentences, as rows of the story and the spans to show. Methods list the best day first."""

    day: int
    rows: list[int]
    texts: list[str]
    comments: list[MatchedComment] = field(default_factory=list)
    threads: dict[int, str] = field(default_factory=dict)
    """The label of each sentence's thread, by the sentence's index. No two threads have one label."""
