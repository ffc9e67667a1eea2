import datetime
import json
import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import timeline as tl
from timeline.news.days import day_features
from timeline.news.story import build_story
from timeline.news.threads import Name

METHODS = ["social", "greedy", "chieu-lee", "yan", "abstract"]


@pytest.fixture(scope="module")
def articles(examples):
    return tl.read_articles(examples / "articles.jsonl")


@pytest.fixture(scope="module")
def comments(examples):
    return tl.read_comments(examples / "comments.jsonl")


@pytest.fixture(scope="module")
def story(articles, comments):
    return tl.NewsModel().timeline(articles, comments=comments)


def table(*rows):
    return pd.DataFrame(
        [{"id": str(number), "time": time, "text": text} for number, (time, text) in enumerate(rows)]
    )


def texts(story):
    return [excerpt.text for entry in story.entries for excerpt in entry.excerpts]


def dates(story):
    return [str(entry.date) for entry in story.entries]


def test_the_example_has_its_key_days_comments_and_threads(story):
    assert story.kind == "news"
    assert "Harrow Dam" in story.subject
    assert {"2023-03-14", "2023-04-05", "2023-05-12"} <= set(dates(story))
    assert {entry.date for entry in story.entries} <= set(story.volume)
    assert dates(story) == sorted(dates(story))
    assert sorted(entry.rank for entry in story.entries) == list(range(1, len(story.entries) + 1))
    assert sum(comment.excerpt is not None for entry in story.entries for comment in entry.comments) >= 5
    assert "Conrad Pell" in [thread.label for thread in story.threads]


def test_a_thread_has_two_or_more_days_and_one_sentence_on_each(story):
    assert len({thread.label for thread in story.threads}) == len(story.threads) >= 2
    for thread in story.threads:
        members = [
            (entry.date, each.text)
            for entry in story.entries
            for each in entry.excerpts
            if each.thread == thread.id
        ]
        assert len({date for date, _ in members}) == len(members) >= 2
        assert all(thread.label.split()[-1] in text for _, text in members)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("limits", [{"sentences": 1}, {"sentences": 3, "max_comments": 1}, {"words": 40}])
def test_every_method_keeps_its_limits_with_verbatim_new_sentences(articles, comments, method, limits):
    story = tl.NewsModel(dates=6, method=method, **limits).timeline(articles, comments)
    source = dict(zip(articles.id, articles.text, strict=True))
    assert len(story.entries) == 6
    assert len(set(texts(story))) == len(texts(story))
    for entry in story.entries:
        assert 1 <= len(entry.excerpts) <= limits.get("sentences", 99)
        assert sum(len(excerpt.text.split()) for excerpt in entry.excerpts) <= limits.get("words", 999)
        assert all(excerpt.text in source[excerpt.id] for excerpt in entry.excerpts)
        assert len(entry.comments) <= limits.get("max_comments", 2)
        answered = [comment.excerpt for comment in entry.comments if comment.excerpt is not None]
        assert len(set(answered)) == len(answered)
        assert set(answered) <= set(range(len(entry.excerpts)))


@pytest.mark.parametrize("method", METHODS)
def test_the_result_is_the_same_for_any_jobs_and_order_of_rows(articles, comments, method):
    rng = np.random.default_rng(0)
    shuffled = [records.take(rng.permutation(len(records))) for records in (articles, comments)]
    first = tl.NewsModel(method=method, n_jobs=1).timeline(articles, comments)
    assert tl.NewsModel(method=method, n_jobs=3).timeline(*shuffled) == first


def test_the_paper_preset_summarises_every_day_in_a_hundred_words(articles, comments):
    story = tl.NewsModel(preset="paper").timeline(articles, comments)
    assert set(story.volume) <= {entry.date for entry in story.entries}
    assert 60 < max(sum(len(each.text.split()) for each in entry.excerpts) for entry in story.entries) <= 100
    assert not any("Sign up" in text or "Photo:" in text for text in texts(story))


def test_start_and_end_bound_the_entries_and_favour_no_day(articles):
    whole = tl.NewsModel(dates="all").timeline(articles)
    part = tl.NewsModel(dates="all", start="2023-03-25", end=datetime.date(2023, 4, 26)).timeline(articles)
    assert (dates(part)[0], dates(part)[-1]) == ("2023-03-25", "2023-04-26")
    scores = {entry.date: entry.score for entry in whole.entries}
    assert all(entry.score == scores[entry.date] for entry in part.entries)


def test_a_sentence_goes_to_the_day_that_it_reports():
    story = tl.NewsModel(dates=1).timeline(
        table(("2021-06-15", "The Tay bridge closed yesterday after cracks were found."))
    )
    assert dates(story) == ["2021-06-14"]


