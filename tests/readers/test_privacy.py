"""A marker planted in each private place of each format reaches no record, log line or error."""

import json
import logging
import re
import shutil
import zipfile

import pytest

import timeline as tl

MARK = "SECRET"
WHEN = "2024-03-04T09:15:00Z"
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


@pytest.fixture
def assert_kept_out(read, caplog):
    """Also check that the public records beside the private ones are read."""
    caplog.set_level(logging.INFO)

    def check(kind, source, count):
        rows = read(kind, source, **({"reposts": True} if kind == "posts" else {"require_time": False}))
        assert MARK not in json.dumps(rows) + caplog.text
        assert len(rows) == count

    return check


def planted(path, *secrets):
    """Return a sample with the marker in place of each of its private strings."""
    text = path.read_text(encoding="utf-8")
    assert all(secret in text for secret in secrets)
    return re.sub("|".join(map(re.escape, secrets)), MARK, text)


def tweet(id, text, **others):
    return {"id_str": str(id), "created_at": WHEN, "full_text": text, "entities": {}} | others


def test_x_archive(assert_kept_out, write, samples, tmp_path):
    archive = shutil.copytree(samples / "x-archive/archive", tmp_path / "archive")
    write(planted(archive / "data/account.js", "ada@example.org"), "archive/data/account.js")
    secret = json.dumps([{"tweet": tweet(1, MARK)}])
    for name in (
        "deleted-tweets",
        "direct-messages",
        "twitter-circle-tweet",
        "community-tweet",
        "like",
        "ip-audit",
    ):
        write(f"window.YTD.{name.replace('-', '_')}.part0 = {secret}", f"archive/data/{name}.js")
    write(f"window.YTD.deleted_tweets.part0 = {secret}", "archive/data/tweets-part2.js")
    write([{"time": WHEN, "text": MARK}], "archive/data/tweets_media/attached.json")
    # The long text of a deleted post is still among the notes.
    note = {"noteTweet": {"createdAt": "2024-05-20T21:02:33.000Z", "core": {"text": MARK * 50}}}
    write(f"window.YTD.note_tweet.part1 = {json.dumps([note])}", "archive/data/note-tweet-part1.js")
    assert_kept_out("posts", archive, 8)
    assert_kept_out("posts", shutil.make_archive(tmp_path / "packed", "zip", archive), 8)
    assert_kept_out("posts", list(archive.glob("data/*.js")), 8)
    with pytest.raises(tl.InputError, match="no tweets that may be read"):
        tl.read_posts(archive / "data/deleted-tweets.js")


def test_twitter_apis_and_snscrape(assert_kept_out, write):
    locked = {"id": "9", "screen_name": "bo", "username": "bo", "protected": True}
    v2 = {"id": "5", "author_id": "9", "created_at": WHEN, "text": MARK}
    lines = [
        tweet(1, "Public", user={"screen_name": "ada", "email": MARK}, quoted_status=tweet(9, MARK)),
        tweet(2, MARK, user=locked),
        tweet(3, MARK, sender={"screen_name": "ada"}, recipient={"screen_name": "bo"}),
        {"tweet": tweet(4, MARK, deleted_at=WHEN)},
        {"direct_message": tweet(4, MARK)},
        {"data": [v2], "includes": {"users": [locked], "tweets": [v2]}},
        {
            "data": [{"id": "6", "event_type": "MessageCreate", "created_at": WHEN, "text": MARK}],
            "includes": {},
        },
        {"data": [{"id": "6", "event_type": "MessageCreate", "created_at": WHEN, "text": MARK}]},
        {"id": 7, "date": WHEN, "content": MARK, "renderedContent": MARK, "user": locked},
        {"_type": "snscrape.modules.twitter.Tombstone", "id": 8, "text": MARK},
    ]
    assert_kept_out("posts", write(lines), 1)


