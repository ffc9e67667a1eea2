"""Scores of people's timelines: recall of their events, and the post-level metrics of Li & Cardie (2014)."""

import logging
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from timeline.entries import Entry, Timeline
from timeline.errors import InputError
from timeline.evaluation.gold import GoldEvent
from timeline.evaluation.rouge import Score, share
from timeline.handles import handle_of
from timeline.records import Posts

log = logging.getLogger(__name__)


def score_people(
    timelines: Timeline | Iterable[Timeline],
    gold: Iterable[GoldEvent],
    *,
    posts: Posts | None = None,
    skip_absent: bool = False,
) -> dict[str, float]:
    """Score people's timelines against their gold events, pooling the counts over people.

    Parameters
    ----------
    timelines : Timeline or iterable of Timeline
        Those of people with no gold events are ignored.
    gold : iterable of GoldEvent
    posts : Posts, optional
        What the timelines were made from. A warning names any gold posts that are not among them.
    skip_absent : bool, default False
        Leave out the events of people who have no timeline, instead of counting them as missed.

    Returns
    -------
    dict of float
        "recall@n", "recall@2n", "major@n", "precision", "recall" and "f1" count an event as found when
        an entry shows one of its posts; n is the person's number of events. "category" is the share of
        found events whose category is right. "event_recall", "post_precision", "post_recall" and
        "post_f1" are the paper's, and count every post in an entry's `support`. "major@n" and "category"
        are left out when there is nothing to measure them on.

    Examples
    --------
    >>> from datetime import date
    >>> from timeline.entries import Excerpt
    >>> job = tl.Entry(date=date(2015, 6, 1), rank=1, score=0.9, excerpts=[Excerpt(id="17", text="Hired!")])
    >>> gold = [GoldEvent("ada", frozenset({"17", "18"})), GoldEvent("ada", frozenset({"40"}))]
    >>> score_people(tl.Timeline(kind="person", subject="ada", entries=[job]), gold)["recall@n"]
    0.5
    """
    entries = _entries_by_person([timelines] if isinstance(timelines, Timeline) else timelines)
    events: dict[str, list[GoldEvent]] = defaultdict(list)
    for event in gold:
        events[handle_of(event.user)].append(event)
    if not events:
        raise InputError("there are no gold events")
    if absent := [own[0].user for person, own in events.items() if person not in entries]:
        if len(absent) == len(events):
            raise InputError(
                f"the gold file names only unknown people, who have no timeline: {_some(absent)}"
            )
        if skip_absent:
            events = {person: own for person, own in events.items() if person in entries}
        else:
            log.warning(
                "the gold file names people who have no timeline, and their events count as missed: %s",
                _some(absent),
            )

    tally: Counter[str] = Counter()
    for person, own in events.items():
        tally.update(_count(entries.get(person, []), own))
    gold_ids = {post for own in events.values() for event in own for post in event.post_ids}
    if posts is not None:
        _check_known(gold_ids, set(posts.id))
    elif tally["entries"] and not tally["right posts"]:
        log.warning(
            "no timeline holds any of the gold file's posts, which may be unknown: %s", _some(gold_ids)
        )
    return _rates(tally)


def _some(names: Collection[str], most: int = 3) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(sorted(names)[:most]) + rest


def _entries_by_person(timelines: Iterable[Timeline]) -> dict[str, list[Entry]]:
    entries = {}
    for timeline in timelines:
        if timeline.kind != "person":
            raise InputError(f"the timeline {timeline.subject!r} is a news story's, not a person's")
        if handle_of(timeline.subject) in entries:
            raise InputError(f"there are two timelines of {timeline.subject}: score one at a time")
        entries[handle_of(timeline.subject)] = sorted(timeline.entries, key=lambda entry: entry.rank)
    return entries


def _check_known(gold_ids: set[str], known: set[str]) -> None:
    unknown = gold_ids - known
    if unknown == gold_ids:
        raise InputError(f"the gold file names only unknown posts: {_some(unknown)}")
    if unknown:
        log.warning("the gold file names unknown posts, which count as missed: %s", _some(unknown))


def _count(entries: list[Entry], events: list[GoldEvent]) -> Counter[str]:
    """One person's part of every rate's numerator and denominator."""
    place_of: dict[str, int] = {}
    retrieved: set[str] = set()
    for place, entry in enumerate(entries):
        retrieved.update(entry.support, (excerpt.id for excerpt in entry.excerpts))
        if entry.excerpts:
            place_of.setdefault(entry.excerpts[0].id, place)
    wanted = {post for event in events for post in event.post_ids}
    tally = Counter(entries=len(entries), events=len(events), retrieved=len(retrieved), wanted=len(wanted))
    tally["right posts"] = len(retrieved & wanted)
    for event in events:
        first = min((place_of[post] for post in event.post_ids if post in place_of), default=math.inf)
        tally["in n"] += first < len(events)
        tally["in 2n"] += first < 2 * len(events)
        tally["found"] += first < math.inf
        tally["touched"] += not retrieved.isdisjoint(event.post_ids)
        tally["major"] += event.major
        tally["major in n"] += event.major and first < len(events)
        if isinstance(first, int) and event.category:
            tally["with category"] += 1
            tally["right category"] += entries[first].category == event.category
    return tally


def _rates(tally: Counter[str]) -> dict[str, float]:
    def rate(part: str, whole: str) -> float:
        return share(tally[part], tally[whole])

    rates = {"recall@n": rate("in n", "events"), "recall@2n": rate("in 2n", "events")}
    if tally["major"]:
        rates["major@n"] = rate("major in n", "major")
    rates |= Score.of(rate("found", "entries"), rate("found", "events"))._asdict()
    if tally["with category"]:
        rates["category"] = rate("right category", "with category")
    rates["event_recall"] = rate("touched", "events")
    by_post = Score.of(rate("right posts", "retrieved"), rate("right posts", "wanted"))
    return rates | {f"post_{name}": value for name, value in by_post._asdict().items()}
