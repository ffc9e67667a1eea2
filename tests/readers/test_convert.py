import json
import subprocess
import sys

import pytest


def test_an_archive_becomes_plain_records_with_a_report(command, samples, tmp_path, read):
    archive = samples / "x-archive/archive.zip"
    result = command("convert", "posts", archive, "-o", "posts.jsonl")
    assert (result.returncode, result.stdout) == (0, "")
    assert f"read 7 posts from {archive}" in result.stderr
    assert "(X archive; 2 files); skipped 1 as reposts, 1 with no text, 1 as edited" in result.stderr
    assert read("posts", tmp_path / "posts.jsonl") == read("posts", archive)


def test_options_and_standard_input(command):
    options = [
        "--column",
        "text=Was",
        "--date-order",
        "dmy",
        "--timezone",
        "Europe/Paris",
        "--as",
        "ada",
        "--quiet",
    ]
    result = command("convert", "posts", "-", *options, input="Datum;Was\n01.02.2024 10:00;é\x9b\x1b[2J\n")
    assert result.stderr == ""
    assert result.stdout.rstrip().isprintable()
    wanted = {"user": "ada", "time": "2024-02-01T09:00:00Z", "text": "é\x9b\x1b[2J"}
    assert json.loads(result.stdout).items() >= wanted.items()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["posts", "in.jsonl", "-o", "in.jsonl"], "also an input"),
        (["posts", "in.jsonl", "-o", "out.csv"], "name it .jsonl"),
        (["posts", "in.jsonl", "missing", "-o", "old.jsonl"], "missing: No such file"),
        (["comments", "old.jsonl", "-o", "in.jsonl"], "no comments"),
        (["articles", "in.jsonl", "--reposts"], "for posts"),
        (["posts", "in.jsonl", "--column", "text"], "FIELD=NAME"),
    ],
)
def test_a_refusal_is_one_line_and_harms_no_file(command, write, tmp_path, arguments, cause):
    write([{"time": "2024-03-04", "text": "a"}], "in.jsonl")
    write("\n", "old.jsonl")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = command("convert", *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_json_lines_load_no_other_format_s_library(examples):
    code = "import sys, timeline; timeline.read_posts(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, examples / "posts.jsonl"], encoding="utf-8")
    assert not {"pandas", "lxml", "pyarrow", "chardet", "python_calamine"} & set(loaded.split())
