"""The weights of the objective's terms, and the default size of a timeline."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Preset:
    """A whole set of defaults. The best sentence of a day has an importance of about 1."""

    timelines: float
    """The weight, in f(s), of what was learnt from gold timelines."""
    abstracts: float
    """The weight, in f(s), of what was learnt jointly from abstracts and comments."""
    coverage: float
    continuity: float
    comments: float
    """The weight of both comment terms, against the sentences' terms."""
    connectivity: float
    comment_days: float
    """What a standard deviation of readers' stir adds to a day's score."""
    comment_words: float
    """How strongly the words that readers take up are preferred."""
    shortlist: int
    every_day: bool
    sentences: int | None
    words: int | None
    max_comments: int


PRESETS = {
    "default": Preset(
        timelines=1.0,
        abstracts=0.03,
        coverage=0.1,
        continuity=0.1,
        comments=0.1,
        connectivity=4.0,
        comment_days=0.8,
        comment_words=0.6,
        shortlist=55,
        every_day=False,
        sentences=2,
        words=None,
        max_comments=2,
    ),
    "paper": Preset(
        timelines=0.0,
        abstracts=1.0,
        coverage=2.0,
        continuity=1.0,
        comments=1.0,
        connectivity=2.0,
        comment_days=0.8,
        comment_words=0.0,
        shortlist=200,
        every_day=True,
        sentences=None,
        words=100,
        max_comments=5,
    ),
}
