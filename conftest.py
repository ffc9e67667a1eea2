"""Every example in a docstring or the manual runs as a test, in a scratch folder that holds examples/."""

import shutil
from pathlib import Path

import pytest

import timeline


@pytest.fixture(autouse=True)
def example_folder(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        folder = request.getfixturevalue("tmp_path")
        shutil.copytree(Path(__file__).with_name("examples"), folder / "examples")
        request.getfixturevalue("monkeypatch").chdir(folder)
        doctest_namespace["tl"] = timeline
