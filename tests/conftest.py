import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of real data and reference scorers, which is not part of the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("no ../shared folder of real data")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture
def command(tmp_path):
    """Run `timeline ARGS...` in a new process, in the test's own folder."""

    def run(*args, **options):
        call = [sys.executable, "-m", "timeline", *map(str, args)]
        return subprocess.run(
            call, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False, **options
        )

    return run
