"""Scores of a news timeline: ROUGE, aligned ROUGE (Martschat & Markert 2017) and Date-F1."""

import datetime
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from timeline.entries import Timeline
from timeline.errors import InputError
from timeline.evaluation.rouge import Score, Stemmer, count_shared, ngrams, overlap, share, skip_bigrams

Days = Mapping[datetime.date, Sequence[str]]
METRICS = ("AR-1", "AR-2", "R-1", "R-2", "R-SU4", "Date-F1")


def score_news(
    system: Timeline | Days, gold: Timeline | Days, stemmer: Stemmer | None = None
) -> dict[str, Score]:
    """Score a news timeline's sentences and dates against a gold timeline.

    Parameters
    ----------
    system, gold : Timeline, or mapping from date to sentences
    stemmer : Stemmer, optional
        Holds the word lists. Reusing one saves stemming the same words again.

    Returns
    -------
    dict of Score
        "R-1", "R-2" and "R-SU4" ignore the dates. "AR-1" and "AR-2" compare each day with one day of the
        other timeline, and divide the overlap by one more than the days between them. "Date-F1" ignores
        the text.

    Examples
    --------
    >>> from datetime import date
    >>> gold = {date(2021, 6, 14): ["The bridge closes."]}
    >>> scores = score_news({date(2021, 6, 15): ["The bridge closes."]}, gold)
    >>> scores["R-1"].f1, scores["AR-1"].f1, scores["Date-F1"].f1
    (1.0, 0.5, 0.0)
    """
    ours, theirs = _text_by_day(system), _text_by_day(gold)
    if not theirs:
        raise InputError("the gold timeline has no entries")
    if not ours:
        return dict.fromkeys(METRICS, Score.of(0.0, 0.0))
    stemmer = stemmer or Stemmer()
    our_stems, their_stems = ([stemmer.stems(text) for text in side.values()] for side in (ours, theirs))
    our_days, their_days = (np.array(list(side)) for side in (ours, theirs))
    closeness = 1 / (1 + abs(our_days[:, None] - their_days))
    cost = (1 - closeness) * (1 - _likeness(list(ours.values()), list(theirs.values())))

    scores = {}
    for n in (1, 2):
        our_grams, their_grams = ([ngrams(stems, n) for stems in side] for side in (our_stems, their_stems))
        scores[f"AR-{n}"] = Score.of(
            _aligned_share(our_grams, their_grams, cost, closeness),
            _aligned_share(their_grams, our_grams, cost.T, closeness.T),
        )
    our_whole, their_whole = list(chain(*our_stems)), list(chain(*their_stems))
    for n in (1, 2):
        scores[f"R-{n}"] = overlap(ngrams(our_whole, n), ngrams(their_whole, n))
    scores["R-SU4"] = overlap(skip_bigrams(our_whole), skip_bigrams(their_whole))
    scores["Date-F1"] = overlap(Counter(list(ours)), Counter(list(theirs)))
    return scores


def mean_scores(scores: Sequence[Mapping[str, Score]]) -> dict[str, Score]:
    """Average precision and recall over timelines and take F1 from the means, as published tables do.

    Examples
    --------
    >>> mean_scores([{"R-1": Score.of(1.0, 0.0)}, {"R-1": Score.of(0.0, 1.0)}])
    {'R-1': Score(precision=0.5, recall=0.5, f1=0.5)}
    """
    if not scores:
        raise InputError("there are no scores to average")
    return {
        metric: Score.of(*np.mean([each[metric][:2] for each in scores], axis=0).tolist())
        for metric in scores[0]
    }


def _text_by_day(timeline: Timeline | Days) -> dict[int, str]:
    days: dict[int, list[str]] = defaultdict(list)
    if isinstance(timeline, Timeline):
        if timeline.kind != "news":
            raise InputError(f"the timeline of {timeline.subject} is a person's, not a news story's")
        for entry in timeline.entries:
            days[entry.date.toordinal()] += [excerpt.text for excerpt in entry.excerpts]
    else:
        for day, sentences in timeline.items():
            days[day.toordinal()] += [sentences] if isinstance(sentences, str) else sentences
    return {day: " ".join(days[day]) for day in sorted(days)}


def _occurrences(text: str) -> Iterator[tuple[str, int]]:
    """Number each word's repeats, so that the overlap of two bags is that of two sets."""
    for word, count in Counter(text.split()).items():
        if word not in string.punctuation:
            yield from ((word, repeat) for repeat in range(count))


def _likeness(ours: list[str], theirs: list[str]) -> NDArray[np.float64]:
    """The F1 of each pair of texts' words as they were written, which is what the alignment goes by."""
    holders = defaultdict(list)
    for column, text in enumerate(theirs):
        for occurrence in _occurrences(text):
            holders[occurrence].append(column)
    their_sizes = np.bincount(list(chain(*holders.values())), minlength=len(theirs))
    likeness = np.zeros((len(ours), len(theirs)))
    for row, text in enumerate(ours):
        matches = [holders.get(occurrence, ()) for occurrence in _occurrences(text)]
        shared = np.bincount(np.fromiter(chain(*matches), np.intp), minlength=len(theirs))
        likeness[row] = 2 * shared / np.maximum(len(matches) + their_sizes, 1)
    return likeness


def _aligned_share(
    days: list[Counter[tuple[str, ...]]],
    others: list[Counter[tuple[str, ...]]],
    cost: NDArray[np.float64],
    closeness: NDArray[np.float64],
) -> float:
    """The share of one side's n-grams that its days find in their cheapest days of the other side."""
    found = sum(
        closeness[day, other] * count_shared(days[day], others[other])
        for day, other in enumerate(cost.argmin(axis=1))
    )
    return share(found, sum(grams.total() for grams in days))