def test_a_deletion_notice_removes_its_tweet(assert_kept_out, write):
    lines = [tweet(1, "Public"), tweet(2, MARK), {"delete": {"status": {"id": 2, "id_str": "2"}}}]
    assert_kept_out("posts", write(lines), 1)


def test_mastodon(assert_kept_out, read, write, samples):
    outbox = json.loads(planted(samples / "mastodon/outbox.json", "FOLLOWERS ONLY", "DIRECT MESSAGE"))
    first = outbox["orderedItems"][0]
    unaddressed = {key: value for key, value in first["object"].items() if key not in ("to", "cc")}
    outbox["orderedItems"] += [
        first | {"type": "Announce", "object": first["object"] | {"content": MARK}},
        first | {"object": first["object"] | {"content": MARK, "to": [], "cc": []}},
        first
        | {"to": None, "cc": f"https://evil.example/{PUBLIC}", "object": unaddressed | {"content": MARK}},
    ]
    assert_kept_out("posts", write(json.dumps(outbox)), 3)
    assert [row["warning"] for row in read("posts", write(json.dumps(outbox)))] == [
        None,
        None,
        "family, grief",
    ]
    assert_kept_out("posts", write([item["object"] for item in outbox["orderedItems"][2:6]]), 2)


def test_mastodon_s_api(assert_kept_out, read, write):
    account = {"acct": "ada", "url": "https://social.example/@ada"}
    status = {
        "id": "1",
        "created_at": WHEN,
        "account": account,
        "spoiler_text": "health",
        "content": "<p>Well</p>",
    }
    statuses = [status | {"visibility": who, "content": MARK} for who in ("private", "direct", "new")]
    path = write(json.dumps([*statuses, status | {"visibility": "unlisted"}]))
    assert_kept_out("posts", path, 1)
    assert (
        read("posts", path)[0].items()
        >= {"user": "ada@social.example", "text": "Well", "warning": "health"}.items()
    )


def test_wordpress(assert_kept_out, write, samples):
    secrets = "reader@example.org", "192.0.2.1", "Cheap watches", "Awaiting moderation", "Unfinished", "Draft"
    export = planted(samples / "wordpress/export.xml", *secrets, "Members only", "On a locked post", "Locked")
    export = export.replace("[Pavel]", f"[{MARK}@example.org]")
    for status in "draft", "private", "pending", "future", "trash":
        text = export.replace("[draft]", f"[{status}]").replace(
            "http://wordpress.org/export/1.2", "https://wordpress.org/export/1.1"
        )
        assert_kept_out("articles", write(text), 1)
        assert_kept_out("comments", write(text), 2)
    assert_kept_out("articles", write(re.sub("<wp:wxr_version>.*", "", export)), 1)


def test_disqus(assert_kept_out, write, samples):
    export = planted(
        samples / "disqus/export.xml", "reader@example.org", "192.0.2.1", "Cheap watches", "Withdrawn"
    )
    assert_kept_out("comments", write(export), 3)
    assert_kept_out(
        "comments", write(export.replace("<isSpam>true</isSpam>", "<isApproved>false</isApproved>")), 3
    )


def test_moderated_comments_and_removed_articles(assert_kept_out, write, samples):
    assert_kept_out(
        "comments", write(planted(samples / "guardian-discussion/discussion.json", "A moderator")), 3
    )
    assert_kept_out(
        "comments", write(planted(samples / "reddit/RC_2021-06.ndjson", "Please keep it civil")), 3
    )
    assert_kept_out("articles", write(planted(samples / "newsapi/everything.json", "removed.com")), 2)
    page = json.loads(planted(samples / "nyt-api/comments.json", "Marlow Bay", "Bring back the ferry"))
    page["results"]["comments"][1]["status"] = "rejected"
    assert_kept_out("comments", write(json.dumps(page)), 3)
    submission = {"id": "a", "created_utc": 1623661200, "title": MARK, "selftext": ""}
    gone = [submission | {"selftext": "[deleted]"}, submission | {"removed_by_category": "moderator"}]
    assert_kept_out("articles", write([*gone, submission | {"title": "Public"}]), 1)


