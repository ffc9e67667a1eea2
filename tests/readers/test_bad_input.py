"""Bad input gets one line that names the file and the cause."""

import gzip
import io
import json
import logging
import zipfile

import pandas as pd
import pytest

import timeline as tl
from timeline.readers import read_keywords, read_users

GOOD = [
    {"id": str(id), "user": "ada", "time": "2024-03-04T09:15:00Z", "text": f"Post {id}"} for id in range(5)
]
LINES = "".join(json.dumps(row) + "\n" for row in GOOD)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


CAUSES = [
    (b"", "no posts"),
    ("time,text\n", "no posts"),
    ("[]", "no posts"),
    (zipped({"photo.jpg": "x"}), "no posts"),
    ([GOOD[0] | {"repost": True}], "no posts to read; skipped 1 as reposts"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\1\2\3", "binary"),
    (b"%PDF-1.7\n", "PDF"),
    (b"\x3a\xa2eroots\x81\xd8\x2a", r"Bluesky \.car"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"save it as \.xlsx"),
    (b"PAR1\0\0\0\0\0\0", "Parquet file is cut off"),
    ("Dear diary\nIt rained.\n", "not a table"),
    ("<!DOCTYPE html><html><body>Log in", "a web page"),
    ("[1, 2, 3]", "no objects"),
    ("id,text\n1,a\n", "no time column among id, text"),
    ([{"time": "2024-03-04", "words": "a"}], "no text column among time, words"),
    ([{"text": "a"}, {"text": "b"}], "no time column"),
    ([{"time": "soon", "text": "a"}], "line 1: cannot read the time 'soon'"),
    (LINES + "oops\n" * 6, r"line 6: not valid JSON.* \(6 of 11 records"),
    (json.dumps(GOOD, indent=1)[:-30], r"line \d+: the JSON is cut off"),
    (json.dumps(GOOD)[:-1], "cut off"),
    (zipped({"posts.jsonl": LINES})[:-30], "zip is cut off"),
    (gzip.compress(LINES.encode())[:-12], "cut off"),
    (zipped({"xl/workbook.xml": "x"}), "workbook is cut off, damaged"),
    ([{"article_id": "a", "time": "2024-03-04", "text": "a", "votes": 1}], "holds comments, not posts"),
    ([{"format": 1, "timelines": []}], "no text column"),
    ([{"status": "error", "code": "apiKeyInvalid", "message": "Your key is invalid."}], "no time column"),
]


@pytest.mark.parametrize(("content", "cause"), CAUSES, ids=[cause for _, cause in CAUSES])
def test_causes(write, content, cause):
    with pytest.raises(tl.InputError, match=cause) as error:
        tl.read_posts(write(content, "given"))
    assert "given" in str(error.value)
    assert "\n" not in str(error.value)


def test_a_cut_off_export_is_not_a_short_one(write, samples):
    for name in "reddit/RC_2021-06.zst", "disqus/export.xml", "wordpress/export.xml", "nyt-api/comments.json":
        with pytest.raises(tl.InputError, match="cut off"):
            tl.read_comments(write((samples / name).read_bytes()[:-40]))


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("missing.jsonl", {}, "missing.jsonl: No such file"),
        ("", {}, "empty"),
        ("a\0b", {}, "null"),
        ("https://news.example/feed", {}, "nothing is fetched"),
        (7, {}, "not int"),
        ([], {}, "empty"),
        (pd.DataFrame(), {}, "no text column"),
        (GOOD, {"timezone": "Mars"}, "unknown time zone"),
        (GOOD, {"date_order": "dym"}, "date_order must be"),
        (GOOD, {"columns": ["text"]}, "columns must map"),
        (GOOD, {"user": " "}, "must be some text"),
    ],
)
def test_arguments(source, options, cause):
    with pytest.raises(tl.InputError, match=cause):
        tl.read_posts(source, **options)


def test_one_bad_file_among_several_is_an_error(write, samples):
    for bad in write(b"\0\1\2", "bad"), samples / "rss/feed.xml", samples / "reddit/RC_2021-06.ndjson":
        with pytest.raises(tl.InputError, match=bad.name):
            tl.read_posts([write(GOOD), bad])


def test_a_folder_says_what_it_passed_over(write, caplog):
    write(GOOD, "all/a.jsonl")
    write("a,b\n1,2\n", "all/b.csv")
    assert len(tl.read_posts(write(b"\1", "all/photo.jpg").parent)) == 5
    assert "b.csv: no text column" in caplog.text
    assert "photo" not in caplog.text


@pytest.mark.parametrize("cut", range(1, 40, 3))
def test_a_cut_off_last_line_loses_only_itself(write, caplog, cut):
    last = json.dumps(GOOD[0] | {"id": "9", "text": "🎉" * 8}, ensure_ascii=False).encode()
    assert len(tl.read_posts(write(LINES.encode() + last[:-cut]))) == 5
    assert "the first at line 6: not valid JSON" in caplog.text


def test_the_report_counts_by_reason(write, caplog):
    caplog.set_level(logging.INFO)
    others = [GOOD[0], GOOD[1] | {"text": " "}, GOOD[1] | {"text": "RT @bo: Hi"}, GOOD[2] | {"time": None}, 7]
    tl.read_posts(path := write(GOOD + others))
    assert caplog.messages == [
        f"{path}: skipped 2 unreadable records, the first at line 9: it has no time",
        f"read 5 posts from {path} (JSON); "
        "skipped 1 as reposts, 1 as repeats, 1 with no text, 2 as unreadable",
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_lines_are_counted_through_a_long_document(write, caplog, indent):
    rows = [GOOD[0] | {"id": str(id), "text": "word " * 100} for id in range(5000)]
    rows[4321]["time"] = "never"
    text = json.dumps(rows, indent=indent)
    assert len(tl.read_posts(write(text))) == 4999
    assert f"line {text.count(chr(10), 0, text.rindex('{', 0, text.index('never'))) + 1:,}:" in caplog.text


def test_halves_of_characters_never_leave_the_readers(write):
    row = GOOD[0] | {"text": "Cut \ud83d", "user": "a\udc00", "id": "\ud800"}
    for source in write([row]), write(json.dumps([row])), [row], pd.DataFrame([row], dtype=object):
        posts = tl.read_posts(source)
        assert (posts.text[0], posts.user[0], posts.id[0]) == ("Cut \ufffd", "a\ufffd", "\ufffd")


def test_users_and_keywords(write):
    users = write('{"@ada": {"Name": "Ada Quillon"}, "bo": "Bo Fennick", "cy": {}}'.encode("utf-16"))
    assert read_users(users) == {"ada": "Ada Quillon", "bo": "Bo Fennick"}
    for content in "[]", "{", '{"ada": 3}', "[" * 10**5:
        with pytest.raises(tl.InputError, match="input"):
            read_users(write(content))
    with pytest.raises(tl.InputError, match="a list of words"):
        read_keywords(write('"bridge"', "topic/keywords.json").parent)
