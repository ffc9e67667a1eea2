"""The samplers' visits against the posterior of a tiny corpus, enumerated in full."""

from collections import Counter
from functools import cache
from itertools import product
from math import exp, factorial, prod

import numpy as np
import pytest
from scipy import integrate, stats

from timeline._ext.corpus import Corpus
from timeline._ext.multilevel import MultilevelSampler
from timeline._ext.sampler import Sampler

POSTS = [[0, 0], [0, 1], [1, 2], [2]]
PRIOR = [0.5, 0.3, 0.2]
CONCENTRATIONS = (1.5, 0.7, 1.2, 0.8)  # alpha, gamma, mu, kappa
CROWD = (0, 0, 0, 1), (0, 0, 1, 0)  # users, weeks
ONE_WEEK = (0, 0, 0, 0), (0, 0, 0, 0)
ALONE = (0, 0, 0, 0), (0, 0, 1, 1)
UNSEATED = [-1] * 4, [-1] * 4
BACKGROUND, NEWS, HABIT, EVENT = range(4)


def rise(a, n):
    return prod(a + i for i in range(n))


@cache
def stirling(n, m):
    return int(n == m) if n == 0 or m == 0 else stirling(n - 1, m - 1) + (n - 1) * stirling(n - 1, m)


def by_first_appearance(topics):
    numbers = {}
    return tuple(numbers.setdefault(topic, len(numbers)) for topic in topics)


def word_likelihood(topics):
    total = 1
    for topic in set(topics):
        counts = Counter(word for post, k in zip(POSTS, topics, strict=True) if k == topic for word in post)
        total *= prod(rise(PRIOR[word], n) for word, n in counts.items()) / rise(sum(PRIOR), counts.total())
    return total


def type_prior(users, types):
    return prod(rise(1, n) for n in Counter(zip(users, types, strict=True)).values())


@cache
def level_factor(theta, tables, sizes):
    """theta^tables / prod rise(theta, size); with no theta, its mean under the Gamma(1, 0.1) prior."""
    if theta is None:
        return integrate.quad(
            lambda t: level_factor.__wrapped__(t, tables, sizes) * 0.1 * exp(-0.1 * t), 0, np.inf
        )[0]
    return theta**tables / prod(rise(theta, size) for size in sizes)


def seatings(customers, theta):
    """Yield the tables and weight of each way to seat {(group, topic): customers}."""
    sizes = tuple(Counter(group for group, _ in customers.elements()).values())
    for tables in product(*(range(1, n + 1) for n in customers.values())):
        ways = prod(map(stirling, customers.values(), tables))
        yield (
            Counter(dict(zip(customers, tables, strict=True))),
            ways * level_factor(theta, sum(tables), sizes),
        )


def topic_prior(users, weeks, types, topics, concentrations):
    alpha, gamma, mu, kappa = concentrations
    posts = list(zip(users, weeks, types, topics, strict=True))
    background = Counter(k for _, _, kind, k in posts if kind == BACKGROUND)
    news = Counter((t, k) for _, t, kind, k in posts if kind == NEWS)
    habits = Counter((i, k) for i, _, kind, k in posts if kind == HABIT)
    events = Counter(((i, t), k) for i, t, kind, k in posts if kind == EVENT)
    total = 0
    for event_tables, event_weight in seatings(events, kappa):
        draws = habits + Counter((i, k) for (i, _), k in event_tables.elements())
        for (user_tables, user_weight), (week_tables, week_weight) in product(
            seatings(draws, mu), seatings(news, gamma)
        ):
            upper = background + Counter(k for _, k in (user_tables + week_tables).elements())
            root = prod(factorial(m - 1) for m in upper.values()) * level_factor(
                alpha, len(upper), (upper.total(),)
            )
            total += event_weight * user_weight * week_weight * root
    return total


def normalised(weights):
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


@cache
def posterior(layout, eta, concentrations):
    partitions = {by_first_appearance(topics) for topics in product(range(4), repeat=4)}
    return normalised(
        {
            (types, topics): type_prior(layout[0], types)
            * word_likelihood(topics)
            * topic_prior(*layout, types, topics, concentrations)
            for types in product(np.flatnonzero(eta).tolist(), repeat=4)
            for topics in partitions
        }
    )