def test_feeds(assert_kept_out, write):
    entry = f"<entry><id>{{}}</id><updated>{WHEN}</updated><content>{{}}</content>{{}}</entry>"
    private = [
        '<control xmlns="http://www.w3.org/2007/app"><draft>yes</draft></control>',
        '<status xmlns="http://schemas.google.com/blogger/2018">DRAFT</status>',
        '<category term="http://schemas.google.com/blogger/2008/kind#settings"/>',
    ]
    entries = entry.format(0, "Public", f"<author><email>{MARK}</email></author>")
    entries += "".join(entry.format(id, MARK, mark) for id, mark in enumerate(private, 1))
    assert_kept_out("articles", write(f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'), 1)
    notice = "There is no excerpt because this is a protected post."
    locked = f"<title>{MARK}</title><description>{notice}</description>"
    items = f"<item><title>Public</title><author>{MARK}</author></item><item>{locked}</item>"
    assert_kept_out("articles", write(f"<rss><channel>{items}</channel></rss>"), 1)


@pytest.mark.parametrize(
    ("column", "public", "private"),
    [
        ("Visibility", "public", "Direct"),
        ("visibility", "", "followers-only"),
        ("post_status", "publish", "draft"),
        ("is_deleted", "FALSE", "TRUE"),
        ("approved", "1", "0"),
        ("password", "", "hunter2"),
    ],
)
def test_tables(assert_kept_out, write, column, public, private):
    header = ["time", "text", "email", "ip", column]
    rows = [
        [WHEN, "Public", MARK, MARK, public],
        [WHEN, MARK, MARK, MARK, private],
        [MARK, MARK, "", "", private],
    ]
    for kind in "posts", "articles", "comments":
        assert_kept_out(kind, write("\n".join(map(",".join, [header, *rows]))), 1)
        assert_kept_out(kind, write([dict(zip(header, row, strict=True)) for row in rows]), 1)


def test_messages_in_an_unknown_export(assert_kept_out, tmp_path, write):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("shares.csv", f"date,text\n{WHEN},Public\n")
        archive.writestr("notes.csv", f"date,text,recipient\n{WHEN},{MARK},bo\n")
        archive.writestr("mail.csv", f"date,from,to,content\n{WHEN},ada,bo,{MARK}\n")
        for name in "messages.csv", "inbox/bo.csv", "chat_history.csv", "drafts.csv", "directMessages.csv":
            archive.writestr(name, f"date,text\n{WHEN},{MARK}\n")
    assert_kept_out("posts", tmp_path / "export.zip", 1)


def test_a_message_far_down_a_file_of_posts(assert_kept_out, write):
    posts = [{"time": WHEN, "text": f"Post {row}"} for row in range(5000)]
    assert_kept_out("posts", write([*posts, {"time": WHEN, "text": MARK, "recipient": "bo"}]), 5000)


def test_a_missing_header_is_not_quoted(write):
    with pytest.raises(tl.InputError, match="no text column") as error:
        tl.read_comments(write(f"{MARK}@example.org,192.0.2.1,Hello\n"))
    assert not re.search(f"{MARK}|192", str(error.value))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", [0, 100_000])
def test_entities_are_never_expanded(write, read, encoding, padding):
    secret = write(MARK, "secret.txt")
    for definition in f'"{MARK}"', f'SYSTEM "{secret.as_uri()}"':
        head = f'<?xml version="1.0"?><!DOCTYPE rss [{" " * padding}<!ENTITY e {definition}>]>'
        body = f"<rss><channel><item><title>A &e;</title><pubDate>{WHEN}</pubDate></item></channel></rss>"
        with pytest.raises(tl.InputError) as error:
            read("articles", write((head + body).encode(encoding)))
        assert MARK not in str(error.value)
