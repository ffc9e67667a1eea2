"""Which records are kept, and with what values."""

import json
import random

import pandas as pd
import pytest

import timeline as tl
from timeline.readers import drop_repeats, iter_posts

WHEN = "2024-03-04T09:15:00Z"


def test_the_order_of_rows_and_files_changes_nothing(read, write):
    rng = random.Random(0)
    rows = [
        {
            "id": rng.choice([None, "1", "2", 3]),
            "user": rng.choice(["ada", "Ada", "@ADA", "bo"]),
            "time": rng.choice([WHEN, "2024-03-05"]),
            "text": rng.choice(["a", "b", "b ", "c"]),
            "likes": rng.choice([None, 1, 2]),
        }
        for _ in range(150)
    ]
    results = set()
    for cut in range(10, 150, 20):
        rng.shuffle(rows)
        posts = read("posts", [write(rows[:cut], "a"), write(rows[cut:], "b")])
        results.add(tuple(sorted(map(json.dumps, posts))))
    assert len(results) == 1
    assert len({post["user"] for post in posts}) == 2


def test_a_repeat_has_the_same_id_and_text_and_the_fullest_copy_stays(read):
    rows = [("9", "z", None), ("1", "a", 2), ("1", "b", None), ("2", "a", None), ("1", "a", 7), ("9", "z", 1)]
    posts = read(
        "posts", [{"id": id, "time": WHEN, "text": text, "likes": likes} for id, text, likes in rows]
    )
    assert [(post["id"], post["text"], post["likes"]) for post in posts] == [
        rows[5],
        rows[4],
        rows[2],
        rows[3],
    ]


def test_people_who_number_their_own_posts_do_not_repeat_each_other():
    rows = [{"id": "1", "user": user, "time": WHEN, "text": "Happy new year"} for user in ("ada", "bo", "bo")]
    assert tl.read_posts(rows).user.tolist() == ["ada", "bo"]


def test_repeats_are_thinned_while_a_long_file_is_read(write):
    rows = "".join(f"{row % 1000},{WHEN},a,{row}\n" for row in range(120_000))
    assert tl.read_posts(write(f"id,time,text,likes\n{rows}")).likes.tolist() == list(range(119_000, 120_000))


def test_a_derived_id_depends_on_the_content_alone(read, write):
    (first,) = read("posts", write("date,user,text\n2024-03-04 09:15,Ada,Hello\n"))
    others = read("posts", [{"time": WHEN, "user": user, "text": "Hello"} for user in ("bo", "ada")])
    assert others[0]["id"] != first["id"] == others[1]["id"]


def test_an_edit_replaces_its_tweet_across_files(write):
    old = {"id": "1", "created_at": WHEN, "text": "Tpyo", "edit_history_tweet_ids": ["1"]}
    new = {"id": "2", "created_at": WHEN, "text": "Typo", "edit_history_tweet_ids": ["1", "2", "3"]}
    files = [write([old], "old"), write([new], "new")]
    assert tl.read_posts(files).text.tolist() == tl.read_posts(files[::-1]).text.tolist() == ["Typo"]
    assert [batch.text.tolist() for batch in iter_posts(files, batch=1)] == [["Typo"]]


def test_retweets_in_plain_input_are_reposts_unless_it_says_otherwise():
    rows = [{"time": WHEN, "text": f"RT @bo: {repost}", "repost": repost} for repost in (None, False, True)]
    assert tl.read_posts(rows, reposts=True).repost.tolist() == [True, False, True]


def test_plain_text_is_verbatim():
    text = " 3 &lt; 4 <b>\u2028\n> not a quote "
    assert tl.read_posts([{"time": WHEN, "text": text}]).text[0] == text


def test_batches_add_up_to_the_whole(read, write):
    rows = [
        {"id": row % 900, "user": "aA"[row % 2], "time": WHEN, "text": "word " * 200} for row in range(3000)
    ]
    batches = list(iter_posts(path := write(rows), batch=700))
    assert list(map(len, batches)) == [700, 700, 700, 700, 200]
    assert read("posts", drop_repeats(tl.Posts.concatenate(batches))) == read("posts", path)


def test_batches_come_before_the_end_of_the_file_is_read(write):
    path = write([{"time": WHEN, "text": f"{row} " * 100} for row in range(20_000)])
    path.write_bytes(path.read_bytes() + b"\xff\n")
    batches = iter_posts(path, batch=100)
    assert len(next(batches)) == 100
    with pytest.raises(tl.InputError, match="line 20,001"):
        list(batches)


