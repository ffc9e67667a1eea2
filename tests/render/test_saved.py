import dataclasses
import datetime
import json
import random
from importlib.resources import files
from pathlib import Path

import jsonschema
import numpy as np
import pytest

import timeline as tl

SCHEMA = json.loads(files("timeline.render").joinpath("timeline.schema.json").read_text(encoding="utf-8"))
SUFFIXES = [".html", ".json", ".md", ".csv", ".timelinejs.json"]


def test_format_1_still_opens(ada, story, saved):
    assert [each.subject for each in saved] == ["ada", "bram", "cy", "The flood"]
    assert (ada.name, ada.volume[datetime.date(2015, 6, 1)], ada.settings["seed"]) == ("Ada Okafor", 9, 7)
    assert ada.entries[1].excerpts[0].warning == "medical"
    assert story.entries[0].comments[0].excerpt == 1
    assert story.threads[1] == tl.Thread(id=1, label="Mayor Lund")


def test_saving_loses_nothing_and_records_what_made_the_file(saved, written, tmp_path):
    document = json.loads(written(saved, ".json"))
    assert (document["format"], document["version"], document["seed"]) == (1, tl.__version__, 7)
    assert document["settings"] == {"seed": 7}
    assert tl.load(tmp_path / "out.json") == saved
    jsonschema.validate(document, SCHEMA)


def test_settings_may_be_any_argument_of_a_model(ada, written):
    settings = {
        "seed": np.int64(3),
        "model": Path("m.npz"),
        "start": datetime.date(2020, 1, 2),
        "k": ("a", "b"),
    }
    document = json.loads(written(dataclasses.replace(ada, settings=settings), ".json"))
    assert document["settings"] == {"seed": 3, "model": "m.npz", "start": "2020-01-02", "k": ["a", "b"]}


@pytest.mark.parametrize("part", [tl.Timeline, tl.Entry, tl.Excerpt, tl.MatchedComment, tl.Thread])
def test_the_schema_describes_every_field(part):
    described, fields = SCHEMA["$defs"][part.__name__], dataclasses.fields(part)
    assert list(described["properties"]) == [field.name for field in fields]
    assert described["required"] == [field.name for field in fields if field.default is field.default_factory]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_with_the_fewest_fields_renders(data, written, suffix):
    jsonschema.validate(json.loads((data / "minimal.json").read_bytes()), SCHEMA)
    assert "結婚しました" in written(tl.load(data / "minimal.json"), suffix)


def test_a_file_edited_by_hand_opens(data, saved, tmp_path):
    document = json.loads((data / "format-1.json").read_bytes())
    document["timelines"][0]["entries"].reverse()
    document["timelines"][0]["remark"] = "checked"
    (tmp_path / "edited.json").write_text(json.dumps(document), encoding="utf-8-sig")
    assert tl.load(tmp_path / "edited.json") == saved


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged"),
        (b"[]", "not a saved timeline"),
        (b"\xff\xfe\x00", "damaged"),
        (b'{"format": 1, "timelines": [{"kind": "per', "damaged"),
        (b'{"format": 1, "timelines": [{"kind": "news", "subject": 3}]}', r"timelines\[0\].subject"),
        (b'{"format": 0, "timelines": []}', "no format 0"),
        (b'{"format": 2, "timelines": {}}', "format 2, newer"),
        (b'{"format": 1, "x": ' + b"[" * 100_000, "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(tl.InputError, match=f"bad.json.*{cause}"):
        tl.load(tmp_path / "bad.json")


def test_any_edited_value_is_refused_or_renders(data, tmp_path, written):
    def slots(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from slots(node[key])

    rng, rendered = random.Random(0), 0
    values = [None, "", " ", -1, 0, 99, 10**30, [], {}, "0001-01-01", "9999-12-31", {"0001-01-01": -5}]
    for _ in range(150):
        document = json.loads((data / "format-1.json").read_bytes())
        node, key = rng.choice(list(slots(document)))
        node[key] = rng.choice(values)
        (tmp_path / "edited.json").write_text(json.dumps(document), encoding="utf-8")
        try:
            timelines = tl.load(tmp_path / "edited.json")
            rendered += all([*(written(timelines, suffix) for suffix in SUFFIXES), *map(str, timelines)])
        except tl.InputError as error:
            assert "\n" not in str(error)
    assert rendered > 25
