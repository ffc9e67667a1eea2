"""Timelines as files and on the terminal. A format's module is imported only when it is used."""

import os
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from timeline.entries import Timeline
from timeline.errors import InputError
from timeline.files import PathLike, atomic_write, check_output

# Each module has `render(timelines) -> str`. The first suffix that fits is taken.
_MODULES = {
    ".timelinejs.json": "timelinejs",
    ".json": "saved",
    ".html": "page",
    ".htm": "page",
    ".md": "markdown",
    ".csv": "table",
}


def check_destination(path: PathLike | None, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work, a path that `save` could not write or that would harm an input."""
    if path is not None:
        _module_for(path)
        check_output(path, inputs)


def save(timelines: Timeline | Iterable[Timeline], path: PathLike) -> None:
    """Write timelines to one file. A failure leaves an older file as it was.

    Parameters
    ----------
    timelines : Timeline or iterable of Timeline
    path : str or path
        Its suffix picks the format: ``.html``, ``.json``, ``.md``, ``.csv`` or ``.timelinejs.json``.

    Examples
    --------
    >>> tl.save([tl.Timeline(kind="person", subject=name, entries=[]) for name in ("ada", "bo")], "two.json")
    >>> [timeline.subject for timeline in tl.load("two.json")]
    ['ada', 'bo']
    """
    text = import_module(_module_for(path)).render(_listed(timelines))
    with atomic_write(path) as file:
        file.write(text.encode("utf-8", "replace"))


def show(timelines: Timeline | Iterable[Timeline]) -> None:
    """Print timelines on standard output, whatever its encoding, and stop quietly if its reader has left."""
    from timeline.render import terminal

    try:
        terminal.write(_listed(timelines), sys.stdout)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write to standard output: {error.strerror}") from None


def deliver(timelines: Timeline | Iterable[Timeline], path: PathLike | None) -> None:
    """Do what a command's ``-o`` asks: save to `path`, or print when there is none."""
    if path is None:
        show(timelines)
    else:
        save(timelines, path)


def _listed(timelines: Timeline | Iterable[Timeline]) -> list[Timeline]:
    return [timelines] if isinstance(timelines, Timeline) else list(timelines)


def _module_for(path: PathLike) -> str:
    name = Path(path).name.lower()
    for suffix, module in _MODULES.items():
        if name.endswith(suffix):
            return f"{__name__}.{module}"
    raise InputError(f"cannot write {path}: the name must end in .html, .json, .md, .csv or .timelinejs.json")
