"""Tables as people save them give the clean table's records, or a message that names the cause."""

import csv
import io
import json
import logging
from datetime import date, datetime, time

import openpyxl
import pandas as pd
import pytest

import timeline as tl

HEADER = ["id", "user", "time", "text", "likes"]
BODY = [
    [
        "1764580289570410499",
        "ada",
        "2024-03-04T09:15:00Z",
        'First day at the café, “Nord”; a "new" job | €5',
        "1234",
    ],
    ["2", "Zoë", "2024-03-25T19:15:07Z", "Two\nlines", "3"],
    ["3", "ada", "2024-04-02T00:15:00Z", "NA", ""],
]
CLEAN = [
    {"id": id, "user": user, "time": when, "text": text, "url": None, "likes": int(likes) if likes else None}
    | {"reply_to": None, "repost": False, "warning": None}
    for id, user, when, text, likes in BODY
]


def delimited(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def texts(source, **options):
    return tl.read_posts(source, **options).text.tolist()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_encodings_and_line_ends(read, write, separator, encoding, line_end):
    text = delimited([HEADER, *BODY], separator).replace("\n", line_end)
    assert read("posts", write(text.encode(encoding))) == CLEAN


LAYOUTS = {
    "title": [["Posts"], [], HEADER, *BODY],
    "details": [["Export", "My posts, 2024"], ["Date", "2024-05-01"], ["User", "ada"], [], HEADER, *BODY],
    "empty rows": [HEADER, [""] * 5, BODY[0], [], [" "], *BODY[1:], [""] * 5],
    "header again": [HEADER, BODY[0], HEADER, *BODY[1:]],
    "other names": [["Post ID", " AUTHOR ", "Created At (UTC)", "Content", "like_count"], *BODY],
    "columns reversed": [row[::-1] for row in (HEADER, *BODY)],
    "margins": [["", *row, ""] for row in (HEADER, *BODY)],
    "padded": [[f" {cell} " for cell in row] for row in (HEADER, *BODY)],
    "wrapped header": [["id", "user", "time\n(UTC)", "post\ntext", "likes"], *BODY],
    "separator after each row": [HEADER, *([*row, ""] for row in BODY)],
    "total": [HEADER, *BODY, ["Total", "", "", "", "1237"]],
}


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(read, write, rows):
    assert read("posts", write(delimited(rows))) == CLEAN
    assert read("posts", write("sep=;\n" + delimited(rows, ";", quoting=csv.QUOTE_ALL))) == CLEAN
    assert read("posts", write(workbook(Sheet=rows))) == CLEAN


OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in BODY]
LINES = "\n".join(map(json.dumps, OBJECTS))
FRAME = pd.DataFrame(OBJECTS)
JSON_FORMS = {
    "lines": LINES,
    "blank lines": f"\n\n{LINES}\n \n".replace("}\n", "}\n\n"),
    "array": json.dumps(OBJECTS),
    "indented array": json.dumps(OBJECTS, indent=2),
    "one object a line in an array": "[\n" + LINES.replace("\n", ",\n") + "\n]",
    "indented objects": "\n".join(json.dumps(one, indent=2) for one in OBJECTS),
    "arrays end to end": json.dumps(OBJECTS[:1]) + "\n" + json.dumps(OBJECTS[1:]),
    "wrapped": json.dumps({"count": 3, "posts": OBJECTS}, indent=1),
    "capitals": json.dumps([{key.upper(): value for key, value in one.items()} for one in OBJECTS]),
    "nested user": json.dumps([one | {"user": {"id": 7, "username": one["user"]}} for one in OBJECTS]),
    "NaN": LINES.replace('"likes": ""', '"likes": NaN'),
    **{f"pandas {how}": FRAME.to_json(orient=how) for how in ("split", "table", "columns", "index")},
    "columns of lists": json.dumps(FRAME.to_dict("list")),
}


