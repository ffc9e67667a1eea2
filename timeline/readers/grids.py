"""Rows of cells, from a delimited file or a sheet, with whatever people put around their tables."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from timeline.readers.rows import Reason, Request, Rows, chunks
from timeline.readers.table import Table, table_rows

Line = tuple[int, list[Any] | str]
"""A row's place, then its cells or what is wrong with it."""


def grid_rows(
    name: str, format: str, header: list[str], lines: Iterable[Line], unit: str, request: Request
) -> Iterator[Rows]:
    """Read the lines below a header."""
    width = len(header)
    names = [name.strip("\ufeff \xa0") for name in header]
    # A table with no rows still has its header checked.
    for chunk in chain([[]], chunks(lines)):
        places: list[int] = []
        body: list[list[Any]] = []
        broken: dict[int, Reason] = {}
        for place, cells in chunk:
            if isinstance(cells, str) or len(cells) != width:
                if not isinstance(cells, str) and any(map(_is_filled, cells[width:])):
                    cells = f"it has {len(cells)} cells, and the header {width}"
                if isinstance(cells, str):
                    broken[len(body)], cells = cells, ["?"]
                cells = (cells + [""] * width)[:width]
            # Files that were joined end to end repeat their header.
            if (_is_filled(cells[0]) or any(map(_is_filled, cells))) and cells != header:
                places.append(place)
                body.append(cells)
        fetch = partial(_column, names, body)
        yield table_rows(Table(name, format, names, fetch, places, unit, broken), request)


def _is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else True


def _column(header: list[str], body: list[list[Any]], names: Sequence[str]) -> list[Any]:
    index = header.index(names[0])
    return [cell.strip() if isinstance(cell := cells[index], str) else cell for cells in body]
