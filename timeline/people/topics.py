"""The multi-level Dirichlet process (Sec. 4): from posts' words to their types and topics."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from timeline._ext.chain import Chain
from timeline._ext.corpus import Corpus
from timeline._ext.multilevel import MultilevelSampler
from timeline._ext.sampler import Sampler
from timeline.people.settings import METHODS, PRESETS, Settings
from timeline.text.ragged import offsets_of, row_of_each, select, sum_rows

ETA = 20.0
PAPER_WORD_PRIOR = 0.1
FEWEST_POSTS = 2
"""A word in fewer posts links nothing."""


@dataclass(frozen=True, kw_only=True)
class Bags:
    """Posts as the model sees them, sorted by person and time."""

    offsets: NDArray[np.int64]
    word: NDArray[np.int32]
    person: NDArray[np.int64]
    week: NDArray[np.int64]

    def take(self, rows: NDArray[np.intp]) -> "Bags":
        offsets, items = select(self.offsets, rows)
        return Bags(offsets=offsets, word=self.word[items], person=self.person[rows], week=self.week[rows])


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """Each post's type and topic after the last sweep: -1 for a post with no usable word."""

    type: NDArray[np.int32]
    topic: NDArray[np.int32]
    type_posterior: NDArray[np.float32]

    def take(self, rows: NDArray[np.intp] | NDArray[np.bool_] | slice) -> Self:
        return type(self)(**{field.name: getattr(self, field.name)[rows] for field in fields(self)})


def fit_topics(
    bags: Bags,
    settings: Settings,
    seed: np.random.SeedSequence,
    fixed: Assignment | None = None,
    on_sweep: Callable[[float], None] = lambda share: None,
) -> tuple[Assignment, NDArray[np.float64]]:
    """Return the assignment, and the log-likelihood after each sweep.

    `fixed` holds the last posts of `bags` in their types and topics.
    `on_sweep` is told the share of the work that a sweep did.
    """
    n_posts = len(bags.person)
    n_free = n_posts - (len(fixed.topic) if fixed else 0)
    kind, topic = np.full((2, n_posts), -1, dtype=np.int32)
    posterior, log_likelihood = np.zeros((n_posts, 4), np.float32), np.zeros(settings.sweeps)
    groups = [np.arange(n_posts)]
    if METHODS[settings.method].each_person_alone:
        groups = np.split(groups[0], np.flatnonzero(np.diff(bags.person)) + 1)
    n_topics = 0
    for group, group_seed in zip(groups, seed.spawn(len(groups)), strict=True):
        linked = linking_words(bags.take(group))
        rows = np.flatnonzero(np.diff(linked.offsets))
        used = group[rows]
        if not np.any(used < n_free):
            continue
        held = fixed.take(used[used >= n_free] - n_free) if fixed else None
        sampler = start_sampler(linked.take(rows), settings, group_seed, held)
        for sweep in range(settings.sweeps):
            sampler.sweep(record=sweep >= settings.sweeps // 2)
            log_likelihood[sweep] += sampler.log_likelihood
            on_sweep(len(group) / n_posts / settings.sweeps)
        numbers, number = np.unique(sampler.topics, return_inverse=True)
        kind[used], topic[used], posterior[used] = sampler.types, n_topics + number, sampler.type_scores
        n_topics += len(numbers)
    posterior /= np.maximum(posterior.sum(axis=1, keepdims=True), 1e-30)
    return Assignment(type=kind, topic=topic, type_posterior=posterior), log_likelihood


def linking_words(bags: Bags) -> Bags:
    """Drop the words of too few posts, and number the rest from the commonest, as the kernel likes."""
    pairs = np.unique(row_of_each(bags.offsets) << 32 | bags.word, return_counts=True)[0]
    words, n_posts = np.unique(pairs & 0xFFFFFFFF, return_counts=True)
    number = np.empty(len(words), dtype=np.int32)
    number[np.argsort(-n_posts, kind="stable")] = np.arange(len(words))
    word = number[np.searchsorted(words, bags.word)]
    keep = word < np.count_nonzero(n_posts >= FEWEST_POSTS)
    offsets = offsets_of(sum_rows(bags.offsets, keep))
    return Bags(offsets=offsets, word=word[keep], person=bags.person, week=bags.week)


def start_sampler(
    bags: Bags, settings: Settings, seed: np.random.SeedSequence, fixed: Assignment | None = None
) -> Chain:
    preset, method = PRESETS[settings.preset], METHODS[settings.method]
    frequency = np.bincount(bags.word)
    prior = np.full(len(frequency), PAPER_WORD_PRIOR)
    if preset.prior_mass:
        prior = preset.prior_mass * frequency / frequency.sum()
    person, week = (np.unique(labels, return_inverse=True)[1] for labels in (bags.person, bags.week))
    corpus = Corpus(bags.offsets, bags.word, person, week, prior)
    if not method.has_topics:
        return MultilevelSampler(corpus, seed, eta=ETA)

    eta = [ETA * (kind in method.types) for kind in range(4)]
    topics, types = np.full((2, len(person)), -1)
    if preset.start_by_week:
        topics = np.unique(person << 32 | week, return_inverse=True)[1]
        types[:] = method.types[-1]
    n_fixed = len(fixed.topic) if fixed else 0
    if fixed and n_fixed:
        topics[-n_fixed:] = topics[-n_fixed - 1] + 1 + np.unique(fixed.topic, return_inverse=True)[1]
        types[-n_fixed:] = fixed.type
    return Sampler(corpus, seed, topics, types, n_fixed=n_fixed, eta=eta, slots=preset.slots)
