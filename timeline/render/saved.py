"""The JSON file: the one format that keeps everything, and the one that can be loaded."""

import codecs
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from timeline._version import __version__
from timeline.entries import Timeline
from timeline.errors import InputError
from timeline.files import PathLike

FORMAT = 1


@dataclass
class _Header:
    format: int


@dataclass
class _Body:
    timelines: list[Timeline]


def render(timelines: list[Timeline]) -> str:
    first = timelines[0].settings if timelines else {}
    common = {
        name: value
        for name, value in first.items()
        if all(name in other.settings and other.settings[name] == value for other in timelines[1:])
    }
    document = {
        "format": FORMAT,
        "version": __version__,
        "seed": common.get("seed"),
        "settings": common,
        "timelines": [replace(each, volume=dict(sorted(each.volume.items()))) for each in timelines],
    }
    try:
        return msgspec.json.format(msgspec.json.encode(document, enc_hook=_plain)).decode() + "\n"
    except (TypeError, UnicodeError) as error:
        raise InputError(f"cannot write these timelines as JSON: {error}") from None


def _plain(setting: Any) -> Any:
    """A value may be NumPy's, and a setting a path or anything else that a model's constructor took."""
    return setting.tolist() if hasattr(setting, "tolist") else str(setting)


def load(path: PathLike) -> list[Timeline]:
    """Read the timelines of a JSON file that this or an earlier release saved.

    Parameters
    ----------
    path : str or path

    Returns
    -------
    list of Timeline

    Raises
    ------
    InputError
        If the file is missing, damaged, or of a newer format.

    Examples
    --------
    >>> tl.Timeline(kind="news", subject="The flood", entries=[]).save("flood.json")
    >>> [story] = tl.load("flood.json")
    >>> story.subject
    'The flood'
    """
    try:
        content = Path(path).expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return parse(content, str(path))


def parse(content: bytes, name: str) -> list[Timeline]:
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        found = msgspec.json.decode(content, type=_Header).format
        if found < 1:
            raise InputError(f"{name} is damaged: there is no format {found}")
        if found > FORMAT:
            raise InputError(
                f"{name} is of format {found}, newer than this release reads: upgrade to open it"
            )
        timelines = msgspec.json.decode(content, type=_Body).timelines
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{name} is damaged, or not a saved timeline: {error}") from None
    for timeline in timelines:
        timeline.entries.sort(key=lambda entry: entry.date)  # An entry may have been added by hand.
    return timelines
