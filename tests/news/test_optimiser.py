from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from scipy.sparse import csr_array

from timeline.news.objective import CAP, Objective, coverage_terms
from timeline.news.optimiser import Budget, optimise
from timeline.news.presets import PRESETS
from timeline.text.tfidf import unit_rows

SEEDS = range(40)


def random_objective(seed, n=7, comments=5):
    rng = np.random.default_rng(seed)
    clashes = rng.random((n, n)) < 0.08
    return Objective(
        importance=rng.normal(0, 0.5, n),
        content=rng.random((n, 6)) * (rng.random((n, 6)) < 0.4),
        clashes=clashes | clashes.T | np.eye(n, dtype=bool),
        reach=rng.random((n, 9)) / 9,
        caps=rng.random(9) / 5,
        cohesion=rng.random((n, seed % 3)),
        words=rng.integers(5, 30, n),
        comment_scores=rng.random(comments),
        answers=rng.random((n, comments)) * (rng.random((n, comments)) < 0.5),
        preset=replace(PRESETS["paper"], comments=0.7),
    )


def literal_value(z, sentences, comments):
    size, weights = min(len(sentences), len(comments)), z.preset
    matching = max(
        sum(z.answers[s, c] for s, c in zip(rows, columns, strict=True))
        for rows in combinations(sentences, size)
        for columns in permutations(comments, size)
    )
    return (
        sum(z.importance[s] for s in sentences)
        + sum(max(term[s] for s in sentences) for term in z.content.T)
        + weights.coverage
        * sum(min(sum(z.reach[s, t] for s in sentences), cap) for t, cap in enumerate(z.caps))
        + weights.continuity * sum(max(thread[s] for s in sentences) for thread in z.cohesion.T)
        + weights.comments * (sum(z.comment_scores[c] for c in comments) + weights.connectivity * matching)
    )


def is_allowed(z, budget, sentences):
    clash = any(z.clashes[pair] for pair in combinations(sentences, 2))
    return 0 < len(sentences) <= budget.sentences and z.words[sentences].sum() <= budget.words and not clash


@pytest.mark.parametrize("seed", SEEDS)
def test_value_and_gains_equal_the_objective_written_out(seed):
    z, sentences, comments = random_objective(seed), [0, 3, 4][: 1 + seed % 3], [1, 2, 4][: seed % 4]
    value = literal_value(z, sentences, comments)
    assert z.value(sentences, comments) == pytest.approx(value)
    for row in (1, 2, 5, 6):
        rise = literal_value(z, [*sentences, row], comments) - value
        assert z.gains(sentences, comments)[row] == pytest.approx(rise)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("budget", [Budget(sentences=3, max_comments=2), Budget(words=45, max_comments=3)])
def test_z_never_falls_and_ends_where_no_single_move_helps(seed, budget):
    z = random_objective(seed)
    sentences, choice, values = optimise(z, budget)
    comments = choice.comments.tolist()
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(values))
    assert is_allowed(z, budget, sentences)
    assert values[-1] == pytest.approx(literal_value(z, sentences, comments))
    for others in combinations(range(5), budget.max_comments):
        assert literal_value(z, sentences, others) <= values[-1] + 1e-6
    for size in range(len(sentences) - 1, len(sentences) + 2):
        for near in map(list, combinations(range(7), size)):
            is_one_move = len(set(near) - set(sentences)) <= 1 and len(set(sentences) - set(near)) <= 1
            if is_one_move and is_allowed(z, budget, near):
                assert literal_value(z, near, comments) <= values[-1] + 1e-6


def test_greedy_is_the_start_and_alternation_often_betters_it():
    budget, rises = Budget(sentences=2, max_comments=2), []
    for z in map(random_objective, SEEDS):
        greedy, full = optimise(z, budget, alternate=False), optimise(z, budget)
        assert greedy.values == full.values[:1]
        rises.append(full.values[-1] - greedy.values[0])
    assert sum(rise > 0 for rise in rises) >= 5


def test_coverage_is_that_of_the_full_similarity_matrix():
    rng = np.random.default_rng(0)
    day = unit_rows(csr_array(rng.random((30, 12)) * (rng.random((30, 12)) < 0.3)))
    cosines = (day @ day.T).toarray()
    caps = CAP / 30 * cosines.sum(axis=0)
    reach, scaled = coverage_terms(day[:4], day)
    np.testing.assert_allclose(scaled, caps / caps.sum(), atol=1e-6)
    np.testing.assert_allclose(reach, cosines[:4] / caps.sum(), atol=1e-6)
