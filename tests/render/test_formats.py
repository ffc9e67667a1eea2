import csv
import dataclasses
import datetime
import html
import io
import json
import random
import re

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

import timeline as tl
from timeline.render import show, wording

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_the_timelinejs_sample_gives_its_expected_file(data, written):
    text = written(tl.load(data / "minimal.json"), ".timelinejs.json")
    assert json.loads(text) == json.loads((data / "minimal.timelinejs.json").read_bytes())
    assert "<" not in text


def test_timelinejs_groups_several_timelines_by_a_name_without_markup(saved, filled_with, written):
    events = json.loads(written([*saved, filled_with("<b>&lt;")[0]], ".timelinejs.json"))["events"]
    assert {event["group"] for event in events} == {"Ada Okafor", "bram", "The flood", "blt;"}
    assert len({event["unique_id"] for event in events}) == len(events) == 12


def test_timelinejs_refuses_what_it_could_not_open(saved, written):
    with pytest.raises(tl.InputError, match="cy has only 2 posts"):
        written(saved[2], ".timelinejs.json")


@pytest.mark.parametrize("suffix", [".html", ".md", ".json"])
def test_an_empty_timeline_says_why(saved, written, suffix):
    assert "cy has only 2 posts" in written(saved[2], suffix)


@pytest.mark.parametrize("suffix", [".html", ".md", ".csv", ".timelinejs.json"])
@pytest.mark.parametrize("url", ["javascript:elsewhere()", "data:text/html,elsewhere", "//elsewhere.example"])
def test_only_web_addresses_are_kept(filled_with, written, suffix, url):
    assert "elsewhere" not in written(filled_with("text", url), suffix)
    assert "elsewhere" in written(filled_with("text", "https://elsewhere.example"), suffix)


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See https://a.example/b_(c).", ["https://a.example/b_(c)"]),
        ("(http://a.example/?b=1&c), then", ["http://a.example/?b=1&c"]),
        ("写真はhttps://a.example/bです", ["https://a.example/b"]),
        ("[here](https://a.example/b)", ["https://a.example/b"]),
        ("cut short: https://a.example/b…", []),
        ("cut short: https://t.…", []),
        ("ftp://a.example and https://", []),
    ],
)
def test_addresses_are_found_in_text(text, addresses):
    assert wording.split_at_addresses(text)[1::2] == addresses


def test_markdown_shows_any_text_as_typed(filled_with, written):
    rng = random.Random(0)
    pieces = [
        *"\\`*_[]<>&|~#!-+=.:()\n \ta1",
        "&amp;",
        "<b>",
        "    ",
        "---",
        "1. ",
        "```",
        "https://a.example/_b_",
    ]
    for _ in range(150):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 8))) + "z" + rng.choice(pieces)
        page = MARKDOWN.render(written(filled_with(text, "https://a.example/a b>&amp;"), ".md"))
        assert set(re.findall(r"<(\w+)", page)) <= {"h1", "h2", "p", "blockquote", "strong", "a", "br"}, text
        assert 'href="https://a.example/a%20b%3E&amp;amp;"' in page
        shown = " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())
        assert shown.count(" ".join(text.split())) >= 30, text


@pytest.mark.parametrize("suffix", [".html", ".md", ".timelinejs.json"])
def test_a_post_by_someone_else_is_shown_as_theirs(ada, written, suffix):
    entry = dataclasses.replace(ada.entries[0], excerpts=ada.entries[0].excerpts[::-1])
    timeline = dataclasses.replace(ada, entries=[entry])
    for text in (written(timeline, suffix), str(timeline)):
        assert re.findall(r"@(\w+)(?:</span>)? wrote", text) == ["bram"]


def test_csv_opens_correctly_in_a_spreadsheet(ada, written):
    text = written(ada, ".csv")
    assert text.startswith("\ufeffsubject,date,") and text.endswith("\r\n")
    rows = rows_of(text)
    assert [row["text"] for row in rows] == [entry.excerpts[0].text for entry in ada.entries]
    assert [row["id"] for row in rows[:2]] == ["'605310000000000017", "30"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\n=1", "＝1", "\0=1"])
def test_no_cell_is_a_formula(filled_with, written, text):
    for row in rows_of(written(filled_with(text), ".csv")):
        cells = [
            cell for name, cell in row.items() if cell and name not in ("date", "rank", "score", "support")
        ]
        assert cells and all(cell.startswith("'") for cell in cells)


def test_a_frame_has_each_comment_beside_its_sentence(story, saved):
    frame = story.to_frame()
    assert len(frame) == 7
    row = frame.set_index("id").loc["a2"]
    assert (row["thread"], row["comment"][:9], row["date"].day) == ("Mill Bridge", "The ferry", 1)
    assert list(saved[2].to_frame().columns) == list(frame.columns)


@pytest.mark.parametrize("width", [40, 80])
def test_the_terminal_view_fits_its_width(saved, monkeypatch, capsys, width):
    monkeypatch.setenv("COLUMNS", str(width))
    show(saved)
    out = capsys.readouterr().out
    assert max(cell_len(line) for line in out.splitlines() if "https:" not in line) <= width
    words = " ".join(out.split())
    assert "closed to all traffic. The Courier, thread: Mill Bridge > Reader: The ferry" in words
    assert "Content warning: medical Knee surgery went well. Twelve" in words


def test_control_characters_never_reach_the_terminal(filled_with):
    for timeline in filled_with("a\x1b[2J\x07\x9b\r\x08\x85\u202eb"):
        assert all(line.isprintable() for line in f"{timeline}\n{timeline!r}".split("\n"))


def test_the_page_holds_only_what_it_can_show(ada, written):
    entry = dataclasses.replace(ada.entries[0], score=0.123456, support=["unseen-id"])
    page = written(dataclasses.replace(ada, entries=[entry], settings={"model": "unseen-path"}), ".html")
    assert "unseen" not in page and "123456" not in page


def test_a_label_that_is_nearly_the_whole_post_is_not_said_twice(saved, written):
    page = written(saved[0], ".html")
    assert page.count("Knee surgery went well") == 1
    assert "New job at the observatory" in page and "First day at the observatory" in page


def test_the_page_has_under_60_kb_of_its_own(saved, written):
    assert len(written(saved[2], ".html").encode()) < 60_000


def test_a_supporting_post_is_dated_in_the_timelines_zone(ada, written):
    assert "7 Jun 2015" in written(
        dataclasses.replace(ada, settings={"timezone": "Pacific/Honolulu"}), ".html"
    )


@pytest.mark.parametrize("days", [1, 2, 30, 161, 1200, 5000, 70_000, 3_000_000])
def test_the_overview_spans_any_length_of_time(ada, days):
    from timeline.render.page.overview import draw_overview

    first = datetime.date(1000, 3, 9)
    volume = {first + datetime.timedelta(day): 1 for day in range(0, days, days // 500 + 1)}
    entries = [dataclasses.replace(ada.entries[0], date=first)]
    overview = draw_overview(dataclasses.replace(ada, entries=entries, volume=volume))
    assert 1 <= overview.bars.count("M") <= 162
    assert 1 <= len(overview.ticks) <= 10
    assert all(0 <= left <= 100 for left, _ in overview.ticks)