def test_news_of_yesterday_stays_when_only_today_is_asked_for():
    articles = table(("2021-06-15", "The Tay bridge closed yesterday after cracks were found."))
    assert dates(tl.NewsModel(dates="all").timeline(articles)) == ["2021-06-15"]


def test_an_outlets_daily_line_is_never_shown():
    routine = "The Courier has covered the Tay bridge closure from the start."
    news = [
        "Divers inspected two piers.",
        "Engineers ordered new steel.",
        "Ferries carried commuters.",
        "Lorries used Perth.",
    ]
    rows = [(f"2021-06-1{day}", f"{routine} {text[:-1]} near the river.") for day, text in enumerate(news)]
    story = tl.NewsModel(sentences=3).timeline(table(*rows))
    assert len(story.entries) == 4
    assert routine not in texts(story)


def test_a_day_that_stirred_readers_moves_up():
    things = ["library", "harbour", "clinic", "theatre", "market", "museum", "depot", "school"]
    days = [f"2021-06-{day:02}" for day in (1, 2, 3, 8, 9, 10, 15, 16)]
    articles = table(
        *(
            (day, f"Norvale planners debated {thing} number {day[-2:]} at length.")
            for day, thing in zip(days, things, strict=True)
        )
    )
    last = max(tl.NewsModel().timeline(articles).entries, key=lambda entry: entry.rank)
    rows = [
        (day, f"Reader {number} cares about the {thing if day == str(last.date) else 'planners'}.")
        for day, thing in zip(days, things, strict=True)
        for number in range(200 if day == str(last.date) else 30)
    ]
    entries = tl.NewsModel().timeline(articles, table(*rows)).entries
    assert next(entry.rank for entry in entries if entry.date == last.date) < last.rank


def test_a_forecast_makes_no_entry_of_its_own():
    rows = [
        (
            "2021-06-14",
            "Inspectors closed the Tay bridge on Monday. Forecasters expect heavy rain to fall on Wednesday.",
        ),
        ("2021-06-18", "The council reopened the Tay bridge on Friday after repairs."),
    ]
    assert dates(tl.NewsModel(dates="all").timeline(table(*rows))) == ["2021-06-14", "2021-06-18"]


def test_a_reprint_is_shown_once():
    lead = "Inspectors closed the Tay bridge after finding deep cracks in two piers"
    rows = [
        ("2021-06-14", f"{lead}."),
        ("2021-06-15", f"DUNDEE (AP) — {lead}, officials said."),
        ("2021-06-16", f"{lead}."),
    ]
    assert len(texts(tl.NewsModel(dates="all", sentences=3).timeline(table(*rows)))) == 1


def test_keywords_leave_other_stories_out():
    rows = [
        ("2021-06-14", "Inspectors closed the bridges over the Tay."),
        ("2021-06-15", "Cambridge won the boat race by a length."),
    ]
    assert dates(tl.NewsModel(keywords="Bridge", dates="all").timeline(table(*rows))) == ["2021-06-14"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "text", ["The bridge closed.", "bridge shut", "大桥周一关闭。", "Die Brücke wurde gesperrt."]
)
def test_one_article_of_one_sentence_runs(method, text):
    story = tl.NewsModel(method=method).timeline(table(("2021-06-14", text)), table(("2021-06-14", "ok")))
    assert texts(story) == [text]


def test_comments_with_no_article_belong_to_their_day(articles, comments):
    frame = comments.to_frame().drop(columns="article_id")
    written = dict(zip(frame["id"], frame["time"].dt.date, strict=True))
    shown = [
        (entry.date, each.id)
        for entry in tl.NewsModel().timeline(articles, frame).entries
        for each in entry.comments
    ]
    assert len(shown) >= 5
    assert all(written[id] == date for date, id in shown)


def test_readers_decide_between_two_like_reports():
    reports = {
        "library": "The council voted to close the Harbour library branch.",
        "swimming": "The mayor agreed to sell the Northgate swimming pool.",
    }
    articles = table(*(("2021-06-14", text) for text in reports.values()))
    for word, report in reports.items():
        about = " ".join(report.split()[-3:]).rstrip(".")
        comments = table(
            *(("2021-06-14", f"I have used the {about} for {years} years.") for years in range(2, 40))
        )
        assert texts(tl.NewsModel(sentences=1).timeline(articles, comments)) == [report], word


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("obama", "barack obama", True),
        ("barack obama", "barack hussein obama", True),
        ("volodymyr zelensky", "zelenskiy", True),
        ("michelle obama", "barack obama", False),
        ("barack", "obama", False),
    ],
)
def test_a_persons_names_are_one_entity(first, second, same):
    one, other = (Name(text, tuple(text.split()), True) for text in (first, second))
    assert one.matches(other) == other.matches(one) == same


