"""Raw values, as files and tables hold them, to strings, ids, counts and flags."""

import ast
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

_NOTHING = {"", "nan", "NaN", "None", "null", "NULL", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaT", "-"}
_TRUE = {"1", "1.0", "true", "t", "yes", "y", "x", "wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui"}
_NAME_KEYS = ("screen_name", "username", "handle", "acct", "name", "id")
_WHOLE = re.compile(r"""'(\d+)|="(\d+)"|(\d+)[.,]0+""")
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d\.\d+[eE]\d+")
_UNTIDY_ID = re.compile(r"[\s.,'=+]")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.' \xa0\u202f]\d{3})+")
_NEGATIVE = re.compile(r"^\((.+)\)$|^(.+)-$")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def is_nothing(value: Any) -> bool:
    """Whether a value that is not free text stands for a missing one."""
    if isinstance(value, str):
        return value.strip() in _NOTHING
    return not isinstance(value, list | dict) and to_string(value) == ""


def to_string(value: Any) -> str:
    """Return "" for a missing value, and the name within an object such as a post's author."""
    if isinstance(value, dict):
        inner = [value[key] for key in _NAME_KEYS if value.get(key)] or [*value.values()][: len(value) == 1]
        value = inner[0] if inner else None
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if isinstance(value, str):
        return _HALF_CHARACTER.sub("\ufffd", value)
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(value).removesuffix(".0")
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if value is None or isinstance(value, list | dict):
        return ""
    return "" if (text := str(value)) in _NOTHING else text  # pandas has missing values of its own.


def strings(values: Sequence[Any]) -> list[str]:
    with suppress(TypeError, UnicodeError):
        texts = ["" if value is None else value for value in values]
        "".join(texts).encode()  # Fails unless all are sound strings already, as they nearly always are.
        return texts
    return list(map(to_string, values))


def optional_strings(values: Sequence[Any]) -> list[str | None]:
    return [text.strip() or None for text in strings(values)]


def to_id(value: Any) -> str | None:
    """Return None for a missing id, and for one that a spreadsheet or a float has rounded."""
    if isinstance(value, str) and value.isdigit():
        return value
    text = to_string(value).strip()
    if whole := _WHOLE.fullmatch(text):
        return whole[whole.lastindex or 0]
    if text in _NOTHING or _ROUNDED.fullmatch(text) or (isinstance(value, float) and abs(value) > 2**53):
        return None
    return text


def ids(values: Sequence[Any]) -> list[str | None]:
    texts = strings(values)
    if _UNTIDY_ID.search("".join(texts)):
        return list(map(to_id, values))
    return [None if text in _NOTHING else text for text in texts]


def _to_count(value: Any) -> float:
    """Counts are whole, so 1.234 and 1,234 are both over a thousand, and 1,2K is 1,200."""
    if isinstance(value, str) and not value.isdigit():
        value = _NEGATIVE.sub(r"-\1\2", value.strip().upper().replace("\u2212", "-"))
        if _GROUPED.fullmatch(value):
            value = re.sub(r"[^-\d]", "", value)
        value = value.replace(",", ".").replace("K", "E3").replace("M", "E6")
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def counts(values: Sequence[Any]) -> NDArray[np.float64]:
    numbers = np.array([math.nan if value is None else _to_count(value) for value in values], np.float64)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def to_flag(value: Any) -> bool | None:
    if value is None or isinstance(value, bool):
        return value
    return None if is_nothing(value) else to_string(value).strip().lower() in _TRUE


def flags(values: Sequence[Any]) -> NDArray[np.float64]:
    """Return 1, 0, or NaN where the source does not say."""
    return np.array([math.nan if value is None else to_flag(value) for value in values], np.float64)


def to_sentences(value: Any) -> list[str] | None:
    """Accept a list, a list that JSON or pandas has written into a cell, or one sentence a line."""
    if isinstance(value, str) and value.startswith(('["', "['", "[]")) and len(value) < 100_000:
        with suppress(msgspec.DecodeError, ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            value = (
                msgspec.json.decode(value)
                if value.startswith('["') and "', " not in value
                else ast.literal_eval(value)
            )
    parts = list(value) if isinstance(value, list | tuple | np.ndarray) else to_string(value).split("\n")
    return [sentence for sentence in strings(parts) if sentence.strip()] or None
