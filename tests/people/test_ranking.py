"""The learnt ranking, on invented feeds that it was not trained on."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest

import timeline as tl
from timeline.people.ranking import find_events, pairs
from timeline.people.ranking.events import LEAST_SCORE, default_length
from timeline.people.ranking.labels import LONGEST_LABEL, label_event

START = datetime(2021, 1, 1, 12)
EVENTS = {
    "career": (40, "I signed the contract this morning: I'm the new head gardener at Wexcombe Park!"),
    "move": (130, "Got the keys and moved into our new flat in Dundee today. Boxes everywhere."),
    "health": (250, "Broke my ankle on the ice and had surgery yesterday. Six weeks on crutches."),
    "family": (420, "Our daughter Maren was born at 4am. We are both well and completely in love."),
    "education": (600, "Passed my viva today! Four years of work and I finally have my PhD."),
}
LOOK_ALIKES = {
    "a friend's wedding": [
        (80, "Off to Priya and Tom's wedding this weekend"),
        (
            81,
            "My friend Priya got married today and it was such a beautiful wedding. Congratulations you two!",
        ),
        (82, "Still tired from dancing at Priya's wedding"),
    ],
    "a throwback": [(200, "Throwback to my graduation ten years ago. Look at that hair! #tbt")],
    "a week of football": [
        (300, "Cup week! Come on Rovers"),
        (301, "Rovers have signed a new striker just in time for the cup final"),
        (302, "Can't think about anything but the Rovers cup final"),
        (304, "GOAL!!! Rovers 1-0 in the cup final"),
        (304.02, "WE WON THE CUP!!! Rovers 2-1, what a match"),
        (305, "Watching the Rovers cup final highlights again"),
    ],
    "an election": [
        (500, "Election day. Go and vote, everyone"),
        (500.3, "Polls have closed and the election is too close to call"),
        (501, "Halloran has won the election and will be our new prime minister. Historic night"),
    ],
    "a colleague's wedding, told in passing": [
        (160, "Need shoes that can survive a barn wedding, Femi from accounts is getting hitched"),
        (167, "Femi and Claire said their vows under an oak tree and I wept into the order of service"),
    ],
    "a memory": [(360, "Found the photos from when we moved into our first flat in 2009. We had one chair")],
    "a referendum": [
        (650, "Queued for an hour to vote in the referendum"),
        (651, "Yes has won with 58%. The country woke up different today"),
    ],
}
OPENINGS = "Honestly,|Today's thought:|Reminder that|Not to be dramatic but|I maintain that|Apparently"
THINGS = "coffee|the bus|this weather|my inbox|toast|the cat|laundry|that podcast|soup|the wifi|the crossword"
VERDICTS = "is overrated|is the best|takes forever|is testing my patience|never gets old|makes no sense"


def post(day, text, **fields):
    return {"user": "ada", "time": (START + timedelta(days=day)).isoformat(), "text": text, **fields}


def chatter(count=300, days=700):
    rng = random.Random(0)
    return [
        post(
            rng.uniform(0, days),
            " ".join(rng.choice(part.split("|")) for part in (OPENINGS, THINGS, VERDICTS)),
        )
        for _ in range(count)
    ]


def life_of(posts):
    records = tl.read_posts(pd.DataFrame(posts), reposts=True)
    return tl.PeopleModel(rank="model", sweeps=10, reposts=True).fit(records).life("ada")


def shown(life, events):
    return [life.posts.text[event.shown] for event in events]


def summary(events):
    return [(e.shown, e.support.tolist(), e.score, e.day, e.label, e.category) for e in events]


def best_event(*posts):
    life = life_of([*chatter(60), *posts])
    return life, find_events(life, 1)[0]


@pytest.fixture(scope="module")
def life():
    told = [*EVENTS.values(), *(pair for posts in LOOK_ALIKES.values() for pair in posts)]
    repost = post(350, "I got engaged last night!!! I said yes!", repost=True)
    return life_of([*chatter(), *(post(*pair) for pair in told), repost])


def test_the_few_events_of_a_feed_of_chatter_come_first(life):
    assert set(shown(life, find_events(life, len(EVENTS)))) == {text for _, text in EVENTS.values()}


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_look_alikes_stay_out(life, kind):
    kept = shown(life, find_events(life))
    assert kept
    assert not set(kept) & {text for _, text in LOOK_ALIKES[kind]}


@pytest.mark.xfail(strict=True, reason="A fan's cry with no team's name reads as the author's own win.")
def test_a_title_that_names_no_team_stays_out():
    cry = "WORLD SERIES CHAMPS. Thirty years I've waited for this team to do it"
    assert not find_events(life_of([*chatter(60), post(100, cry)]))


def test_the_default_length_has_the_best_expected_f1():
    rng = np.random.default_rng(0)
    for size in rng.integers(1, 30, 200):
        scores = np.sort(rng.beta(0.4, 0.4, size))[::-1]
        best = max(range(1, size + 1), key=lambda n: scores[:n].sum() / (n + scores.sum()))
        assert default_length(scores.tolist()) == min(best, np.sum(scores >= LEAST_SCORE))
    assert default_length([]) == 0


def test_news_told_in_passing_is_found_in_a_short_feed():
    text = "Anyone know a good dentist in Perth? We only got here on Tuesday and haven't unpacked"
    life, event = best_event(post(100, text))
    assert life.posts.text[event.shown] == text


def test_the_default_length_is_the_number_of_events(life):
    assert len(find_events(life)) == len(EVENTS)
    assert find_events(life_of(chatter())) == []


def test_categories(life):
    found = {life.posts.text[event.shown]: event.category for event in find_events(life)}
    assert found == {text: category for category, (_, text) in EVENTS.items()}


def test_every_own_post_is_in_one_entry_at_most_and_no_repost_is_shown(life):
    events = find_events(life, 10_000)
    assert life.posts.repost.any()
    assert not life.posts.repost[[event.shown for event in events]].any()
    support = np.concatenate([event.support for event in events])
    assert len(set(support)) == len(support)
    assert set(support) >= set(np.flatnonzero(~life.posts.repost))
    assert all(event.shown in event.support and event.label for event in events)


def test_a_longer_timeline_starts_with_the_shorter(life):
    longer = find_events(life, 40)
    assert len(longer) == 40
    assert [event.score for event in longer] == sorted((event.score for event in longer), reverse=True)
    for top in (0, 1, 7, 25):
        assert shown(life, find_events(life, top)) == shown(life, longer[:top])


def test_threads_give_the_same_events(life):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: summary(find_events(life, 8)), range(3)))
    assert results == [summary(find_events(life, 8))] * 3


def test_comparing_in_blocks_finds_the_same_events(life, monkeypatch):
    whole = shown(life, find_events(life))
    monkeypatch.setattr(pairs, "_BLOCK", 30)
    monkeypatch.setattr(pairs, "_REACH", 50)
    assert set(shown(life, find_events(life))) == set(whole)


@pytest.mark.parametrize(
    "text", ["I got married today!", "🎉", "https://example.org/a", "...", "結婚しました", "x" * 50_000]
)
def test_a_feed_of_one_post(text):
    (event,) = find_events(life_of([post(0, text)]), 3)
    assert 0 < len(event.label) <= LONGEST_LABEL
    assert 0 <= event.score <= 1


def test_a_burst_is_one_entry():
    burst = [
        post(100, "Getting married tomorrow! The wedding marquee is up", id="a"),
        post(101, "I married Jonas today. Best wedding, best day of my life", id="b"),
        post(102, "Thank you all for coming to our wedding yesterday. Jonas and I are married!", id="c"),
    ]
    life = life_of([*chatter(60), *burst])
    (event,) = find_events(life)
    assert set(life.posts.id[event.support]) == {"a", "b", "c"}
    assert event.day == np.datetime64("2021-04-12")


def test_two_events_of_one_week_stay_apart():
    life = life_of([*chatter(60), post(100, EVENTS["career"][1]), post(103, EVENTS["health"][1])])
    assert {event.category for event in find_events(life)} == {"career", "health"}


def test_a_thread_is_one_entry():
    parts = [
        "I was diagnosed with type 1 diabetes today. A thread.",
        *(f"Part {n}: more about lunch" for n in range(30)),
    ]
    thread = [post(100 + n / 500, text, id=f"t{n}", reply_to=f"t{n - 1}") for n, text in enumerate(parts)]
    life, event = best_event(*thread)
    assert life.posts.id[event.shown] == "t0"
    assert set(life.posts.id[event.support]) >= {part["id"] for part in thread}


def test_posts_that_reply_to_each_other_end():
    _, event = best_event(
        post(1, EVENTS["move"][1], id="a", reply_to="b"), post(1, "So", id="b", reply_to="a")
    )
    assert event.category == "move"


def test_a_recollection_joins_its_event():
    life, event = best_event(
        post(100, "I married Jonas today. Best day of my life", id="wedding"),
        post(465, "One year ago today I married Jonas", id="memory"),
    )
    assert list(life.posts.id[event.support]) == ["wedding", "memory"]
    assert event.day == np.datetime64("2021-04-11")
    assert len(find_events(life)) == 1


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Our son Ivo was born!", "2021-04-11"),
        ("Our son Ivo was born yesterday!", "2021-04-10"),
        ("Our son Ivo was born on March 29 and we are all home now", "2021-03-29"),
        ("Our son Ivo was born three days ago", "2021-04-08"),
        ("Our son Ivo was born last month", "2021-03-01"),
        ("Our son Ivo is born! My parents fly in on April 20.", "2021-04-11"),
        ("Two years ago today our son Ivo was born", "2019-04-11"),
        ("I got my first job since March 3", "2021-04-11"),
    ],
)
def test_an_event_is_dated_as_its_post_says(text, day):
    assert best_event(post(100, text))[1].day == np.datetime64(day)


def test_even_likes_change_nothing_and_unusual_likes_raise_a_post():
    def score(usual, own):
        posts = [row | {"likes": usual} for row in chatter(60)] + [post(100, "I ran my first 10k", likes=own)]
        return find_events(life_of(posts), 1)[0].score

    assert score(None, None) == score(0, 0) == score(500, 500) < score(5, 200)


def test_good_wishes_support_an_event_and_are_never_shown():
    news = post(100, "I passed my driving test", id="news")
    wishes = [
        post(100.1, "@ada congratulations! I just got married myself", user=f"pal{n}", id=f"w{n}")
        for n in range(4)
    ]
    life, event = best_event(news, *wishes)
    assert set(life.posts.id[event.support]) == {"news", "w0", "w1", "w2", "w3"}
    assert event.score > best_event(news)[1].score
    assert life.own[[event.shown for event in find_events(life, 1000)]].all()


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "So excited to announce that I'm joining Orbit Labs as a designer! https://t.co/x",
            "I'm joining Orbit Labs as a designer",
        ),
        ("What a week. we bought a house in #Leeds 🎉🎉 #blessed #home", "We bought a house in Leeds"),
        (
            "My novel for Prof. Lind reached no. 3 on Nov. 10",
            "My novel for Prof. Lind reached no. 3 on Nov. 10",
        ),
        ("@bo @cy Big news: Sam &amp; I got engaged!!!", "Sam & I got engaged"),
        (
            "Dr. Okafor removed my appendix at St. Mary's. Jelly for dinner.",
            "Dr. Okafor removed my appendix at St. Mary's",
        ),
        (
            "I graduated from nursing school with honours this afternoon, and my whole family came along",
            "I graduated from nursing school with honours this afternoon",
        ),
    ],
)
def test_a_label_is_the_phrase_that_tells_the_event(text, label):
    assert label_event(life_of([post(0, text)]), 0, np.array([0])) == label


def test_a_label_keeps_what_a_warning_hides():
    _, event = best_event(post(100, "I was diagnosed with leukaemia today", warning="health, bad news"))
    assert event.label == "health, bad news"
    life = life_of([post(0, "https://example.org/photo"), post(1, "I have leukaemia", warning="health")])
    assert "leukaemia" not in label_event(life, 0, np.array([0, 1]))
