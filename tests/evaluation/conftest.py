import importlib.util
import sys

import pytest


@pytest.fixture
def reference(shared, monkeypatch):
    """Import one of the reference scorers."""

    def load(name):
        spec = importlib.util.spec_from_file_location(name, shared / "tools" / f"{name}.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.setattr(sys, "dont_write_bytecode", True)
        spec.loader.exec_module(module)
        return module

    return load
