import json
from pathlib import Path

import pytest

from timeline import readers
from timeline.readers.plain import plain_lines

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def samples():
    """Invented exports in the real structures, each with the records that it should give."""
    return SAMPLES


@pytest.fixture(scope="session")
def read():
    """Read a source as a list of plain records."""

    def as_dicts(kind, source, **options):
        records = getattr(readers, f"read_{kind}")(source, **options)
        return [json.loads(line) for line in b"".join(plain_lines(records)).split(b"\n")[:-1]]

    return as_dicts


@pytest.fixture
def write(tmp_path):
    """Write bytes, text, or a list of objects as JSON Lines, and return the path."""

    def save(content, name="input"):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
