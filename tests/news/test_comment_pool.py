import numpy as np
import pandas as pd
import pytest

from timeline.news import comment_pool
from timeline.news.comment_pool import CommentPool
from timeline.news.comment_rules import blemish
from timeline.news.importance import default_importance
from timeline.readers import read_articles, read_comments

DAY, NEXT_DAY = np.datetime64("2021-06-14"), np.datetime64("2021-06-15")
SENTENCES = [
    "The Alder Bridge closed on Monday after inspectors found corroded cables.",
    "The council will run a free ferry across the river until repairs end.",
]
LAST_LINE = "Traders near the bridge said the council had ignored their letters about rust for six years."
CABLES = "Corroded cables do not appear overnight, so I want to know what the inspectors were doing in 2019."
FERRY = "A free ferry helps, but my shift starts at five and the first boat across the river leaves at seven."
URL = "https://example.org/bridge"
UNFIT = {
    "deleted": "[deleted] by the council, the bridge and the ferry company",
    "moderated": "This comment was removed by a moderator for its claims on the bridge cables.",
    "bot": "The bridge closed over corroded cables, in short. I am a bot, beep.",
    "spam": "Bridge closed? Skip the ferry and click here for cheap helicopter rides today.",
    "bare quote": f'"{SENTENCES[0]}" Wow.',
    "unmarked quote": LAST_LINE.lower(),
    "forum quote": "> The bridge cables were always going to snap\nSo true, my friend.",
    "retelling": "Inspectors found the cables corroded, and so on Monday the Alder Bridge was closed.",
    "off topic": "My favourite banana bread uses brown butter, walnuts and a pinch of cardamom on top.",
    "abuse": "The council are a pack of morons who could not run a ferry or mend a bridge.",
    "threat": "Whoever signed off those bridge cables should be shot in the town square.",
    "agreement": "Exactly, and the same goes for the bridge cables and the ferry timetable.",
    "bare link": "Great pictures of the corroded bridge cables taken from below https://example.org/1",
    "names a reader": "@marta the ferry will never carry as many people as the bridge did.",
    "shouting": "THE COUNCIL NEVER MENDS THE BRIDGE AND NEVER WILL, MARK MY WORDS",
    "too short": "Bridge, ferry, ugh.",
    "too long": "The bridge and the ferry. " + " ".join(f"word{n}" for n in range(400)),
}


def pool_of(rows, **shared):
    text = " ".join([*SENTENCES, LAST_LINE])
    articles = read_articles(pd.DataFrame([{"id": "a", "time": str(DAY), "text": text, "url": URL}]))
    defaults = {"time": f"{DAY}T12:00", **shared}
    comments = read_comments(pd.DataFrame([defaults | row for row in rows]), keep_all=True)
    return CommentPool(comments, articles, default_importance()), comments


def offered(pool, comments, day=DAY):
    return comments.id[pool.candidates(day, SENTENCES, np.zeros(2, np.intp)).rows].tolist()


@pytest.mark.parametrize("article_id", ["a", None])
def test_only_fit_comments_are_offered_whatever_their_votes(article_id):
    rows = [{"id": name, "text": text, "votes": 900} for name, text in UNFIT.items()]
    rows += [
        {
            "id": "by a bot",
            "text": "Ferry times and bridge news for today are on the board.",
            "user": "NewsBot",
        },
        {"id": "voted down", "text": "Nobody needs that bridge or the ferry anyway, stay home.", "votes": -9},
        {
            "id": "reply",
            "text": "They never said that about the ferry or the bridge tolls.",
            "parent_id": "x",
        },
        {"id": "cables", "text": CABLES},
        {"id": "ferry", "text": FERRY, "parent_id": "cables", "user": "Abbot"},
    ]
    assert sorted(offered(*pool_of(rows, article_id=article_id))) == ["cables", "ferry"]


@pytest.mark.parametrize(
    "text",
    [
        "Dick Hallam warned the council about the fire retardant in Scunthorpe last year.",
        "No one on our street was told that the assessment had been passed.",
        'They call it "a temporary measure at most", but the last temporary ferry ran for eleven years.',
        "Trolls have hounded my daughter for a year, and the police did nothing.",
    ],
)
def test_innocent_words_are_not_struck_out(text):
    assert blemish(text, "robotics_teacher", False, news={"trolls"}) is not None


def test_a_comment_answers_the_sentence_that_it_is_about():
    pool, comments = pool_of([{"id": "cables", "text": CABLES}, {"id": "ferry", "text": FERRY}])
    day = pool.candidates(DAY, SENTENCES, np.zeros(2, np.intp))
    answers = dict(zip(comments.id[day.rows], (day.similarity.T > 0).tolist(), strict=True))
    assert answers == {"cables": [True, False], "ferry": [False, True]}


def test_substance_comes_first_without_votes():
    thin = {"id": "thin", "text": "does anyone know about parking for the free ferry or the bridge?"}
    assert offered(*pool_of([thin, {"id": "ferry", "text": FERRY}])) == ["ferry", "thin"]


def test_near_copies_are_shown_once_in_a_timeline():
    copy = FERRY.replace("helps", "is welcome").upper().capitalize() + "!"
    rows = [{"id": "1", "text": FERRY}, {"id": "2", "text": copy}]
    pool, comments = pool_of([*rows, {"id": "3", "text": copy, "time": f"{NEXT_DAY}T09:00"}])
    assert len(offered(pool, comments)) == 1
    assert offered(pool, comments, NEXT_DAY) == ["3"]
    pool.mark_shown(np.array([0]))
    assert offered(pool, comments, NEXT_DAY) == []


@pytest.mark.parametrize(
    ("article_id", "expected"), [("a", ["1"]), (URL, ["1"]), ("unknown", []), (None, [])]
)
def test_a_comment_goes_with_its_article_or_else_its_day(article_id, expected):
    pool, comments = pool_of(
        [{"id": "1", "text": FERRY, "time": f"{NEXT_DAY}T09:00", "article_id": article_id}]
    )
    assert offered(pool, comments) == expected
    assert offered(pool, comments, NEXT_DAY) == ["1"]


def test_the_order_of_rows_does_not_decide_a_tie(monkeypatch):
    monkeypatch.setattr(comment_pool, "MOST_READ", 3)
    rows = [
        {"id": str(n), "text": f"The free ferry on the river cost {n}1 pounds {n}2 pence {n}3."}
        for n in range(9)
    ]
    assert offered(*pool_of(rows)) == offered(*pool_of(rows[::-1])) != []
