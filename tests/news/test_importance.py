import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.stats import rankdata

from timeline import InputError
from timeline.news import discussions, sentence_features
from timeline.news.group_vectors import group_rank
from timeline.news.importance import Importance, Scorer, default_importance
from timeline.news.importance_fit import fit_importance
from timeline.news.importance_solve import JointSums, Penalties
from timeline.readers import read_articles, read_comments

PENALTIES = Penalties(ridge=0.7, first_sentence=0.4, picks=1.3, graph=0.6)


@pytest.fixture(scope="module")
def story(examples):
    return read_articles(examples / "articles.jsonl"), read_comments(examples / "comments.jsonl")


def random_side(rng, n_features, labels):
    """Rows of six articles, with holes in the features, and no labels in the first article."""
    article = np.repeat(np.arange(6), rng.integers(2, 7, 6))
    features = rng.normal(3, 2, (len(article), n_features))
    features[rng.random(features.shape) < 0.15] = np.nan
    vectors = np.kron(np.eye(6), np.ones(4))[article] * rng.random((len(article), 24))
    return features, np.where(article == 0, np.nan, labels(len(article))), article, vectors


def standardised(features, labels):
    known = features[~np.isnan(labels)]
    scaled = np.nan_to_num((features - np.nanmean(known, axis=0)) / np.nanstd(known, axis=0))
    return scaled, (labels - np.nanmean(labels)) / np.nanstd(labels)


def random_problem(seed):
    """The streamed sums of some random articles, and J written out literally."""
    rng = np.random.default_rng(seed)
    raw_s, rouge, article_s, vectors_s = random_side(rng, 3, rng.random)
    raw_c, picks, article_c, vectors_c = random_side(rng, 4, lambda n: rng.integers(0, 2, n))
    first = np.diff(article_s, prepend=-1) > 0
    sums = JointSums(3, 4)
    for batch in ([0], [1, 2, 3], [4, 5]):
        s, c = np.isin(article_s, batch), np.isin(article_c, batch)
        sums.sentences.add(raw_s[s], rouge[s], article_s[s], first[s], ~first[s])
        sums.comments.add(raw_c[c], picks[c], article_c[c], picks[c] == 1, picks[c] == 0)
        sums.link(raw_s[s], csr_array(vectors_s[s]), raw_c[c], csr_array(vectors_c[c]))

    (xs, ys), (xc, yc) = standardised(raw_s, rouge), standardised(raw_c, picks)
    lead_pairs = np.argwhere((article_s[:, None] == article_s) & first[:, None] & ~first)
    pick_pairs = np.argwhere((article_c[:, None] == article_c) & (picks[:, None] == 1) & (picks == 0))
    similarity = vectors_s @ vectors_c.T
    n_s, n_c = np.isfinite(ys).sum(), np.isfinite(yc).sum()

    def objective(w):
        fs, fc = xs @ w[:3], xc @ w[3:]
        return (
            np.nansum((fs - ys) ** 2)
            + np.nansum((fc - yc) ** 2)
            + PENALTIES.ridge * w @ w
            + PENALTIES.first_sentence * n_s * np.mean([(fs[i] - fs[j] - 1) ** 2 for i, j in lead_pairs])
            + PENALTIES.picks * n_c * np.mean([(fc[i] - fc[j] - 1) ** 2 for i, j in pick_pairs])
            + PENALTIES.graph * min(n_s, n_c) * np.average((fs[:, None] - fc) ** 2, weights=similarity)
        )

    return sums, objective, (raw_c, xc)


@pytest.mark.parametrize("seed", range(5))
def test_closed_form_equals_a_numerical_minimiser(seed):
    sums, objective, _ = random_problem(seed)
    assert sums.solve(PENALTIES)[0] == pytest.approx(minimize(objective, np.zeros(7)).x, abs=1e-5)


def test_a_missing_feature_is_as_if_never_fitted():
    sums, objective, (raw, scaled) = random_problem(0)
    weights, inverse = sums.solve(PENALTIES)
    scorer = Scorer(np.array(list("abcd")), *sums.comments.moments(), weights[3:], inverse[3:, 3:])
    without_last = minimize(lambda w: objective(np.append(w, 0)), np.zeros(6)).x
    rows = ~np.isnan(raw).any(axis=1)
    scores = scorer.score(raw[rows] * [1, 1, 1, np.nan], "abcd")
    assert scores == pytest.approx(scaled[rows, :3] @ without_last[3:], abs=1e-4)


def test_group_rank_equals_scipy():
    rng = np.random.default_rng(0)
    values, group = rng.choice([1, 2, 3, np.nan], 200), rng.integers(0, 9, 200)
    for each in range(9):
        own = values[group == each]
        expected = (rankdata(own, nan_policy="omit") - 0.5) / np.isfinite(own).sum() - 0.5
        assert group_rank(values, group)[group == each] == pytest.approx(expected, nan_ok=True)


