"""From posts to timelines, through Python."""

import datetime
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import timeline as tl
from timeline.people.census import Person, choose_subjects, plan_shards


def kinds_shown(timeline):
    return [entry.excerpts[0].id.split("-")[0] for entry in sorted(timeline.entries, key=lambda e: e.rank)]


def post(text, user="ada", day=0, **fields):
    return {
        "user": user,
        "time": str(datetime.date(2021, 3, 1) + datetime.timedelta(day)),
        "text": text,
        **fields,
    }


@pytest.fixture(scope="module")
def crowd(planted):
    return planted(5)


@pytest.fixture(scope="module")
def model(crowd):
    return tl.PeopleModel(rank="model").fit(crowd)


@pytest.mark.parametrize("shard_size", [25_000, 600], ids=["whole", "shards"])
@pytest.mark.parametrize("n_events", [3, 30])
def test_planted_events_are_found_and_news_is_kept_out(planted, n_events, shard_size):
    model = tl.PeopleModel(rank="model", shard_size=shard_size).fit(planted(n_events, n_people=10))
    assert sorted(kinds_shown(model.timeline("user0", top=n_events))) == sorted(
        f"event{n}" for n in range(n_events)
    )


def test_one_archive_alone_finds_its_events(planted):
    own = [post for post in planted(10) if post["user"] == "user0" and not post["id"].startswith("news")]
    assert set(kinds_shown(tl.PeopleModel(rank="model").fit(own).timeline(top=10))) == {
        f"event{n}" for n in range(10)
    }


def test_a_fitted_model_shows_its_work(model, crowd):
    frame = model.to_frame().assign(kind=lambda frame: frame["id"].str.extract("([a-z]+)")[0])
    assert sorted(frame["id"]) == sorted(post["id"] for post in crowd)
    shares = pd.crosstab(frame["kind"], frame["type"], normalize="index")
    assert shares.idxmax().to_dict() == {name: name for name in ("background", "event", "habit", "news")}
    event = frame[frame["id"].str.startswith("event0")].iloc[0]
    assert set(event["text"].split()[:5]) <= set(model.topic_words_[event["topic"]])
    assert sum(model.type_shares_.values()) == pytest.approx(1)
    assert len(model.log_likelihood_) == 60 and model.log_likelihood_[-1] > model.log_likelihood_[0]
    assert len(model.plot_convergence().lines) and model.plot_types("user0").has_data()


def test_it_pickles_and_clones(model):
    assert pickle.loads(pickle.dumps(model)).timeline("user0") == model.timeline("user0")
    assert clone(model).get_params() == model.get_params()
    assert clone(model).set_params(sweeps=3).sweeps == 3


@pytest.mark.parametrize("shard_size", [25_000, 400])
def test_the_result_ignores_jobs_row_order_and_interface(crowd, shard_size):
    crowd = [post | {"text": post["text"] + f" @user{n % 6}" * (n % 11 == 0)} for n, post in enumerate(crowd)]
    shuffled = pd.DataFrame(random.Random(0).sample(crowd, len(crowd)))
    settings = {"shard_size": shard_size, "sweeps": 10}
    expected = tl.PeopleModel(n_jobs=1, **settings).fit(crowd).timelines(top=6)
    assert tl.PeopleModel(n_jobs=2, **settings).fit_timelines(shuffled, top=6) == expected
    assert tl.PeopleModel(**settings).fit_timelines(crowd, "@USER3", top=6) == [expected[3]]


def test_the_result_ignores_how_the_store_is_cut(crowd, monkeypatch):
    monkeypatch.setattr("timeline.people.census.SAMPLE_SIZE", 700)
    model = tl.PeopleModel(rank="model", shard_size=400, sweeps=5)
    expected = model.fit_timelines(crowd, top=6)
    monkeypatch.setattr("timeline.people.store.PART_SIZE", 100)
    assert model.fit_timelines(crowd, top=6, batch=150) == expected


@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "paper", "sweeps": 20},
        {"preset": "paper", "sweeps": 5, "shard_size": 400},
        {"merge": "balance", "rank": "model"},
        {"method": "multilevel-lda"},
        {"method": "person-dp"},
        {"method": "public-dp", "shard_size": 400},
    ],
    ids=str,
)
def test_every_system_gives_verbatim_entries_in_date_order(crowd, settings):
    timeline = tl.PeopleModel(**settings).fit(crowd).timeline("user0", top=20)
    texts = {post["id"]: post["text"] for post in crowd}
    assert sorted(entry.rank for entry in timeline.entries) == list(range(1, 21))
    assert [entry.date for entry in timeline.entries] == sorted(entry.date for entry in timeline.entries)
    assert all(texts[excerpt.id] == excerpt.text for entry in timeline.entries for excerpt in entry.excerpts)
    support = [id for entry in timeline.entries for id in entry.support]
    assert len(support) == len(set(support))


@pytest.mark.parametrize(
    ("method", "types"), [("person-dp", {"background", "news"}), ("public-dp", {"background", "habit"})]
)
def test_baselines_use_only_their_types(crowd, method, types):
    assert set(tl.PeopleModel(method=method, sweeps=5).fit(crowd).post_types_) == types


