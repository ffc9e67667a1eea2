"""Every sample reads as its expected records, however it is handed over."""

import bz2
import gzip
import io
import json
import lzma
import shutil
import tarfile
import zipfile

import pytest

import timeline as tl

# A folder, a kind, and the files that each hold all of its records.
WHOLE = [
    ("x-archive", "posts", ["archive", "archive.zip", "archive/data"]),
    ("x-archive-old", "posts", ["archive"]),
    ("x-grailbird", "posts", ["archive"]),
    ("x-grailbird-csv", "posts", ["tweets.csv"]),
    ("twitter-v1", "posts", ["tweets.jsonl"]),
    ("twitter-v2", "posts", ["pages.jsonl", "flat.jsonl"]),
    ("mastodon", "posts", ["outbox.json"]),
    ("bluesky", "posts", ["feed.json"]),
    ("snscrape", "posts", ["tweets.jsonl", "tweets-2020.jsonl"]),
    ("snscrape-csv", "posts", ["all-columns.csv", "four-columns.csv"]),
    ("nyt-api", "comments", ["comments.json"]),
    ("nyt-kaggle", "comments", ["CommentsApril2018.csv"]),
    ("nyt-kaggle", "articles", ["ArticlesApril2018.csv"]),
    ("guardian-discussion", "comments", ["discussion.json"]),
    ("reddit", "comments", ["RC_2021-06.ndjson", "RC_2021-06.zst"]),
    ("reddit", "articles", ["RS_2021-06.ndjson"]),
    ("disqus", "comments", ["export.xml"]),
    ("wordpress", "comments", ["export.xml"]),
    ("wordpress", "articles", ["export.xml"]),
    ("rss", "articles", ["feed.xml"]),
    ("atom", "articles", ["feed.xml"]),
    ("news-tls", "articles", ["bridge", "bridge/articles.jsonl"]),
    ("newsapi", "articles", ["everything.json"]),
    ("guardian-content", "articles", ["search.json"]),
]
each_sample = pytest.mark.parametrize(
    ("folder", "kind", "names"), WHOLE, ids=[f"{f}-{k}" for f, k, _ in WHOLE]
)


def expected(folder, kind):
    own = folder / f"expected-{kind}.jsonl"
    lines = (own if own.exists() else folder / "expected.jsonl").read_bytes().split(b"\n")
    return [json.loads(line) for line in lines if line]


def comparable(rows, fields):
    tidy = [{field: row[field] for field in fields} | {"text": " ".join(row["text"].split())} for row in rows]
    return sorted(tidy, key=lambda row: (row["time"], row["id"]))


def assert_same(found, wanted):
    assert comparable(found, wanted[0]) == comparable(wanted, wanted[0])


def inputs(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file() and "expected" not in path.name)


@each_sample
def test_each_file_alone(read, samples, folder, kind, names):
    for name in names:
        assert_same(read(kind, samples / folder / name), expected(samples / folder, kind))


@each_sample
def test_all_files_together_in_either_order(read, samples, folder, kind, names):
    files = inputs(samples / folder)
    assert_same(read(kind, files), expected(samples / folder, kind))
    assert_same(read(kind, files[::-1]), expected(samples / folder, kind))


@each_sample
def test_as_a_folder_and_as_a_zip(read, samples, tmp_path, folder, kind, names):
    copy = shutil.copytree(samples / folder, tmp_path / "export", ignore=shutil.ignore_patterns("expected*"))
    packed = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "export")
    for source in copy, packed:
        assert_same(read(kind, source), expected(samples / folder, kind))


@each_sample
def test_content_decides_not_the_name(read, write, samples, monkeypatch, folder, kind, names):
    source = samples / folder / names[0]
    data = source.read_bytes() if source.is_file() else zipped(source)
    for pack in bytes, gzip.compress, bz2.compress, lzma.compress:
        assert_same(read(kind, write(pack(data), "download.bin")), expected(samples / folder, kind))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="ascii"))
    assert_same(read(kind, "-"), expected(samples / folder, kind))


def zipped(folder):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path in inputs(folder):
            archive.write(path, path.relative_to(folder))
    return data.getvalue()


