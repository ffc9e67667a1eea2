import json
import random
from datetime import date

import pytest

from timeline import InputError, Timeline
from timeline.entries import Entry, Excerpt
from timeline.evaluation import GoldEvent, read_gold_events, score_people

GOLD = [
    GoldEvent("ada", frozenset("ab"), "career", major=True),
    GoldEvent("ada", frozenset("c"), "move"),
    GoldEvent("ada", frozenset("de"), "family"),
]


def life(user, *supports):
    """Each support's first post is shown. The entries are listed worst first."""
    entries = [
        Entry(
            date=date(2020, 1, 1),
            rank=rank,
            score=0.5,
            category="career",
            excerpts=[Excerpt(id=support[0], text="")],
            support=list(support),
        )
        for rank, support in enumerate(supports, 1)
    ]
    return Timeline(kind="person", subject=user, entries=entries[::-1])


def test_scores_worked_out_on_paper():
    assert score_people(life("Ada", "a", "b", "xd", "c"), GOLD) == pytest.approx(
        {
            "recall@n": 1 / 3,
            "recall@2n": 2 / 3,
            "major@n": 1,
            "precision": 2 / 4,
            "recall": 2 / 3,
            "f1": 4 / 7,
            "category": 1 / 2,
            "event_recall": 1,
            "post_precision": 4 / 5,
            "post_recall": 4 / 5,
            "post_f1": 4 / 5,
        }
    )


def test_agrees_with_the_reference_scorer(shared, reference):
    tool, corpus, rng = reference("score_people"), shared / "data/people/celebrities", random.Random(0)
    events = tool.by_user(tool.read_lines(corpus / "events.jsonl"))
    ranking = {}
    for user, own in list(events.items())[2:]:
        posts = [post for event in own for post in event["post_ids"]] + [f"other {n}" for n in range(60)]
        ranking[user] = rng.sample(posts, 40)
    lives = [life(user, *([post] for post in posts)) for user, posts in ranking.items()]
    ours, theirs = score_people(lives, read_gold_events(corpus)), tool.score(ranking, events)
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs)


def test_unknown_people(caplog):
    gold = [*GOLD, GoldEvent("bo", frozenset("z"))]
    assert score_people(life("ada", "a"), gold, skip_absent=True)["recall@n"] == 1 / 3
    assert not caplog.text
    assert score_people(life("ada", "a"), gold)["recall@n"] == 1 / 4
    assert "count as missed: bo" in caplog.text
    with pytest.raises(InputError, match=r"unknown people.*ada, bo"):
        score_people(life("cy", "a"), gold)


def test_ids_that_never_meet_are_pointed_out(caplog):
    assert score_people(life("ada", "x"), GOLD)["f1"] == 0
    assert "may be unknown: a, b, c and 2 more" in caplog.text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"user": "ada", "post_ids": []}', "needs a user and at least one"),
        ('{"post_ids": ["1"]}', "needs a user and at least one"),
        ('[["2021-06-14", ["The bridge closes."]]]', "holds news timelines"),
        ("\n", "no entries"),
    ],
)
def test_bad_gold(tmp_path, line, message):
    (tmp_path / "events.jsonl").write_text(line, "utf-8")
    with pytest.raises(InputError, match=message):
        read_gold_events(tmp_path)


@pytest.mark.parametrize(("ids", "status"), [([1, 404], 0), ([404], 2)])
def test_command_names_unknown_posts(command, tmp_path, ids, status):
    life("ada", "1").save(tmp_path / "ada.json")
    post = {"id": "1", "user": "ada", "time": "2020-01-01", "text": "I got the job."}
    (tmp_path / "posts.jsonl").write_text(json.dumps(post), "utf-8")
    (tmp_path / "gold.jsonl").write_text(json.dumps({"user": "ada", "post_ids": ids}), "utf-8")
    result = command("evaluate", "ada.json", "--gold", "gold.jsonl", "--posts", "posts.jsonl")
    assert result.returncode == status
    assert "unknown posts" in result.stderr
    assert ": 404\n" in result.stderr
    assert result.stdout.split()[:2] == ([] if status else ["recall@n", "1.0000"])
