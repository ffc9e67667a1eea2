from itertools import combinations

import numpy as np
import pytest
from scipy.stats import entropy

from timeline.news import baselines
from timeline.news.baselines import chieu_lee, interest, sentence_dates, yan
from timeline.news.story import build_story
from timeline.readers import read_articles


@pytest.fixture(scope="module")
def story(examples):
    return build_story(read_articles(examples / "articles.jsonl"))


def test_interest_equals_the_sum_over_pairs(story):
    dates = sentence_dates(story)
    assert (dates != story.published).any()
    cosines = (story.tfidf @ story.tfidf.T).toarray()
    assert interest(story, dates) == pytest.approx(
        (cosines * (abs(dates[:, None] - dates) <= 10)).sum(1), 1e-5
    )


def test_chieu_lee_starts_with_the_most_interesting_sentence(story):
    dates = sentence_dates(story)
    best = interest(story, dates).argmax()
    assert chieu_lee(story, np.unique(dates), 1, 1, lambda row: True) == {dates[best]: [best]}


@pytest.mark.parametrize("method", [chieu_lee, yan])
def test_limits_are_kept_and_nothing_is_repeated(story, method):
    days = np.unique(story.published)[1:]
    chosen = method(story, days, 4, 2, lambda row: row % 3 > 0)
    rows = [row for own in chosen.values() for row in own]
    assert [len(own) for own in chosen.values()] == [2] * 4
    assert set(chosen) <= set(days)
    assert all(row % 3 and sentence_dates(story)[row] == day for day, own in chosen.items() for row in own)
    assert np.triu((story.tfidf[rows] @ story.tfidf[rows].T).toarray(), 1).max() < baselines.REPEAT
    assert method(story, days, 4, 2, lambda row: False) == {}


def test_no_substitution_improves_yans_summary(story, monkeypatch):
    monkeypatch.setattr(baselines, "SWEEPS", 10)
    counts = story.counts.toarray()
    day = story.published[0]
    rows = np.flatnonzero((sentence_dates(story) == day) & counts.any(axis=1))

    def divergence(own, reference):
        background = counts.sum(axis=0) / counts.sum()
        return entropy(own, 0.8 * reference / max(reference.sum(), 1) + 0.2 * background)

    def utility(chosen):
        summary = counts[chosen].sum(axis=0)
        apart = [
            divergence(counts[a], counts[b]) + divergence(counts[b], counts[a])
            for a, b in combinations(chosen, 2)
        ]
        return (
            baselines.DIVERSITY * np.mean(apart) / 2
            - baselines.RELEVANCE * divergence(summary, np.sign(counts[story.has_keyword]).sum(axis=0))
            - baselines.COVERAGE * divergence(summary, np.sign(counts[rows]).sum(axis=0))
            - baselines.COHERENCE * divergence(summary, np.zeros_like(summary))
        )

    chosen = yan(story, np.array([day]), 1, 3, lambda row: True)[day]
    cosines = (story.tfidf @ story.tfidf.T).toarray()
    for rest in combinations(chosen, 2):
        rivals = [row for row in rows if cosines[row, list(rest)].max() < baselines.REPEAT]
        assert max(utility([*rest, row]) for row in rivals) == pytest.approx(utility(chosen))