def corpus(layout):
    return Corpus(np.cumsum([0, *map(len, POSTS)]), np.concatenate(POSTS), *layout, PRIOR)


def assert_visits_match(sampler, truth, n_states=200_000, apart=10):
    visits = Counter()
    for _ in range(n_states):
        for _ in range(apart):
            sampler.sweep()
        visits[tuple(sampler.types.tolist()), by_first_appearance(sampler.topics.tolist())] += 1
    assert set(visits) <= set(truth)
    cells = np.array([(visits[state], n_states * chance) for state, chance in truth.items()])
    rare = cells[:, 1] < 5
    if rare.any():
        cells = np.vstack([cells[~rare], cells[rare].sum(axis=0)])
    test = stats.chisquare(*cells.T)
    assert test.pvalue > 0.001, f"chi-square/df = {test.statistic / (len(cells) - 1):.2f}"


@pytest.mark.parametrize(
    ("layout", "eta", "n_states", "one_topic"),
    [(CROWD, (1, 1, 1, 1), 3840, 0.083088), (ONE_WEEK, (0, 0, 0, 1), 15, 0.559555)],
)
def test_the_enumeration_gives_the_known_figures(layout, eta, n_states, one_topic):
    truth = posterior(layout, eta, CONCENTRATIONS)
    assert len(truth) == n_states
    assert sum(p for (_, topics), p in truth.items() if max(topics) == 0) == pytest.approx(
        one_topic, abs=1e-6
    )


@pytest.mark.parametrize("slots", [0, 2], ids=["all-topics", "candidates"])
@pytest.mark.parametrize(
    ("layout", "eta"), [(CROWD, (1, 1, 1, 1)), (ONE_WEEK, (0, 0, 0, 1))], ids=["crowd", "one-week"]
)
def test_visits_match_the_posterior(layout, eta, slots):
    sampler = Sampler(
        corpus(layout),
        0,
        *UNSEATED,
        eta=eta,
        concentrations=CONCENTRATIONS,
        fixed_concentrations=True,
        slots=slots,
    )
    assert_visits_match(sampler, posterior(layout, eta, CONCENTRATIONS))


@pytest.mark.parametrize("slots", [0, 8], ids=["all-topics", "candidates"])
def test_visits_match_with_sampled_concentrations(slots):
    sampler = Sampler(corpus(CROWD), 0, topics=[0, 0, 1, 2], types=[EVENT] * 4, eta=(1, 1, 1, 1), slots=slots)
    assert_visits_match(sampler, posterior(CROWD, (1, 1, 1, 1), (None,) * 4), apart=20)


@pytest.mark.parametrize(
    ("layout", "eta"), [(ALONE, (1, 1, 0, 0)), (CROWD, (1, 0, 1, 0))], ids=["person-dp", "public-dp"]
)
def test_the_baselines_match_their_posteriors(layout, eta):
    sampler = Sampler(
        corpus(layout), 0, *UNSEATED, eta=eta, concentrations=CONCENTRATIONS, fixed_concentrations=True
    )
    assert_visits_match(sampler, posterior(layout, eta, CONCENTRATIONS), n_states=50_000)


def test_fixed_posts_condition_the_posterior():
    settings = {"eta": (1, 1, 1, 1), "concentrations": CONCENTRATIONS, "fixed_concentrations": True}
    sampler = Sampler(
        corpus(CROWD), 0, topics=[0, 0, 1, 2], types=[EVENT] * 3 + [NEWS], n_fixed=1, **settings
    )
    joint = posterior(CROWD, (1, 1, 1, 1), CONCENTRATIONS)
    truth = normalised({state: p for state, p in joint.items() if state[0][-1] == NEWS})
    assert_visits_match(sampler, truth, n_states=50_000)


def test_multilevel_lda_matches_its_posterior():
    truth = {}
    for types in product(range(4), repeat=4):
        sources = [(kind, (0, t, i, (i, t))[kind]) for i, t, kind in zip(*CROWD, types, strict=True)]
        truth[types, by_first_appearance(sources)] = type_prior(CROWD[0], types) * word_likelihood(sources)
    assert_visits_match(MultilevelSampler(corpus(CROWD), 0, eta=1), normalised(truth), n_states=50_000)