def test_records_are_returned_as_they_are():
    posts = tl.read_posts([{"time": WHEN, "text": "a"}])
    assert tl.read_posts(posts) is posts
    assert tl.read_posts([posts, posts.to_frame()], user="bo").user.tolist() == ["bo"]
    with pytest.raises(tl.InputError, match="expected articles, not posts"):
        tl.read_articles(posts)


def test_keep_all_gives_a_record_for_each_row():
    texts = ["Same", "Same", None, "[deleted]", "> Only a quote", "Last"]
    frame = pd.DataFrame({"id": 1, "text": texts, "time": [WHEN, WHEN, None, "?", "01/02/2024", "never"]})
    assert tl.read_comments(frame, keep_all=True).text.tolist() == ["Same", "Same", "", "", "", "Last"]
    assert len(tl.read_comments(frame[:0], keep_all=True)) == 0


def test_times_may_be_optional():
    rows = [{"text": "Undated"}, {"title": "Only a title", "text": "", "time": WHEN}]
    articles = tl.read_articles(rows, require_time=False)
    assert articles.text.tolist() == ["Undated", "Only a title"]
    assert (
        tl.read_articles(rows).text.tolist() == tl.read_articles(articles).text.tolist() == ["Only a title"]
    )


def test_a_topic_folder_serves_for_articles_and_comments(write):
    for name in "articles.jsonl", "articles.preprocessed.jsonl", "comments.jsonl":
        folder = write([{"time": WHEN, "text": name}], f"topic/{name}").parent
    assert tl.read_articles(folder).text.tolist() == ["articles.jsonl"]
    assert tl.read_comments(folder).text.tolist() == ["comments.jsonl"]


def test_a_feed_may_break_the_rules_of_xml(read, write):
    item = f"<title>Fish & chips&nbsp;&#16;today\x0b</title><link>https://a.example/?id=7&copy=1</link><pubDate>{WHEN}</pubDate>"
    body = "<description><p>One\nline</p><p>AT&amp;amp;T &hellip;</p></description>"
    (article,) = read(
        "articles", write(f'\n<?xml version="1.0"?><rss><channel><item>{item}{body}</item></channel></rss>')
    )
    assert (article["title"], article["url"]) == ("Fish & chips\xa0today", "https://a.example/?id=7&copy=1")
    assert article["text"].startswith("One line\n\nAT&")
    assert article["text"].endswith("…")


def test_a_long_feed_is_read_across_blocks(write):
    items = "".join(
        f"<item><guid>{row}</guid><title>{'&amp;' * (row % 50)}x</title></item>" for row in range(3000)
    )
    titles = tl.read_articles(write(f"<rss><channel>{items}</channel></rss>"), require_time=False).title
    assert titles.tolist() == ["&" * (row % 50) + "x" for row in range(3000)]


def test_reddit_s_api_wraps_comments_and_their_submission():
    comment = {"id": "b", "link_id": "t3_a", "created_utc": 1623664800.0, "body": "First", "replies": ""}
    reply = {"kind": "t1", "data": comment | {"id": "c", "parent_id": "t1_b", "body": "Second"}}
    children = [
        {"kind": "t3", "data": {"id": "a", "title": "News", "selftext": "", "created_utc": 1623664000}},
        {"kind": "t1", "data": comment | {"replies": {"kind": "Listing", "data": {"children": [reply]}}}},
        {"kind": "more", "data": {"count": 3}},
    ]
    page = [{"kind": "Listing", "data": {"children": children}}]
    assert tl.read_comments(page).parent_id.tolist() == [None, "b"]
    assert tl.read_articles(page).title.tolist() == ["News"]


def test_a_zone_may_be_typed_in_any_case():
    posts = tl.read_posts([{"time": "2024-07-01 12:00", "text": "a"}], timezone="europe/london")
    assert posts.time_text(0) == "2024-07-01T11:00:00Z"


def test_a_folder_of_all_kinds_gives_only_the_articles(examples):
    assert len(tl.read_articles(examples)) == len(tl.read_articles(examples / "articles.jsonl"))


def test_a_handle_is_one_person_however_its_accents_are_encoded():
    rows = [{"user": user, "time": "2024-07-01", "text": user} for user in ("zoë", "@zoe\u0308", "ｚｏë")]
    assert set(tl.read_posts(rows).user) == {"zoë"}
