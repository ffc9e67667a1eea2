"""`timeline people`, as a user runs it."""

import gzip
import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest


def test_the_examples_print_a_timeline(command, examples):
    result = command("people", examples / "posts.jsonl", "--users", examples / "users.json", "--user", "@Ada")
    assert result.returncode == 0
    assert (
        "Ada Okonkwo" in result.stdout
        and "observatory" in result.stdout.lower()
        and result.stdout.count(" events from ") == 1
    )


def test_the_file_ignores_jobs_row_order_and_hash_seed(command, examples, tmp_path):
    lines = (examples / "posts.jsonl").read_bytes().splitlines()
    for run in (1, 2):
        random.Random(run).shuffle(lines)
        (tmp_path / "posts.jsonl.gz").write_bytes(gzip.compress(b"\n".join(lines)))
        environment = os.environ | {"PYTHONHASHSEED": str(run)}
        command("people", "posts.jsonl.gz", "--jobs", run, "--top", 20, "-o", f"{run}.json", env=environment)
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()
    timelines = json.loads((tmp_path / "1.json").read_bytes())["timelines"]
    assert [len(timeline["entries"]) for timeline in timelines] == [20] * 4


def test_as_makes_everything_one_persons(command, examples, tmp_path):
    command("people", examples / "posts.jsonl", "--as", "everyone", "--quiet", "-o", "out.json")
    assert [t["subject"] for t in json.loads((tmp_path / "out.json").read_bytes())["timelines"]] == [
        "everyone"
    ]


GOOD = '{"user": "ada", "time": "2021-03-01", "text": "I got the job"}\n'


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, [], "posts.jsonl"),
        ("", [], "posts.jsonl"),
        ('{"text": "hello"}\n', [], "time"),
        ('{"time": "2021-03-01"}\n', [], "text"),
        ('{"time": "whenever", "text": "hello"}\n', [], "whenever"),
        (GOOD, ["--user", "bob"], "no posts by 'bob'"),
        (GOOD, ["--top", "0"], "--top"),
        (GOOD, ["--users", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_gets_one_line(command, tmp_path, content, options, cause):
    if content is not None:
        (tmp_path / "posts.jsonl").write_text(content, encoding="utf-8")
    result = command("people", "posts.jsonl", *options)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr


def test_a_broken_row_is_skipped_and_counted(command, tmp_path):
    (tmp_path / "posts.jsonl").write_text(GOOD + "{oops\n" + GOOD.replace("job", "flat"), encoding="utf-8")
    result = command("people", "posts.jsonl", "--top", 1)
    assert result.returncode == 0 and "skipped 1" in result.stderr and "line 2" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_the_old_file(planted, write_posts, tmp_path):
    posts = planted(3)
    write_posts(tmp_path / "posts.jsonl", posts)
    with (tmp_path / "posts.jsonl").open("a", encoding="utf-8") as file:
        file.write("{its warning shows that the run has begun\n")
    (tmp_path / "out.json").write_bytes(b"old")
    call = [sys.executable, "-m", "timeline", "people", "posts.jsonl", "--sweeps", "100000", "-o", "out.json"]
    with subprocess.Popen(call, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8") as process:
        process.stderr.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert "Traceback" not in process.stderr.read()
    assert {path.name for path in tmp_path.iterdir()} == {"posts.jsonl", "out.json"}
    assert (tmp_path / "out.json").read_bytes() == b"old"