def test_titles_and_surnames_make_one_thread():
    rows = [
        ("2010-05-02", "President Obama toured the coast and promised help for fishermen."),
        ("2010-05-27", "Barack Obama banned new drilling off the coast for six months."),
        ("2010-06-16", "The company gave Obama a pledge to pay for cleaning the coast."),
    ]
    story = tl.NewsModel().timeline(table(*rows))
    assert [thread.label for thread in story.threads] == ["Barack Obama"]
    assert [entry.excerpts[0].thread for entry in story.entries] == [0, 0, 0]


def test_names_and_sentences_of_stop_words_alone_run():
    rows = [
        ("2021-06-14", "On Monday The Who played in Leeds."),
        ("2021-06-16", "Fans said Will May had sung with The Who."),
    ]
    assert len(tl.NewsModel().timeline(table(*rows)).entries) == 2
    assert texts(tl.NewsModel().timeline(table(("2021-06-14", "It is.")))) == ["It is."]


def test_day_features_are_finite_for_scattered_dates():
    rng = random.Random(0)
    rows = [
        (
            f"{rng.randint(1700, 2200)}-0{rng.randint(1, 9)}-11",
            f"Ada resigned on 3 May {rng.randint(1500, 2100)}, reports said.",
        )
        for _ in range(30)
    ]
    days, features = day_features(build_story(tl.read_articles(table(*rows))))
    assert all(values.shape == days.shape and np.isfinite(values).all() for values in features.values())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"start": "2023-05-01", "end": "2023-04-01"}, "before the start"),
        ({"start": "2031-01-01"}, "nothing is reported"),
        ({"end": "last week"}, "must be a day"),
        ({"dates": 0}, "dates"),
        ({"dates": "some"}, "dates"),
        ({"sentences": 1.5}, "sentences"),
        ({"words": 1}, "at most 1 words"),
        ({"method": "best"}, "method"),
        ({"preset": "fast"}, "preset"),
        ({"keywords": "volcano"}, "no article holds"),
        ({"keywords": 3}, "keywords"),
    ],
)
def test_bad_settings_are_named(articles, settings, cause):
    with pytest.raises(tl.InputError, match=cause):
        tl.NewsModel(**settings).timeline(articles)


def test_articles_of_punctuation_alone_are_refused():
    with pytest.raises(tl.InputError, match="no sentences"):
        tl.NewsModel().timeline(table(("2021-06-14", "...")))


def test_score_comments_gives_one_score_a_row(comments, articles):
    frame = pd.DataFrame({"text": ["lol", "", max(comments.text, key=len), "lol"]})
    scores = tl.NewsModel().score_comments(frame)
    assert scores.shape == (4,)
    assert scores.argmax() == 2
    assert len(tl.NewsModel().score_comments(comments, articles)) == len(comments)


def test_the_command_writes_what_python_makes(command, examples, tmp_path, story):
    done = command(
        "news", examples / "articles.jsonl", "--comments", examples / "comments.jsonl", "-o", "out.json"
    )
    assert done.returncode == 0, done.stderr
    assert tl.load(tmp_path / "out.json") == [story]


@pytest.mark.parametrize(
    "args",
    [
        ["empty.jsonl"],
        ["comments.jsonl"],
        ["articles.jsonl", "--dates", "few"],
        ["articles.jsonl", "--model", "empty.jsonl"],
    ],
)
def test_bad_input_is_one_line_and_exit_2(command, examples, tmp_path, args):
    (tmp_path / "empty.jsonl").touch()
    done = command("news", "--quiet", *(examples / arg if (examples / arg).exists() else arg for arg in args))
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_a_real_story_keeps_its_promises(shared):
    folder = shared / "data/events/ukraine_spring_2022"
    articles = tl.read_articles(folder / "articles.jsonl.gz")
    model = tl.NewsModel(
        dates=30, sentences=3, max_comments=3, keywords=json.loads((folder / "keywords.json").read_bytes())
    )
    story = model.timeline(articles, folder / "comments.jsonl.gz")
    source = dict(zip(articles.id, articles.text, strict=True))
    assert len(story.entries) == 30
    assert all(excerpt.text in source[excerpt.id] for entry in story.entries for excerpt in entry.excerpts)
    assert max(Counter(texts(story)).values()) == 1
    assert sum(comment.excerpt is not None for entry in story.entries for comment in entry.comments) >= 45
    assert len(story.threads) >= 3
