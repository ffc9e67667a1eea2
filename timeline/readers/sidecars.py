"""The small files that go with records: people's names, and a story's keywords."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from timeline.errors import InputError
from timeline.handles import clean_handle
from timeline.readers import limits
from timeline.readers.cells import to_string
from timeline.readers.reader import list_sources
from timeline.readers.streams import reading


def _load(path: Path) -> Any:
    with reading(str(path)), path.open("rb") as file:
        data = file.read(limits.RECORD_SIZE + 1)
    if len(data) > limits.RECORD_SIZE:
        raise limits.too_long(str(path))
    try:
        return json.loads(data)
    except RecursionError:
        raise limits.too_deep(str(path)) from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON in UTF-8 ({error})") from None


def read_users(source: str | os.PathLike[str] | Mapping[str, Any]) -> dict[str, str]:
    """Read people's full names by handle.

    Parameters
    ----------
    source : path or mapping
        ``{"handle": {"name": "Full Name"}}`` or ``{"handle": "Full Name"}``, or a JSON file of either.

    Examples
    --------
    >>> from timeline.readers import read_users
    >>> read_users({"@ada": {"name": "Ada Quillon"}})
    {'ada': 'Ada Quillon'}
    """
    is_path = isinstance(source, str | os.PathLike)
    users = _load(Path(source)) if isinstance(source, str | os.PathLike) else source
    if not isinstance(users, Mapping) or not all(
        isinstance(one, str | Mapping | None) for one in users.values()
    ):
        shape = '{"handle": {"name": "Full Name"}}'
        raise InputError(f"{source if is_path else 'users'}: expected {shape}")
    names = {clean_handle(to_string(handle)): _name(about) for handle, about in users.items()}
    return {handle: name for handle, name in names.items() if name}


def _name(about: str | Mapping[str, Any] | None) -> str:
    if isinstance(about, Mapping):
        about = next((value for key, value in about.items() if str(key).strip().lower() == "name"), None)
    return to_string(about).strip()


def read_keywords(source: Any) -> list[str]:
    """Return the keywords of each news-tls topic folder among the sources that `read_articles` takes.

    Examples
    --------
    >>> from timeline.readers import read_keywords
    >>> read_keywords("examples/articles.jsonl")
    []
    """
    keywords: list[str] = []
    for one in list_sources(source):
        if isinstance(one, str | os.PathLike) and os.path.isfile(path := Path(one, "keywords.json")):  # noqa: PTH113
            words = _load(path)
            if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
                raise InputError(f'{path}: expected a list of words, as in ["bridge", "ferry"]')
            keywords += map(to_string, words)
    return list(dict.fromkeys(keywords))