def test_social_features_follow_the_comments():
    sentences = ["Engineers opened gates.", "Gates trapped engineers.", "Schools closed early."]
    zeros = np.zeros(3, np.intp)

    def features(comments):
        rows = sentence_features.sentence_features(
            sentences, zeros, [None] * 3, zeros, comments, zeros[: len(comments)]
        )
        return dict(zip(sentence_features.NAMES, rows.T, strict=True))

    echoed = features(["The engineers opened the gates too late."])
    assert np.argsort(echoed["summed word frequency in comments"]).tolist() == [2, 1, 0]
    assert (echoed["summed relation frequency in comments"] > 0).tolist() == [True, False, False]
    missing = [name for name, column in features([]).items() if np.isnan(column).all()]
    assert missing == [name for name in sentence_features.NAMES if "comments" in name or "headline" in name]


def test_scores_depend_only_on_a_comments_own_discussion(story, monkeypatch):
    articles, comments = story
    scores = default_importance().score_comments(comments, articles)
    order = np.random.default_rng(0).permutation(len(comments))
    shuffled = default_importance().score_comments(comments.take(order), articles.take(slice(None, None, -1)))
    assert shuffled.tolist() == scores[order].tolist()
    monkeypatch.setattr(discussions, "BATCH_CHARACTERS", 1)
    assert default_importance().score_comments(comments, articles) == pytest.approx(scores)


def test_substance_outscores_noise():
    noise = ["", "lol", "[deleted]", "First!", "Nice article.", "I agree.", "BUY NOW!!! http://x.example"]
    substance = (
        "I have driven over this bridge every day for ten years, and the rust was plain to see. The council "
        "postponed repairs twice to save money, but the ferry will cost more than the repairs would have."
    )
    comments = read_comments([{"text": text} for text in [substance, *noise]], keep_all=True)
    scores = default_importance().score_comments(comments)
    assert scores[0] > scores[1:].max() + 0.3


def test_missing_votes_neither_raise_nor_lower_a_score():
    text = "I taught at that school for years, and we asked the council to mend the roof every winter."
    frame = pd.DataFrame({"id": list("abc"), "text": text, "votes": [0, None, 900]})
    few, unknown, many = default_importance().score_comments(read_comments(frame, require_time=False))
    assert few < unknown < many


@pytest.mark.parametrize("texts", [[""], ["🙂", "the", ""], ["x" * 5000, "桥塌了，谁来负责？"], []])
def test_any_text_gets_a_finite_score(story, texts):
    comments = replace(story[1].take(np.arange(len(texts))), text=np.array(texts, object))
    scores = default_importance().score_comments(comments)
    sentences = default_importance().score_sentences(texts, np.arange(len(texts)), texts, texts)
    assert np.isfinite(scores).sum() == np.isfinite(sentences).sum() == len(texts)


def test_a_newsrooms_taste_is_learnt(story):
    """Its editors pick the shortest comments, and its abstracts are the articles' last lines."""
    articles, comments = story
    lengths = np.array([len(text) for text in comments.text])
    short = lengths < np.median(lengths)
    comments = replace(comments, pick=np.where(short, 1, np.nan), votes=np.full(len(comments), np.nan))
    abstracts = pd.Series([text.splitlines()[-1:] for text in articles.text]).to_numpy()
    fitted = fit_importance(replace(articles, abstract=abstracts), comments)
    for importance, sign in ((fitted, 1), (default_importance(), -1)):
        scores = importance.score_comments(comments, articles)
        assert sign * (scores[short].mean() - scores[~short].mean()) > 0.1
        same = importance.score_sentences(["The dam failed."] * 2, np.array([1, 9]), [None] * 2)
        assert sign * (same[1] - same[0]) > 0


def test_a_side_without_labels_keeps_its_weights_and_no_labels_is_an_error(story, caplog):
    articles, comments = replace(story[0], abstract=np.full(len(story[0]), None)), story[1]
    fitted = fit_importance(articles, replace(comments, pick=np.arange(len(comments)) % 2.0))
    assert fitted.sentence is default_importance().sentence
    assert "sentences keep the default weights" in caplog.text
    for unlabelled in (
        None,
        *(replace(comments, pick=np.full(len(comments), pick)) for pick in (np.nan, 0.0)),
    ):
        with pytest.raises(InputError, match="no labels"):
            fit_importance(articles, unlabelled)


def test_arrays_survive_a_file_without_pickle(story):
    np.savez(file := io.BytesIO(), **default_importance().to_arrays())
    loaded = Importance.from_arrays(dict(np.load(io.BytesIO(file.getvalue()), allow_pickle=False)))
    assert loaded.score_comments(story[1]).tolist() == default_importance().score_comments(story[1]).tolist()


@pytest.mark.parametrize("name", default_importance().to_arrays())
def test_damaged_arrays_are_refused(name):
    arrays = default_importance().to_arrays()
    good = arrays.pop(name)
    for damage in (
        {},
        {name: good[1:]},
        {name: np.full(good.shape, np.nan)},
        {name: np.full(good.shape, "x")},
    ):
        with pytest.raises(InputError, match="damaged"):
            Importance.from_arrays(arrays | damage)