@pytest.mark.parametrize("shard_size", [25_000, 400])
def test_mentions_are_evidence_under_their_real_author(crowd, shard_size):
    praise = [post(f"@User0 #medal #podium #sprint #gold @nobody {n}", f"user{n % 5 + 1}") for n in range(10)]
    model = tl.PeopleModel(rank="model", shard_size=shard_size).fit(crowd + praise)
    life = model.life("user0")
    assert np.count_nonzero(["#medal" in text for text in life.posts.text[~life.own]]) == 10
    (entry,) = (
        entry for entry in model.timeline("user0", top=8).entries if "#medal" in entry.excerpts[0].text
    )
    assert "user0" not in {excerpt.source for excerpt in entry.excerpts}
    assert "nobody" not in model.users_


def test_news_that_names_a_celebrity_joins_their_timeline(crowd):
    news = [post(f"Una Zero's #verdict #trial #jury #court {n}", f"user{n % 5 + 1}") for n in range(30)]

    def shown(names):
        timeline = tl.PeopleModel(rank="model", names=names).fit(crowd + news).timeline("user0", top=8)
        return any("#verdict" in entry.excerpts[0].text for entry in timeline.entries)

    assert shown({"user0": {"name": "Una Zero"}})
    assert not shown({"user0": {"name": "Una Other"}})


@pytest.mark.parametrize("rank", ["learnt", "model"])
def test_reposts_are_evidence_on_request_and_never_shown(rank):
    posts = tl.read_posts(
        [post(f"We got married at the lake {n}", day=n, repost=n > 0) for n in range(4)], reposts=True
    )
    assert len(tl.PeopleModel(rank=rank).fit(posts).posts_) == 1
    model = tl.PeopleModel(rank=rank, reposts=True).fit(posts)
    assert len(model.posts_) == 4
    assert [excerpt.text[-1] for entry in model.timeline(top=4).entries for excerpt in entry.excerpts] == [
        "0"
    ]


@pytest.mark.parametrize(
    "settings", [{}, {"rank": "model"}, {"preset": "paper"}, {"method": "multilevel-lda"}], ids=str
)
@pytest.mark.parametrize(
    "texts",
    [["We moved house today"], ["!!!", "🙂", "the"], ["garden party music " * 17_000, "garden music"]],
    ids=["one-post", "no-words", "long-post"],
)
def test_odd_posts_run(texts, settings):
    model = tl.PeopleModel(sweeps=3, **settings).fit([post(text, day=day) for day, text in enumerate(texts)])
    assert np.isfinite(model.log_likelihood_).all()
    assert model.timeline(top=1).entries[0].excerpts[0].text.strip() in map(str.strip, texts)


def test_entries_fall_on_the_day_of_the_zone():
    posts = [{"time": "2021-03-01T23:30:00Z", "text": "I got the job!"}]
    for model, given in [
        (tl.PeopleModel(timezone="Asia/Tokyo"), posts),
        (tl.PeopleModel(), tl.read_posts(posts, timezone="Asia/Tokyo")),
    ]:
        assert model.fit(given).timeline(top=1).entries[0].date == datetime.date(2021, 3, 2)


@pytest.mark.parametrize(
    "use",
    [
        lambda model: model.timeline("ada"),
        lambda model: model.timeline(),
        lambda model: model.timelines(),
        lambda model: model.topic_words_,
        lambda model: model.to_frame(),
    ],
)
def test_use_before_fit_is_a_clear_error(use):
    with pytest.raises(tl.NotFittedError, match="call fit"):
        use(tl.PeopleModel())


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "lda"},
        {"rank": "best"},
        {"sweeps": 0},
        {"sweeps": 1.5},
        {"random_state": -1},
        {"timezone": "Mars"},
    ],
    ids=str,
)
def test_bad_settings_are_named(settings):
    with pytest.raises(tl.InputError, match=repr(*settings.values())):
        tl.PeopleModel(**settings).fit([post("hello")])


def test_an_unknown_user_gets_a_suggestion(model):
    with pytest.raises(tl.InputError, match=r"no posts by 'usr0': did you mean user0"):
        model.timeline("usr0")
    with pytest.raises(tl.InputError, match="6 people"):
        model.timeline()


def test_shards_cover_all_keys_and_split_nobody():
    sizes = np.random.default_rng(0).zipf(1.5, 500).clip(max=5000).tolist()
    people = [Person(key // 2 * 1000, f"p{key}", size, size) for key, size in enumerate(sizes)]
    shards = plan_shards(people, 1000)
    edges = [edge for span in shards for edge in span]
    assert (edges[0], edges[-1]) == (0, 2**32) and edges[1:-1:2] == edges[2:-1:2] and len(shards) > 5
    assert shards == {span: sum(p.n_items for p in people if span[0] <= p.key < span[1]) for span in shards}


def test_a_large_crowd_gives_timelines_to_its_regulars():
    people = [Person(key, f"p{key}", 50, 50 if key < 3 else 2) for key in range(200)]
    assert [person.user for person in choose_subjects(people, None)] == ["p0", "p1", "p2"]
    assert len(choose_subjects(people[:50], None)) == 50
    assert len(choose_subjects(people[3:], None)) == 197


def test_a_post_deleted_long_after_its_batch_is_gone(write_posts, tmp_path):
    posts = write_posts(tmp_path / "a.jsonl", [post(f"Got married {n}", day=n, id=str(n)) for n in range(9)])
    notices = write_posts(tmp_path / "b.jsonl", [{"delete": {"status": {"id_str": "0"}}}])
    (timeline,) = tl.PeopleModel().fit_timelines([posts, notices], batch=2)
    assert sum(timeline.volume.values()) == 8
