"""Rows of cells, from a delimited file or a sheet, with whatever people put around their tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from timeline.readers.names import find_columns
from timeline.readers.rows import Reason, Request, Rows, chunks
from timeline.readers.table import Table, table_rows

Line = tuple[int, list[Any] | str]
"""A row's place, then its cells or what is wrong with it."""


def grid_rows(
    name: str, format: str, header: list[str], lines: Iterable[Line], unit: str, request: Request
) -> Iterator[Rows]:
    """Read the lines below a header."""
    names = [name.strip("\ufeff \xa0") for name in header]
    text_is_last = names[-1:] == find_columns(names, request).get("text", [])[:1]
    # A table with no rows still has its header checked.
    for chunk in chain([[]], chunks(lines)):
        lengths = Counter(len(cells) for _, cells in chunk)
        usual = max(lengths, key=lengths.__getitem__, default=0)
        places: list[int] = []
        body: list[list[Any]] = []
        broken: dict[int, Reason] = {}
        for place, cells in chunk:
            if isinstance(cells, list) and len(cells) != len(header):
                cells = _fit(cells, len(header), may_have_shifted=len(cells) > usual and not text_is_last)
            if isinstance(cells, str):
                broken[len(body)], cells = cells, ["?"] * len(header)
            # Files that were joined end to end repeat their header.
            if cells != header and any(map(_is_filled, cells)):
                places.append(place)
                body.append(cells)
        fetch = partial(_column, names, body)
        yield table_rows(Table(name, format, names, fetch, places, unit, broken), request)


def _fit(cells: list[Any], width: int, may_have_shifted: bool) -> list[Any] | str:
    """A cell too many, even an empty one, may come of an unquoted comma in the text."""
    if len(cells) > width and any(map(_is_filled, cells[width - may_have_shifted :])):
        return f"it has {len(cells)} cells, and the header {width}"
    return (cells + [""] * width)[:width]


def _is_filled(cell: Any) -> bool:
    return cell != "" and not (isinstance(cell, str) and cell.isspace())


def _column(header: list[str], body: list[list[Any]], names: Sequence[str]) -> list[Any]:
    column = list(map(itemgetter(header.index(names[0])), body))
    try:
        return list(map(str.strip, column))
    except TypeError:  # A workbook's cells have types.
        return [cell.strip() if isinstance(cell, str) else cell for cell in column]