@pytest.mark.parametrize("text", JSON_FORMS.values(), ids=JSON_FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_forms_of_json(read, write, text, encoding):
    assert read("posts", write(text.replace("\n", "\r\n").encode(encoding))) == CLEAN


def test_frames_and_parquet(read, tmp_path):
    typed = FRAME.assign(
        id=FRAME["id"].astype("int64"),
        user=FRAME["user"].astype("category"),
        time=pd.to_datetime(FRAME["time"]).dt.tz_convert("Asia/Tokyo").dt.as_unit("ns"),
        likes=pd.array([1234, 3, None], "Int64"),
    )
    for frame in (
        FRAME,
        typed,
        typed.set_index("time"),
        typed.set_index(["user", "id"]),
        typed.convert_dtypes(),
    ):
        frame.to_parquet(tmp_path / "table")
        assert read("posts", frame) == read("posts", tmp_path / "table") == CLEAN
    assert read("posts", typed.set_index("time").rename_axis(None)) == CLEAN
    assert read("posts", typed.convert_dtypes(dtype_backend="pyarrow")) == CLEAN
    days = pd.DataFrame({"date": pd.array([date(2024, 3, 4)], "date32[pyarrow]"), "text": "a"})
    assert tl.read_posts(days).time_text(0) == "2024-03-04"


def test_a_workbook_has_typed_cells_and_several_sheets(read, write):
    day = [["Date", "Time", "Text"], [date(2024, 3, 4), time(9, 15), 1984], [date(2024, 3, 5), None, "Bare"]]
    stamped = [["when", "text"], [datetime(2024, 3, 6, 23, 59, 59), "Late"], [45358.5, "Serial"]]
    hidden = [["time", "text"], ["2024-01-01", "Hidden"]]
    rows = read("posts", write(workbook(Notes=[["About this file"]], a=day, b=stamped, hidden=hidden)))
    assert [(row["time"], row["text"]) for row in rows] == [
        ("2024-03-04T09:15:00Z", "1984"),
        ("2024-03-05T00:00:00Z", "Bare"),
        ("2024-03-06T23:59:59Z", "Late"),
        ("2024-03-07T12:00:00Z", "Serial"),
    ]


@pytest.mark.parametrize("rounded", ["1.76458E+18", "1,76458E+18", 1.76458e18])
def test_rounded_ids_lose_no_post_and_make_no_false_link(read, write, rounded):
    rows = [
        ["tweet_id", "date", "text"],
        *([rounded, f"2024-03-0{day}", "Good morning"] for day in (1, 2, 3)),
    ]
    for content in delimited(rows), workbook(Sheet=rows):
        posts = read("posts", write(content))
        assert len({post["id"] for post in posts}) == 3
        assert [post["url"] for post in posts] == [None] * 3


def test_a_link_restores_a_rounded_id(read, write):
    url = "https://x.com/ada/status/1764580289570410499"
    rows = [["tweet_id", "date", "text", "url"], ["1764580289570410000", "2024-03-04", "A", url]]
    rows.append(["1764580289570420000", "2024-03-04", "B", ""])
    found = [(post["id"], post["url"]) for post in read("posts", write(delimited(rows)))]
    assert found == [("1764580289570410499", url), ("1764580289570420000", None)]


@pytest.mark.parametrize("written", ["1,234", "1.234", "1\xa0234", "1234.0", "1234,0", "1.234E+03", "1.234K"])
def test_counts(written):
    assert tl.read_posts([{"time": "2024-03-04", "text": "a", "likes": written}]).likes[0] == 1234


@pytest.mark.parametrize("written", ["-3", "\u22123", "(3)", "3-"])
def test_negative_votes(write, written):
    assert tl.read_comments(write(f"time,text,votes\n2024-03-04,a,{written}\n")).votes[0] == -3


def test_columns_can_be_named(write):
    path = write("Wann;Was;Wer;text\n2024-03-04;Hallo;ada;other\n")
    with pytest.raises(
        tl.InputError, match="no time column among Wann, Was, Wer, text; name it with --column time"
    ):
        tl.read_posts(path)
    posts = tl.read_posts(path, columns={"time": "wann", "text": "Was", "user": "WER"})
    assert (posts.text[0], posts.user[0]) == ("Hallo", "ada")
    with pytest.raises(tl.InputError, match="no column 'Wem'"):
        tl.read_posts(path, columns={"time": "Wann", "user": "Wem"})
    with pytest.raises(tl.InputError, match="the fields are"):
        tl.read_posts(path, columns={"txet": "Was"})


def test_a_table_without_users_is_one_person_s(write):
    path = write("date,text\n2024-03-04,a\n2024-03-05,b\n")
    assert tl.read_posts(path).user.tolist() == ["me", "me"]
    assert tl.read_posts(path, user="@ada").user.tolist() == ["ada", "ada"]


def test_tab_separated_text_may_hold_bare_quotes(write):
    wanted = ['"Hello," she said', '"Never closed', "Plain", 'A 12" record', '"Opens', 'closes"', "Last"]
    assert texts(write("time\ttext\n" + "".join(f"2024-03-04\t{text}\n" for text in wanted))) == wanted


@pytest.mark.parametrize("broken", ['2024-03-02,"Never closed', "2024-03-02,Tea, then cake"])
def test_a_broken_row_loses_only_itself(write, caplog, broken):
    assert texts(write(f"time,text\n2024-03-01,a\n{broken}\n2024-03-03,c\n2024-03-04,d\n")) == ["a", "c", "d"]
    assert "skipped 1 unreadable record, the first at line 3" in caplog.text


@pytest.mark.parametrize(
    "last", ['2024-03-03,"Half a sent', "2024-03-03,Half a sent", '2024-03-03,"Half\nof é']
)
def test_a_cut_off_last_row_loses_only_itself(write, caplog, last):
    data = f"time,text,user\n2024-03-01,café,ada\n2024-03-02,b,ada\n{last}".encode()[:-1]
    assert texts(write(data)) == ["café", "b"]
    assert "line 4" in caplog.text


def test_an_unquoted_comma_does_not_shift_the_columns(write, caplog):
    rows = "2024-03-01,a,ada,\n2024-03-02,Tea, then cake,ada,\n2024-03-03,c,ada,\n"
    assert texts(write(f"time,text,user,likes\n{rows}")) == ["a", "c"]
    assert "line 3: it has 5 cells" in caplog.text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (rb'"Say \"hi\", then go"', 'Say "hi", then go'),
        (b'"a\n{""b"": 1}"', 'a\n{"b": 1}'),
        (b"caf\xe9", "café"),
    ],
)
def test_awkward_cells(write, cell, text):
    assert texts(write(b"time,text\n2024-03-01," + cell)) == [text]


