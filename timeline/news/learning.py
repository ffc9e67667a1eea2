"""Learning from gold timelines which days matter, and which words report them."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from timeline.errors import InputError
from timeline.news.days import day_features
from timeline.news.diction import Diction, add_up, as_one_topic, count_diction
from timeline.news.editing import Editor
from timeline.news.ranker import Features, Loss, Ranker, blank_ranker, boost, fit_linear
from timeline.news.shortlist import make_shortlist
from timeline.news.story import Flags, Floats, Rows, Story, day_number
from timeline.news.wording import Wording

Gold = Mapping[datetime.date, Sequence[str]]

DAY_PENALTY, WORD_PENALTY = 0.25, 2e-3
TREES, RATE, DAMPING = 120, 0.07, 1e-3
ADAPTING_DAYS, ADAPTING_WORDS = 10.0, 0.3
"""The penalties on moving away from trained weights, which are divided by the number of gold days."""
SHORTLIST = 60
UNUSED_KEPT = 0.4
"""The share of the words that gold did not use which are kept as examples."""


class Examples(NamedTuple):
    """Rows of features, with whether gold chose each and how much each counts."""

    features: Features
    chosen: Flags
    weights: Floats


class Lesson(NamedTuple):
    """What one gold timeline teaches."""

    topic: str
    days: Examples
    words: Examples
    diction: Diction
    gold_days: int


def make_lesson(topic: str, story: Story, gold: Gold) -> Lesson:
    """Label the days within a gold timeline's span, and the words of each of its days."""
    wanted = {day_number(date): list(sentences) for date, sentences in gold.items()}
    days, features = day_features(story)
    within = (days >= min(wanted) - 7) & (days <= max(wanted) + 7)
    within &= (days >= min(*wanted, story.article_day[0])) & (days <= max(*wanted, story.article_day[-1]))
    chosen = np.isin(days[within], list(wanted))
    day_examples = Examples(
        {name: values[within] for name, values in features.items()}, chosen, np.ones(len(chosen))
    )

    wording, edit, rng, words = Wording(story), Editor(story), np.random.default_rng(0), []
    for day in days[within][chosen].tolist():
        if wanted[day] and (shortlist := make_shortlist(story, day, edit, SHORTLIST)):
            used = np.isin(shortlist.columns, story.terms_of(wanted[day]).term)
            kept = used | (rng.random(len(used)) < UNUSED_KEPT)
            weights = np.where(used, 1, 1 / UNUSED_KEPT)
            rows = {name: values[kept] for name, values in wording.features(shortlist).items()}
            words.append(Examples(rows, used[kept], weights[kept]))
    if not any(examples.chosen.any() for examples in words):
        raise InputError(f"no labels to train on: no article of {topic} reports any day of its gold timeline")
    diction = count_diction(story, [sentence for sentences in wanted.values() for sentence in sentences])
    return Lesson(topic, day_examples, _joined(words), diction, len(words))


def fit_days(lessons: Sequence[Lesson], start: Ranker | None = None) -> Ranker:
    """Rank each gold day above the others of its story. With `start`, stay near that ranker."""
    examples = _joined([lesson.days for lesson in lessons])
    story = np.repeat(np.arange(len(lessons)), [len(lesson.days.chosen) for lesson in lessons])
    topics = [lesson.topic for lesson in lessons]
    # A topic with many timelines counts for more, but not in proportion.
    # A timeline that leaves out no day teaches nothing.
    shares = np.array(
        [min(1, (~lesson.days.chosen).sum() / 10) / topics.count(lesson.topic) ** 0.5 for lesson in lessons]
    )
    loss = _ranking_loss(examples.chosen, story, shares / len(lessons))
    penalty = DAY_PENALTY if start is None else ADAPTING_DAYS / sum(lesson.gold_days for lesson in lessons)
    return fit_linear(start or blank_ranker(examples.features), examples.features, loss, penalty)


def fit_words(lessons: Sequence[Lesson], start: Ranker | None = None) -> Ranker:
    """Fit the log-odds that gold uses a word on a day. With `start`, stay near that ranker."""
    examples = _joined([lesson.words for lesson in lessons])
    sizes = [sum(other.gold_days for other in lessons if other.topic == lesson.topic) for lesson in lessons]
    weights = examples.weights / np.repeat(np.sqrt(sizes), [len(lesson.words.chosen) for lesson in lessons])
    weights /= weights.sum()

    def loss(scores: Floats) -> tuple[float, Floats, Floats]:
        chances = expit(scores)
        value = weights @ (np.logaddexp(0, scores) - examples.chosen * scores)
        return value, weights * (chances - examples.chosen), weights * chances * (1 - chances)

    if start is not None:
        return fit_linear(
            start, examples.features, loss, ADAPTING_WORDS / sum(lesson.gold_days for lesson in lessons)
        )
    linear = fit_linear(blank_ranker(examples.features), examples.features, loss, WORD_PENALTY)
    # The trees start from half of the linear model, which leaves them something to learn.
    base_rate = np.log(weights @ examples.chosen)
    halved = linear._replace(linear=(linear.linear + np.append(np.zeros(len(linear.names)), base_rate)) / 2)
    return boost(halved, examples.features, loss, TREES, RATE, DAMPING)


def fit_diction(lessons: Sequence[Lesson], start: Diction | None = None) -> Diction:
    """Add up each topic's use of words, on top of `start`."""
    topics = dict.fromkeys(lesson.topic for lesson in lessons)
    parts = [as_one_topic([each.diction for each in lessons if each.topic == topic]) for topic in topics]
    return add_up(parts if start is None else [start, *parts])


def _ranking_loss(chosen: Flags, story: Rows, shares: Floats) -> Loss:
    """The logistic loss of each gold day against the soft maximum of its story's other days."""
    gold_story = story[chosen]
    counts = np.bincount(gold_story, minlength=len(shares))
    weights = (shares / np.maximum(counts, 1))[gold_story]

    def loss(scores: Floats) -> tuple[float, Floats, Floats]:
        scores = scores - scores.max()
        rivals = np.exp(scores) * ~chosen
        totals = np.bincount(story, rivals) + 1e-300
        margins = scores[chosen] - np.log(totals[gold_story] / counts[gold_story])
        pulls = weights * expit(-margins)
        slopes = rivals / totals[story] * np.bincount(gold_story, pulls, len(shares))[story]
        slopes[chosen] = -pulls
        return weights @ np.logaddexp(0, -margins), slopes, abs(slopes)

    return loss


def _joined(parts: Sequence[Examples]) -> Examples:
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in parts[0].features}
    return Examples(
        features,
        np.concatenate([part.chosen for part in parts]),
        np.concatenate([part.weights for part in parts]),
    )
