"""What the presets and the methods mean."""

from dataclasses import dataclass

from timeline.people.life import BACKGROUND, EVENT, HABIT, NEWS


@dataclass(frozen=True)
class Preset:
    prior_mass: float | None
    """h, spread over the words by their frequency. None gives every word the paper's 0.1."""
    sweeps: int
    slots: int
    """J of the candidate update; 0 scores all topics."""
    start_by_week: bool
    """Start with one topic a user-week, rather than by adding the posts one by one."""
    all_celebrity_rules: bool
    show_central_post: bool
    rank_by_burst: bool


PRESETS = {
    "default": Preset(
        200, 60, 8, True, all_celebrity_rules=False, show_central_post=True, rank_by_burst=True
    ),
    "paper": Preset(
        None, 200, 0, False, all_celebrity_rules=True, show_central_post=False, rank_by_burst=False
    ),
}


@dataclass(frozen=True)
class Method:
    types: tuple[int, ...]
    """The types that a post may take. The last supplies the clusters."""
    has_topics: bool = True
    each_person_alone: bool = False

    @property
    def knows_time(self) -> bool:
        return NEWS in self.types


METHODS = {
    "dpm": Method((BACKGROUND, NEWS, HABIT, EVENT)),
    "multilevel-lda": Method((BACKGROUND, NEWS, HABIT, EVENT), has_topics=False),
    "person-dp": Method((BACKGROUND, NEWS), each_person_alone=True),
    "public-dp": Method((BACKGROUND, HABIT)),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything but the posts that a timeline depends on."""

    method: str = "dpm"
    preset: str = "default"
    rank: str = "learnt"
    merge: str = "cosine"
    sweeps: int = PRESETS["default"].sweeps
    reposts: bool = False
    timezone: str = "UTC"
    shard_size: int = 25_000
    seed: int = 0
