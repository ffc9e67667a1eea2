"""Seeded damage to every sample gives records or a clear error. MUTATIONS=5000 runs for longer."""

import copy
import io
import json
import os
import random
import re
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import timeline as tl

SAMPLES = Path(__file__).parent / "samples"
FILES = [path for path in sorted(SAMPLES.glob("*/**/*.*")) if "expected" not in path.name]
ROUNDS = int(os.environ.get("MUTATIONS", 25))
SCRAPS = [
    b'"',
    b"\n",
    b",",
    b"\0",
    b"\xff",
    b"{",
    b"]",
    b"<",
    b"&",
    b"null",
    b"-",
    b"9" * 30,
    b"\\ud83d",
    b"\r",
]
VALUES = [None, True, 0, -1, 1e300, 10**30, float("nan"), "", " ", "x", "\ud83d", "<", "²", [], [None], {}]
VALUES += [
    [[]],
    [{}],
    {"id": []},
    {"a": 1, "b": 2},
    "0001-01-01T00:00:00+01:00",
    "9999-12-31 23:59",
    "http://[",
]


def damage_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 5, 100, len(data)])
        data = data[:start] + rng.choice([b"", data[start:end] * 2, rng.randbytes(1), *SCRAPS]) + data[end:]
    return data


def damage_values(values, rng):
    """Change or remove a value deep in valid JSON, which damaged bytes seldom do."""
    values = copy.deepcopy(values)
    places, waiting = [], [values]
    for holder in waiting:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            waiting += [holder[key]] if isinstance(holder[key], dict | list) else []
    for holder, key in rng.choices(places, k=rng.randint(1, 4)):
        holder[key] = rng.choice(VALUES)
        if isinstance(holder, dict) and rng.random() < 0.3:
            del holder[key]
    return values


def mutations(path, rng):
    data = path.read_bytes()
    prefix = re.match(rb"([\w. ]+=)?", data)[0]
    lines = data.splitlines() if path.suffix in (".jsonl", ".ndjson") else [data.removeprefix(prefix)]
    for _ in range(ROUNDS):
        yield damage_bytes(data, rng)
        if path.suffix in (".js", ".json", ".jsonl", ".ndjson"):
            values = damage_values(list(map(json.loads, filter(bytes.strip, lines))), rng)
            yield prefix + "\n".join(map(json.dumps, values)).encode()


def outcome(read, kind, source):
    try:
        rows = read(kind, source, timezone="Asia/Tokyo")
    except tl.InputError as error:
        assert "\n" not in str(error)
        return 0
    assert all(row["id"] and row["time"] and row["text"].strip() for row in rows)
    return len(rows)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(SAMPLES).as_posix())
def test_samples(read, write, path):
    kinds = [kind for kind in ("posts", "articles", "comments") if outcome(read, kind, path)] or ["posts"]
    for data in mutations(path, random.Random(path.name)):
        for kind in kinds:
            outcome(read, kind, write(data))


@pytest.mark.parametrize("method", ["to_excel", "to_parquet"])
def test_binary_tables(read, write, method):
    frame = tl.read_posts(SAMPLES / "x-archive/archive").to_frame()
    getattr(frame.assign(time=frame["time"].dt.tz_localize(None)), method)(data := io.BytesIO())
    assert outcome(read, "posts", write(data.getvalue())) == 7
    rng = random.Random(0)
    for _ in range(ROUNDS):
        outcome(read, "posts", write(damage_bytes(data.getvalue(), rng)))


def test_the_inside_of_a_workbook(read, write, capfd):
    rows = {"time": [pd.Timestamp("2024-03-04 09:15"), 45365.5], "text": ["a", True], "likes": [1, 2.5]}
    pd.DataFrame(rows).to_excel(data := io.BytesIO())
    with zipfile.ZipFile(data) as book:
        parts = {name: book.read(name) for name in book.namelist() if "theme" not in name}
    rng = random.Random(0)
    for _ in range(2 * ROUNDS):
        name = rng.choice(["xl/worksheets/sheet1.xml", rng.choice(sorted(parts))])
        number = rng.choice([*re.finditer(rb"\d+", parts[name])])
        other = rng.choice([b"0", b"-1", b"99", b"9" * 9, b"9" * 30, b"1e308", b"NaN", b""])
        renumbered = parts[name][: number.start()] + other + parts[name][number.end() :]
        with zipfile.ZipFile(data := io.BytesIO(), "w") as book:
            for part, content in (
                parts | {name: rng.choice([renumbered, damage_bytes(parts[name], rng)])}
            ).items():
                book.writestr(part, content)
        outcome(read, "posts", write(data.getvalue()))
    assert "panicked" not in capfd.readouterr().err


@pytest.mark.parametrize("kind", ["posts", "articles", "comments"])
def test_any_value_in_any_column(read, kind):
    rng = random.Random(kind)
    fields = getattr(tl, f"read_{kind}")([{"time": "2024-03-04", "text": "a"}]).columns()
    values = [
        *VALUES,
        pd.NA,
        pd.NaT,
        pd.Timedelta(1),
        b"\xff",
        1j,
        (1,),
        pd.Period("2024-03"),
        pd.Timestamp.max,
    ]
    for _ in range(4 * ROUNDS):
        rows = [
            {"time": "2024-03-04", "text": "a"} | dict.fromkeys(rng.sample(sorted(fields), 2), value)
            for value in rng.sample(values, 2)
        ]
        outcome(read, kind, rows)
        outcome(read, kind, pd.DataFrame(rows, dtype=object))