def test_short_rows_are_padded(write, caplog):
    caplog.set_level(logging.WARNING)
    assert texts(write("time,text,likes\n2024-03-01,a\n2024-03-02,b\n")) == ["a", "b"]
    assert not caplog.text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Сегодня я начал новую работу в обсерватории"),
        ("cp1253", "Σήμερα ξεκίνησα νέα δουλειά"),
        ("cp932", "今日は新しい仕事を始めました"),
        ("gbk", "今天我开始了新的工作，我们搬家了"),
        ("cp1252", "J’ai commencé mon nouveau travail à l’observatoire, très content"),
        ("utf-8", "It was −3 there"),
        ("utf-8", "a⛶ a亩"),
        ("utf-8", "\x1b[32mGreen\x1b[0m é\0"),
    ],
)
def test_code_pages(write, encoding, text):
    assert texts(write(f"time;text\n2024-03-04;{text}\n".encode(encoding))) == [text]


def test_json_must_be_unicode(write):
    with pytest.raises(tl.InputError, match="line 2: not UTF-8"):
        tl.read_posts(write(LINES.replace("Zo\\u00eb", "Zoë").encode("cp1252")))


def test_a_frame_of_raw_tweets_gives_their_full_texts(samples):
    lines = (samples / "twitter-v1/tweets.jsonl").read_bytes().split(b"\n")
    posts = tl.read_posts(pd.DataFrame(map(json.loads, filter(bytes.strip, lines))))
    assert posts.user.tolist() == ["ada_quillon", "bo_fennick", "ada_quillon"]
    assert "along the river" in posts.text[0]


def test_a_text_may_be_a_list_of_paragraphs():
    assert tl.read_articles([{"time": "2024-03-04", "text": ["One.", "Two."]}]).text[0] == "One.\nTwo."


def test_two_text_columns_are_ambiguous(write):
    with pytest.raises(tl.InputError, match="two columns are named 'text'"):
        tl.read_posts(write("time,text,text\n2024-03-04,a,b\n"))


def test_exports_saved_as_tables_keep_their_meaning(read, samples, write):
    dump = samples / "reddit/RC_2021-06.ndjson"
    frame = pd.DataFrame(map(json.loads, dump.read_bytes().splitlines()))
    capitals = write(frame.rename(columns=str.upper).to_csv(sep=";"))
    assert read("comments", frame) == read("comments", capitals) == read("comments", dump)


@pytest.mark.parametrize(
    "abstract", [["It shut.", "Don't go."], '["It shut.", "Don\'t go."]', "It shut.\nDon't go."]
)
def test_abstracts(write, abstract):
    frame = pd.DataFrame([{"time": "2021-06-14", "text": "Body", "abstract": abstract}])
    for source in frame, write(frame.to_csv()):
        assert tl.read_articles(source).abstract[0] == ["It shut.", "Don't go."]
