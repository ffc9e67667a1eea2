from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from timeline.news.comment_step import choose_comments, connectivity


def worth(scores, similarity, chosen, delta):
    edges = similarity[:, list(chosen)]
    return scores[list(chosen)].sum() + delta * edges[linear_sum_assignment(edges, maximize=True)].sum()


@pytest.mark.parametrize("decimals", [1, 6], ids=["ties", "distinct"])
def test_equals_brute_force(decimals):
    rng = np.random.default_rng(decimals)
    for _ in range(300):
        n_sentences, n_comments, limit = rng.integers(0, 4), rng.integers(0, 10), rng.integers(0, 5)
        scores = rng.normal(0, 0.5, n_comments).round(decimals)
        similarity = rng.uniform(-0.5, 1, (n_sentences, n_comments)).clip(0).round(decimals)
        delta = rng.choice([0, 0.5, 2])
        subsets = (chosen for size in range(limit + 1) for chosen in combinations(range(n_comments), size))
        best = max(worth(scores, similarity, chosen, delta) for chosen in subsets)

        comments, sentences, value = choose_comments(scores, similarity, limit, delta)
        matched = sentences >= 0
        edges = similarity[sentences[matched], comments[matched]]
        assert value == pytest.approx(best)
        assert scores[comments].sum() + delta * edges.sum() == pytest.approx(best)
        assert connectivity(similarity[:, comments]) == pytest.approx(edges.sum())
        assert len(set(comments)) == len(comments) <= limit
        assert len(set(sentences[matched])) == matched.sum()
        assert (edges > 0).all()


def test_importance_and_similarity_count_together():
    scores, similarity = np.array([0.1, 0.9, 0.6]), np.array([[0.9, 0.0, 0.7]])
    choice = choose_comments(scores, similarity, limit=2, delta=1)
    assert (choice.comments.tolist(), choice.sentences.tolist()) == ([2, 1], [0, -1])


def test_a_limit_far_above_the_number_of_comments():
    assert len(choose_comments(np.ones(3), np.ones((2, 3)), limit=10**12, delta=1).comments) == 3
