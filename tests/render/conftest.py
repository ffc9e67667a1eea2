import datetime
from pathlib import Path

import pytest

import timeline as tl


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


@pytest.fixture
def saved(data):
    """Three people and a story, as the first release saved them. The file must never change."""
    return tl.load(data / "format-1.json")


@pytest.fixture
def ada(saved):
    return saved[0]


@pytest.fixture
def story(saved):
    return saved[3]


@pytest.fixture(scope="session")
def filled_with():
    """Make a person and a story with the same text in every field that users control."""

    def make(text, url=None):
        excerpts = [
            tl.Excerpt(id=text, text=text, url=url, source=f"{text}2", time=text, thread=0, warning=warning)
            for warning in (None, text)
        ]
        comments = [tl.MatchedComment(id=text, text=text, url=url, excerpt=index) for index in (0, None)]
        shared = {"score": 1.0, "label": text, "category": text, "excerpts": excerpts, "comments": comments}
        entries = [tl.Entry(date=datetime.date(2020, 1, day), rank=day, **shared) for day in (1, 2)]
        threads = [tl.Thread(id=0, label=text)]
        return [
            tl.Timeline(kind=kind, subject=text, name=text, entries=entries, threads=threads)
            for kind in ("person", "news")
        ]

    return make


@pytest.fixture
def written(tmp_path):
    """Save timelines with a suffix, and return the file's text."""

    def write(timelines, suffix):
        path = tmp_path / f"out{suffix}"
        tl.save(timelines, path)
        return path.read_bytes().decode("utf-8")

    return write