@each_sample
@pytest.mark.parametrize("zone", ["UTC", "America/Los_Angeles"])
def test_converted_records_and_frames_read_back_the_same(read, write, samples, folder, kind, names, zone):
    source = samples / folder / names[0]
    rows = read(kind, source, timezone=zone)
    assert read(kind, write(rows), timezone=zone) == rows
    assert read(kind, getattr(tl, f"read_{kind}")(source, timezone=zone).to_frame(), timezone=zone) == rows


@each_sample
def test_the_wrong_kind_is_refused(samples, folder, kind, names):
    wrong = tl.read_articles if kind == "posts" else tl.read_posts
    with pytest.raises(tl.InputError, match=folder):
        wrong(samples / folder / names[0])


def test_one_script_of_an_archive_finds_its_account_and_notes(read, samples):
    wanted = expected(samples / "x-archive", "posts")
    parts = [
        read("posts", samples / "x-archive/archive/data" / name) for name in ("tweets.js", "tweets-part1.js")
    ]
    assert all(parts)
    assert_same(parts[0] + parts[1], wanted)


def test_an_old_mastodon_export_is_a_tar_file(read, write, samples, tmp_path):
    with tarfile.open(tmp_path / "archive.tar.gz", "w:gz") as archive:
        archive.add(write(b"\xff\xd8\xff", "a.jpg"), "media_attachments/a.jpg")
        archive.add(write('{"orderedItems": ["https://other.example/1"]}'), "likes.json")
        archive.add(samples / "mastodon/outbox.json", "outbox.json")
    assert_same(read("posts", tmp_path / "archive.tar.gz"), expected(samples / "mastodon", "posts"))


@pytest.mark.parametrize(
    ("kind", "source", "url"),
    [
        ("posts", "x-archive/archive.zip", "https://x.com/ada_quillon/status/1777963273447018499"),
        ("posts", "x-grailbird-csv/tweets.csv", "https://x.com/i/web/status/7551234567"),
        ("posts", "twitter-v1/tweets.jsonl", "https://x.com/bo_fennick/status/1179365418624618499"),
        ("posts", "twitter-v2/pages.jsonl", "https://x.com/i/web/status/1692076292335210499"),
        ("posts", "snscrape-csv/four-columns.csv", "https://x.com/ada_quillon/status/1533142831097450499"),
        ("posts", "mastodon/outbox.json", "https://social.example/@ada/109788895641600077"),
        ("posts", "bluesky/feed.json", f"https://bsky.app/profile/did:plc:{'a' * 24}/post/3lbaaaaaaaa2d"),
        ("comments", "reddit/RC_2021-06.zst", "https://www.reddit.com/comments/zz1abc/_/h1aaaa1/"),
        ("comments", "wordpress/export.xml", "https://blog.example/?p=12#comment-31"),
        (
            "comments",
            "guardian-discussion/discussion.json",
            "https://discussion.example/comment-permalink/150000002",
        ),
    ],
)
def test_links_lead_back_to_the_original(read, samples, kind, source, url):
    urls = [row["url"] for row in read(kind, samples / source)]
    assert url in urls
    assert all(urls)


@pytest.mark.parametrize(
    "source",
    [
        "x-archive/archive.zip",
        "x-grailbird/archive",
        "twitter-v1/tweets.jsonl",
        "twitter-v2/pages.jsonl",
        "snscrape/tweets.jsonl",
        "snscrape-csv/all-columns.csv",
        "bluesky/feed.json",
    ],
)
def test_reposts_are_kept_on_request_and_belong_to_the_reposter(read, samples, source):
    rows = read("posts", samples / source, reposts=True)
    assert [row["user"][:3] for row in rows if row["repost"]] == ["ada"]
    assert [row for row in rows if not row["repost"]] == read("posts", samples / source)


def test_placeholder_midnights_keep_their_day(samples):
    posts = tl.read_posts(samples / "x-grailbird/archive", timezone="Pacific/Honolulu").chronological()
    assert posts.days().astype(str).tolist() == ["2010-01-09", "2013-09-23"]


def test_keywords_come_from_a_topic_folder(samples):
    assert tl.readers.read_keywords([samples / "news-tls/bridge", "-"]) == ["bridge", "ferry"]
