"""From a `Life` to its `Timeline`."""

from dataclasses import asdict

import numpy as np

from timeline.entries import Entry, Excerpt, Timeline
from timeline.people.life import Event, Life
from timeline.people.ranking import find_events
from timeline.people.ranking.networks import ShippedReader
from timeline.people.selection import select_events
from timeline.people.settings import PRESETS, Settings
from timeline.records import Posts

MOST_EXCERPTS = 9


def narrate(
    life: Life, settings: Settings, top: int | None, name: str | None, n_jobs: int | None = 1
) -> Timeline:
    if settings.rank == "learnt":
        events = find_events(life, top, reader=ShippedReader(n_jobs))
    else:
        events = select_events(life, top, PRESETS[settings.preset])
    ranked = sorted(enumerate(events, 1), key=lambda pair: (pair[1].day, pair[1].shown))
    days, counts = np.unique(life.days[life.own], return_counts=True)
    note = "No post reads as a life event. Ask for a number of entries (--top) to see the likeliest."
    return Timeline(
        kind="person",
        subject=life.user,
        name=name,
        entries=[_entry(life, event, rank) for rank, event in ranked],
        volume=dict(zip(days.tolist(), counts.tolist(), strict=True)),
        note=None if events else note if life.own.any() else "There are only reposts.",
        settings=asdict(settings) | {"top": top},
    )


def _entry(life: Life, event: Event, rank: int) -> Entry:
    others = event.support[(event.support != event.shown) & ~life.posts.repost[event.support]]
    own_first = others[np.argsort(~life.own[others], kind="stable")]
    return Entry(
        date=event.day.astype("datetime64[D]").item(),
        rank=rank,
        score=round(float(event.score), 4),
        label=event.label,
        category=event.category,
        excerpts=[
            _excerpt(life.posts, row) for row in [event.shown, *sorted(own_first[: MOST_EXCERPTS - 1])]
        ],
        support=life.posts.id[event.support].tolist(),
    )


def _excerpt(posts: Posts, row: int) -> Excerpt:
    return Excerpt(
        id=posts.id[row],
        text=posts.text[row],
        url=posts.url[row],
        source=posts.user[row],
        time=posts.time_text(row),
        warning=posts.warning[row],
    )
