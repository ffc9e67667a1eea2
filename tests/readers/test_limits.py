"""Input past each limit is refused under a 1 GB cap on memory. benchmarks/reader_limits.py times it."""

import importlib.util
import sys
from pathlib import Path

import pytest

import timeline as tl
from timeline.readers import limits

spec = importlib.util.spec_from_file_location(
    "limits", Path(__file__).parents[2] / "benchmarks/reader_limits.py"
)
benchmark = importlib.util.module_from_spec(spec)
spec.loader.exec_module(benchmark)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", benchmark.CASES)
def test_refused(tmp_path, name):
    result = benchmark.refuse(name, tmp_path)
    assert result.returncode == 2
    assert result.stderr.count("\n") == 1
    assert benchmark.CASES[name][1] in result.stderr


def test_a_list_longer_than_a_record_may_be_is_streamed(write, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_SIZE", 1000)
    rows = ",".join(f'{{"time": "2024-03-04", "text": "{row} {"word " * 100}"}}' for row in range(5000))
    for text in f"[{rows}]", f'{{"count": 5000, "posts": [{rows}], "next": {{"page": [2]}}}}':
        assert len(tl.read_posts(write(text))) == 5000


def test_a_post_of_50_000_words_and_deep_html_are_within_the_limits(write):
    text = "word " * 49_999 + "word"
    assert tl.read_posts(write(f"time,text\n2024-03-04,{text}\n")).text[0] == text
    comment = {"commentID": 1, "createDate": 1522764000, "commentBody": "<div>" * 5000 + "Deep"}
    assert tl.read_comments([comment]).text[0] == "Deep"
