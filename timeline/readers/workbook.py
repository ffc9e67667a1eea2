"""Excel workbooks: each visible sheet that has a table."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO

from timeline.errors import InputError
from timeline.readers import limits
from timeline.readers.cells import to_string
from timeline.readers.grids import grid_rows
from timeline.readers.rows import NotRecords, Request, Rows, WrongKind
from timeline.readers.streams import BLOCK, Opened, reading
from timeline.readers.table import HEADER_ROWS, count_known

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>')


def read_sheets(opened: Opened, request: Request) -> Iterator[tuple[str, Iterator[Rows]]]:
    """Yield each sheet's name and rows. It is an error only if no sheet has a table of the right kind."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with opened.seekable() as stream, reading(opened.name, "workbook"):
        _check_size(opened.name, stream)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    refusals = []
    for title in titles:
        name = f"{opened.name}, sheet {title!r}" if len(titles) > 1 else opened.name
        with reading(name, "workbook"):
            grid = book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False)
        top = [list(map(to_string, cells)) for cells in grid[:HEADER_ROWS]] or [[]]
        header = max(top, key=lambda cells: (count_known(cells, request), sum(map(bool, cells)) > 1))
        lines = islice(enumerate(grid, 1), top.index(header) + 1, None)
        rows = grid_rows(name, "Excel", header, lines, "row", request)
        try:
            yield name, chain([next(rows)], rows)
        except (NotRecords, WrongKind) as refusal:
            refusals.append((len(grid), refusal))
    if len(refusals) == len(titles):
        no_sheet = 0, NotRecords(f"{opened.name}: no visible sheet")
        raise max(refusals, key=lambda refusal: refusal[0], default=no_sheet)[1]


def _check_size(name: str, stream: IO[bytes]) -> None:
    """The library holds the whole rectangle that a sheet spans, and aborts if memory runs out."""
    with zipfile.ZipFile(stream) as archive:
        parts = [info for info in archive.infolist() if not info.filename.startswith("xl/media/")]
        for info in parts:
            limits.check_packing(name, info.compress_size, info.file_size)
        if sum(info.file_size for info in parts) > limits.WORKBOOK_SIZE:
            limit = limits.WORKBOOK_SIZE // limits.MEGABYTE
            raise InputError(f"{name}: unpacks to over the limit of {limit:,} MB; save it as CSV")
        for info in parts:
            with archive.open(info) as part:
                if _count_cells(part) > limits.SHEET_CELLS:
                    raise InputError(f"{name}: a sheet spans over the limit of {limits.SHEET_CELLS:,} cells")


def _count_cells(part: IO[bytes]) -> int:
    width, height, tail = 0, 0, b""
    for block in iter(partial(part.read, BLOCK), b""):
        if found := _FILLED_CELL.findall(tail + block):
            columns, rows = map(set, zip(*found, strict=True))
            height = max(height, *map(int, rows))
            for letters in columns:
                width = max(width, sum((letter - 64) * 26**at for at, letter in enumerate(letters[::-1])))
        tail = block[-256:]
    return width * height
