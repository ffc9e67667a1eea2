"""Section 5's steps against their definitions, written out with loops."""

from math import exp, log

import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.feature_extraction.text import TfidfTransformer

from timeline.people import merging
from timeline.people.celebrities import has_same_shape, keeps_balance


def random_posts(seed, n_posts=300, n_clusters=60):
    random = np.random.default_rng(seed)
    counts = random.poisson(0.06, (n_posts, 90))
    labels = merging.numbered(random.permutation(n_clusters)[np.arange(n_posts) * n_clusters // n_posts])
    labels = merging.numbered(np.where(random.random(n_posts) < 0.3, -1, labels))
    return counts, np.sort(random.integers(0, 400, n_posts)), labels


@pytest.mark.parametrize("seed", range(3))
def test_bursts(seed):
    counts, days, labels = random_posts(seed)
    weeks, expected = days // 7, []
    for cluster in range(labels.max() + 1):
        values = [
            log(n) * log(len(set(weeks)) / len(set(weeks[counts[:, word] > 0])))
            for word, n in enumerate((counts[labels == cluster] > 0).sum(axis=0))
            if n
        ]
        expected.append(sum(sorted(values)[-5:]))
    assert merging.bursts(sparse.csr_array(counts).sign(), weeks, labels) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_each_cluster_folds_into_the_first_kept_one_that_is_alike_and_near(seed, monkeypatch):
    monkeypatch.setattr(merging, "BLOCK", 7)
    counts, days, labels = random_posts(seed)
    vectors = TfidfTransformer().fit_transform(counts > 0).toarray()
    kept, expected = [], labels.copy()
    for cluster in range(labels.max() + 1):
        centre, dates = vectors[labels == cluster].sum(axis=0), days[labels == cluster]
        centre, date = centre / max(np.linalg.norm(centre), 1e-9), dates[(len(dates) - 1) // 2]
        alike = [n for n, (other, then) in enumerate(kept) if centre @ other > 0.2 and abs(date - then) <= 30]
        expected[labels == cluster] = alike[0] if alike else len(kept)
        kept += [] if alike else [(centre, date)]
    assert 5 < len(kept) <= labels.max()
    assert np.array_equal(merging.merge_by_cosine(sparse.csr_array(counts), days, labels), expected)


def test_a_cluster_is_cut_where_it_pauses():
    days, labels = np.array([0, 1, 3, 6, 9, 10, 10]), np.array([0, 1, 0, 0, -1, 0, 1], np.int32)
    assert merging.split_at_pauses(days, labels).tolist() == [0, 2, 0, 0, -1, 1, 3]


def test_balance():
    counts, _, labels = random_posts(0, n_posts=40, n_clusters=5)
    expected, centre = 0, counts[labels >= 0].sum(axis=0) + 0.1
    for cluster in range(5):
        words = counts[labels == cluster].sum(axis=0) + 0.1
        expected += stats.entropy(words, centre)
        for post in counts[labels == cluster]:
            log_chance = post @ np.log(words / words.sum())
            expected -= exp(log_chance) * log_chance
    assert merging.balance(sparse.csr_array(counts), labels) == pytest.approx(expected)


def test_the_shape_rule_agrees_with_scipy():
    random, verdicts = np.random.default_rng(0), set()
    for _ in range(30):
        person, topic = random.integers(0, 5, 80), random.integers(0, 5, 30)
        table = [np.bincount(weeks, minlength=5) for weeks in (person, topic)]
        verdicts.add(verdict := has_same_shape(person, topic))
        assert verdict == (stats.chi2_contingency(table).pvalue > 0.5)
    assert verdicts == {True, False}


def test_the_balance_rule_compares_with_joining_the_closest_cluster():
    counts = sparse.csr_array(np.array([[9, 1, 0], [0, 1, 9], [8, 2, 0]]))
    apart, joined = (merging.balance(counts, np.array(labels, np.int32)) for labels in ([0, 1, 2], [0, 1, 0]))
    verdict = keeps_balance(counts, np.array([0, 1, -1], np.int32), np.array([False, False, True]))
    assert verdict == (joined <= apart)
