import datetime
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime

import timeline as tl
from timeline.news.learning import _ranking_loss
from timeline.news.ranker import blank_ranker, boost, fit_linear
from timeline.news.weights import default_weights

FIRST = datetime.date(2021, 1, 4)
PLACES = ["Alder", "Birch", "Cedar", "Dale", "Elm", "Fern", "Glen", "Holt", "Isle", "Juniper", "Kirk"]
THINGS = ["bridge", "school", "clinic", "harbour", "library", "market", "depot", "theatre", "museum"]


def town_news(seed):
    """Twelve weeks with more news on weekdays, and an editor who cares only for weekends."""
    rng, rows, gold = np.random.default_rng(seed), [], {}
    for day in (FIRST + datetime.timedelta(n) for n in range(84)):
        for _ in range(1 if day.weekday() >= 5 else 2):
            place, thing, cost = rng.choice(PLACES), rng.choice(THINGS), rng.integers(100, 9999)
            rows.append(
                {
                    "time": str(day),
                    "text": f"Norvale opened a {thing} at {place} for {cost} pounds, plan {len(rows)}.",
                }
            )
        if day.weekday() >= 5:
            gold[day] = [f"A {thing} opens at {place}."]
    return pd.DataFrame(rows), gold


def squared_loss(wanted):
    return lambda scores: (
        ((scores - wanted) ** 2).mean() / 2,
        (scores - wanted) / len(wanted),
        np.full(len(wanted), 1 / len(wanted)),
    )


def test_the_linear_fit_finds_known_weights_and_trees_find_an_interaction():
    rng = np.random.default_rng(0)
    features = {name: rng.normal(2, 3, 2000) for name in "abcde"}
    line = 2 * features["a"] - features["c"] + 5
    fitted = fit_linear(blank_ranker(features), features, squared_loss(line), 1e-9)
    np.testing.assert_allclose(fitted.linear, [2, 0, -1, 0, 0, 5], atol=0.01)

    wanted = line + 4 * ((features["b"] > 2) & (features["d"] > 2))
    linear = fit_linear(blank_ranker(features), features, squared_loss(wanted), 1e-9)
    boosted = boost(linear, features, squared_loss(wanted), 100, 0.3, 1e-3)
    assert (boosted.score(features) - wanted).std() < 0.4 * (linear.score(features) - wanted).std()


def test_the_ranking_loss_has_the_right_slopes():
    rng = np.random.default_rng(0)
    story, scores = np.repeat([0, 1, 2], 6), rng.normal(size=18)
    loss = _ranking_loss((rng.random(18) < 0.4) & (story < 2), story, np.array([0.5, 0.3, 0.2]))
    np.testing.assert_allclose(loss(scores)[1], approx_fprime(scores, lambda at: loss(at)[0]), atol=1e-5)


def test_gold_timelines_teach_an_editors_taste_in_days():
    articles, gold = town_news(0)
    unseen, wanted = town_news(1)

    def hits(model):
        return sum(entry.date in wanted for entry in model.timeline(unseen).entries)

    assert hits(tl.NewsModel(dates=12)) <= 3
    assert hits(tl.NewsModel(dates=12).fit(articles, gold=gold)) >= 9


def test_the_command_trains_a_model_that_news_loads(command, examples, tmp_path):
    gold = {"entries": [{"date": "2023-03-25", "sentences": ["Thousands march through Eldermouth."]}]}
    (tmp_path / "gold.jsonl").write_text(json.dumps(gold), encoding="utf-8")
    done = command("train", examples / "articles.jsonl", "--gold", "gold.jsonl", "-o", "model.npz")
    assert done.returncode == 0, done.stderr
    with np.load(tmp_path / "model.npz", allow_pickle=False) as arrays:
        assert arrays["format"] == 1
        assert not np.array_equal(arrays["day_linear"], default_weights().days.linear)
    assert tl.NewsModel(model=tmp_path / "model.npz").timeline(examples / "articles.jsonl").entries


def test_abstracts_retrain_importance_and_nothing_else(examples):
    frame = tl.read_articles(examples / "articles.jsonl").to_frame()
    frame["abstract"] = [[text.split(". ")[1]] for text in frame["text"]]
    weights, default = tl.NewsModel().fit(frame).weights_, default_weights()
    assert not np.array_equal(weights.importance.sentence.weights, default.importance.sentence.weights)
    assert weights.days is default.days
    assert weights.own_abstracts


def test_a_model_of_format_1_still_opens(examples):
    """The file is frozen: every later release must read it as it is."""
    model = tl.NewsModel(dates=5, model=Path(__file__).with_name("model-format-1.npz"))
    story = model.timeline(examples / "articles.jsonl", examples / "comments.jsonl")
    assert len(story.entries) == 5
    assert any(entry.comments for entry in story.entries)


def test_a_saved_model_gives_the_same_timeline(tmp_path):
    articles, gold = town_news(0)
    model = tl.NewsModel(dates=5).fit(articles, gold=gold)
    model.save(tmp_path / "town.npz")
    assert tl.NewsModel(dates=5, model=tmp_path / "town.npz").timeline(articles) == model.timeline(articles)


@pytest.mark.parametrize("gold", [None, {datetime.date(1999, 1, 1): ["Nothing that the articles know of."]}])
def test_data_with_no_labels_is_refused(gold):
    with pytest.raises(tl.InputError, match="no labels"):
        tl.NewsModel().fit(town_news(0)[0], gold=gold)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "format 2"),
        ({"format": np.array([1, 1])}, "damaged"),
        ({"day_linear": np.zeros(3)}, "damaged"),
        ({"day_names": np.array([{}], dtype=object)}, "damaged"),
        ({"word_columns": lambda old: old + 1000}, "damaged"),
        ({"word_leaves": lambda old: old * np.nan}, "damaged"),
        ({"diction_used": lambda old: -old}, "damaged"),
        ({"comment_weights": np.zeros(1)}, "damaged"),
    ],
)
def test_a_model_with_wrong_arrays_is_refused(tmp_path, changes, cause):
    tl.NewsModel().save(path := tmp_path / "model.npz")
    with np.load(path) as saved:
        arrays = dict(saved)
    np.savez(
        path, **arrays | {name: new(arrays[name]) if callable(new) else new for name, new in changes.items()}
    )
    with pytest.raises(tl.InputError, match=cause):
        tl.NewsModel(model=path).score_comments(pd.DataFrame({"text": ["Fine."]}))


def test_a_cut_or_corrupted_model_is_refused(tmp_path):
    tl.NewsModel().save(path := tmp_path / "model.npz")
    whole = path.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", b"not a model", whole[:middle], whole[:middle] + bytes(200) + whole[middle + 200 :]):
        path.write_bytes(damaged)
        with pytest.raises(tl.InputError, match="cannot load the model"):
            tl.NewsModel(model=path).score_comments(pd.DataFrame({"text": ["Fine."]}))
