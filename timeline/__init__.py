"""Timelines of people's lives and of news stories, from piles of dated text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from timeline._version import __version__ as __version__

if TYPE_CHECKING:
    from timeline.entries import Entry as Entry
    from timeline.entries import Timeline as Timeline
    from timeline.errors import InputError as InputError

# Each name loads on first use, so that a command imports only what it needs.
_HOMES = {
    "Entry": "entries",
    "InputError": "errors",
    "Timeline": "entries",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'timeline' has no attribute {name!r}")
    return getattr(import_module(f"timeline.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
