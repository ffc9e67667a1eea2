import datetime
import os
import subprocess
import sys

import pytest

import timeline as tl


@pytest.mark.parametrize(
    ("filters", "ranks"),
    [
        ({"top": 2}, [2, 1]),
        ({"category": "Career", "top": 1}, [2]),
        ({"category": ["move", "health"]}, [4, 5]),
        ({"start": "2016-02-10", "end": datetime.date(2016, 9, 17)}, [4, 1]),
        ({"search": "ZOE married"}, [1]),
        ({"search": "telescope"}, [2]),
        ({"search": "天文台"}, [3]),
        ({"search": "telescope married"}, []),
    ],
)
def test_filters_choose_entries(ada, filters, ranks):
    assert [entry.rank for entry in ada.filter(**filters).entries] == ranks


@pytest.mark.parametrize("thread", ["mayor lund", 1, "1"])
def test_a_thread_is_chosen_by_label_or_id(story, thread):
    assert [entry.date.day for entry in story.filter(thread=thread).entries] == [9, 20]


def test_render_filters_and_converts(command, data, tmp_path):
    done = command("render", data / "format-1.json", "--category", "career", "--top", 1, "-o", "part.json")
    assert (done.returncode, done.stdout) == (0, "")
    part = tl.load(tmp_path / "part.json")
    assert [(each.subject, len(each.entries)) for each in part] == [("ada", 1), ("bram", 1)]
    piped = command("render", "-", "--user", "@BRAM", input=(tmp_path / "part.json").read_text("utf-8"))
    assert "bakery" in piped.stdout and "observatory" not in piped.stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--user", "dee"], "no timeline of 'dee': choose from"),
        (["--category", "carrer"], "career, family"),
        (["--thread", "ferry"], "Mill Bridge"),
        (["--start", "March"], "such as 2022-03-31"),
        (["--start", "2020-01-02", "--end", "2020-01-01"], "is after"),
        (["-o", "old.pdf"], "must end in"),
    ],
)
def test_a_mistake_is_one_line_and_harms_nothing(command, data, tmp_path, options, cause):
    (tmp_path / "old.html").write_bytes(b"old")
    done = command("render", data / "format-1.json", "-o", "old.html", *options)
    assert done.returncode == 2
    assert cause in done.stderr and done.stderr.count("\n") == 1
    assert (tmp_path / "old.html").read_bytes() == b"old"


def test_the_file_behind_standard_input_is_not_overwritten(command, saved, tmp_path):
    tl.save(saved, tmp_path / "all.json")
    with (tmp_path / "all.json").open("rb") as source:
        done = command("render", "-", "--top", 1, "-o", "all.json", stdin=source)
    assert done.returncode == 2 and "also an input" in done.stderr
    assert tl.load(tmp_path / "all.json") == saved


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_printing_survives_any_encoding(data, encoding):
    call = [sys.executable, "-m", "timeline", "render", data / "format-1.json"]
    out = subprocess.check_output(call, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert "Married Zoë".encode(encoding, "replace") in out


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe as another error")
def test_printing_to_a_closed_pipe_is_quiet(data):
    reader, writer = os.pipe()
    os.close(reader)
    call = [sys.executable, "-m", "timeline", "render", data / "format-1.json"]
    done = subprocess.run(call, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("options", [[], ["-o", "out.json"], ["-o", "out.csv"]])
def test_the_plain_formats_import_nothing_heavy(command, data, options):
    done = command(
        "render", data / "format-1.json", *options, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and not imported & {"jinja2", "pandas", "numpy"}


def test_the_page_does_not_depend_on_the_hash_seed(command, data, tmp_path):
    for seed in "12":
        command(
            "render", data / "format-1.json", "-o", f"{seed}.html", env=os.environ | {"PYTHONHASHSEED": seed}
        )
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "2.html").read_bytes()
