"""The learnt ranking, from a `Life` to its events."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from timeline.people.life import Event, Life
from timeline.people.ranking.dating import date_events, find_recollections
from timeline.people.ranking.evidence import response, responses_to
from timeline.people.ranking.features import post_features
from timeline.people.ranking.feed import Feed, Rows, probability
from timeline.people.ranking.folding import Group, entry_features, fold
from timeline.people.ranking.labels import key_phrases, label_of
from timeline.people.ranking.networks import CATEGORIES, Reader, ShippedReader
from timeline.people.ranking.pairs import find_pairs, pair_features
from timeline.people.ranking.scorer import Scorer, shipped_scorer

LEAST_SCORE = 0.2
"""Of an entry that is kept when no number is asked for."""


def find_events(
    life: Life, top: int | None = None, *, reader: Reader | None = None, scorer: Scorer | None = None
) -> list[Event]:
    """Find a person's events, best first. An event's score is the chance that it is one.

    Parameters
    ----------
    life : Life
    top : int, optional
        How many to return, where there are that many. By default, the `default_length`.
    reader, scorer : optional
        Other weights than the package's, for cross-validation.
    """
    if top == 0 or not (life.own & ~life.posts.repost).any():
        return []
    feed, scorer = Feed(life, reader or ShippedReader()), scorer or shipped_scorer()
    taken = np.zeros(len(feed), bool)
    ranked = _rank(feed, feed.shortlist(), scorer, taken)
    if top is None:
        ranked = ranked[: default_length([score for score, _ in ranked])]
    # Later rounds only add to the end, so a longer timeline starts with the shorter one.
    while top is not None and len(ranked) < top and not taken.all():
        order = np.argsort(-feed.first_opinion, kind="stable")
        candidates = np.sort(order[~taken[order]][: max(16, len(ranked))])
        ceiling = ranked[-1][0] if ranked else 1.0
        ranked += [(min(score, ceiling), group) for score, group in _rank(feed, candidates, scorer, taken)]
    return _describe(feed, ranked[:top]) if ranked else []


def default_length(scores: Sequence[float]) -> int:
    """Return how many entries give the best expected F1. `scores` are their chances, best first.

    So a doubtful entry is shown where there is little else, and not beside many sure ones.

    >>> default_length([0.4, 0.3, 0.1]), default_length([0.9] * 6 + [0.4, 0.3, 0.1])
    (2, 6)
    """
    chances = np.array(scores)
    # An entry raises F1 if its chance is over half of F1.
    half_f1 = chances.cumsum() / (np.arange(1, len(chances) + 1) + chances.sum())
    return int(np.count_nonzero(chances >= half_f1.max(initial=LEAST_SCORE)))


def _rank(
    feed: Feed, candidates: Rows, scorer: Scorer, taken: NDArray[np.bool_]
) -> list[tuple[float, Group]]:
    if not len(candidates):
        return []
    feed.read_closely(candidates)
    pairs = find_pairs(feed, candidates)
    same_event = probability(scorer.same_event(pair_features(feed, pairs)))
    log_odds = scorer.post(post_features(feed, pairs, same_event)) + response(feed, candidates)
    groups = fold(feed, pairs, same_event, log_odds, taken)
    scores = probability(scorer.entry(entry_features(groups))).tolist()
    return sorted(zip(scores, groups, strict=True), key=lambda scored: -scored[0])


def _category(feed: Feed, group: Group) -> int:
    votes = feed.kinds[group.shown] + probability(feed.log_odds[group.rows]) @ feed.kinds[group.rows]
    return int(votes.argmax())


def _describe(feed: Feed, ranked: list[tuple[float, Group]]) -> list[Event]:
    groups = [group for _, group in ranked]
    categories = [_category(feed, group) for group in groups]
    phrases = key_phrases([feed.texts[group.shown] for group in groups], categories)
    dates = date_events(feed, groups, phrases)
    free = np.setdiff1d(np.arange(len(feed)), np.concatenate([group.rows for group in groups]))
    recalled = find_recollections(feed, groups, dates, free)
    own = [feed.rows[[*group.rows, *later]] for group, later in zip(groups, recalled, strict=True)]
    supports = list(map(np.union1d, own, responses_to(feed, own)))
    shown = feed.rows[[group.shown for group in groups]].tolist()
    return [
        Event(
            shown=shown[place],
            support=supports[place],
            score=round(score, 4),
            day=dates[place],
            label=label_of(feed.life, shown[place], supports[place], phrases[place]),
            category=CATEGORIES[categories[place]],
        )
        for place, (score, _) in enumerate(ranked)
    ]
