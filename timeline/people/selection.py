"""The unsupervised ranking: each cluster is an event, shown by one of its posts (Sec. 5.3)."""

from collections.abc import Iterator
from itertools import islice, takewhile
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from timeline.people.clusters import word_counts
from timeline.people.life import Event, Life
from timeline.people.merging import pooled
from timeline.people.ranking.labels import label_event
from timeline.people.settings import Preset
from timeline.people.topics import PAPER_WORD_PRIOR
from timeline.text.tfidf import tfidf

FEWEST_WITNESSES = 3
"""An event that the person never posted about needs so many other authors."""


def select_events(life: Life, top: int | None, preset: Preset) -> list[Event]:
    """The `top` best clusters; by default the best of those with several posts, fewer for a shorter feed."""
    events = _distinct_events(life, _fitness(life, preset))
    if top is not None:
        return list(islice(events, min(top, len(life.posts))))
    scored = takewhile(lambda event: event.score > 0, events)
    return list(
        islice((event for event in scored if len(event.support) > 1), round(sqrt(len(life.posts)) / 2))
    )


def _fitness(life: Life, preset: Preset) -> NDArray[np.float64]:
    """How well each post stands for its cluster: its dot product with the cluster's sum, or Eq. 21."""
    counts = word_counts(life.terms)
    rows = tfidf(counts, binary=True) if preset.show_central_post else counts
    sums, cells = pooled(rows, life.cluster), rows.tocoo()
    member = life.cluster[cells.row] >= 0
    if not member.any():
        return np.zeros(len(life.posts))
    post, cluster = cells.row[member], life.cluster[cells.row[member]]
    in_cluster = sums[cluster, cells.col[member]]
    if not preset.show_central_post:
        totals = sums.sum(axis=1) + PAPER_WORD_PRIOR * counts.shape[1]
        in_cluster = np.log((in_cluster + PAPER_WORD_PRIOR) / totals[cluster])
    return np.bincount(post, cells.data[member] * in_cluster, minlength=len(life.posts)).astype(np.float64)


def _distinct_events(life: Life, fitness: NDArray[np.float64]) -> Iterator[Event]:
    """Yield the clusters by rank, and then the person's other posts, the wordiest first."""
    posts, seen = life.posts, set()
    by_cluster = np.argsort(life.cluster, kind="stable")
    unclustered, *clusters = np.split(by_cluster, np.cumsum(np.bincount(life.cluster + 1))[:-1])
    loose = unclustered[np.argsort(-np.diff(life.terms.offsets)[unclustered], kind="stable")]
    for rank, support in enumerate([*clusters, *loose[:, None]]):
        showable = support[life.own[support]]
        if not len(showable):
            showable = support[~posts.repost[support]]
            if len(set(posts.user[showable])) < FEWEST_WITNESSES:
                continue
        shown = int(showable[fitness[showable].argmax()])
        if posts.text[shown] not in seen:
            seen.add(posts.text[shown])
            score = float(life.cluster_score[rank]) if rank < len(clusters) else 0.0
            label = label_event(life, shown, support)
            yield Event(shown=shown, support=support, score=score, day=life.days[shown], label=label)
