"""CSV and TSV, with commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, product

import chardet

from timeline.readers import limits
from timeline.readers.grids import Line, grid_rows
from timeline.readers.rows import NotRecords, Request, Rows
from timeline.readers.streams import Opened, split_lines
from timeline.readers.table import HEADER_ROWS, count_known

# Left to choose among every code page, the detector misreads one short Western file in ten.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
]
_SEPARATORS = "\t,;|"


def read(opened: Opened, request: Request) -> Iterator[Rows]:
    found = chardet.detect(opened.head, include_encodings=_ENCODINGS, max_bytes=len(opened.head))["encoding"]
    encoding = "utf-8" if found in (None, "ascii") else str(found)
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_SIZE))
    # With one line end more, only a file that is cut off, or was typed by hand, has no empty last line.
    lines = chain.from_iterable(split_lines(opened.name, chain(opened.text(encoding), "\n")))
    top = list(islice(lines, HEADER_ROWS))
    length, separator, header = _find_header(opened.name, top, request)
    body = _parse(opened.name, chain(top[length:], lines), length + 1, separator, len(header))
    return grid_rows(opened.name, "TSV" if separator == "\t" else "CSV", header, body, "line", request)


def _find_header(name: str, top: list[str], request: Request) -> tuple[int, str, list[str]]:
    """Return the number of lines down to the header's end, the separator, and the header."""
    candidates = []
    lines = [line[:262144].lstrip("\ufeff") + "\n" for line in top]
    for above, separator in product(range(len(lines)), _SEPARATORS):
        with suppress(csv.Error):
            reader = csv.reader(islice(lines, above, None), delimiter=separator, skipinitialspace=True)
            header = next(reader)
            merit = count_known(header, request), len(header) > 1, -above, len(header)
            candidates.append((merit, above + reader.line_num, separator, header))
    (known, several, *_), length, separator, header = max(candidates, key=lambda candidate: candidate[0])
    if not known and not several:
        raise NotRecords(f"{name}: not a table, JSON, XML or any export that timeline reads")
    return length, separator, header


def _parse(name: str, lines: Iterator[str], first: int, separator: str, width: int) -> Iterator[Line]:
    """A stray quote costs one line at most: the lines that it swallowed are read again."""
    taken: list[str] = []
    again: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while (line := again.pop() if again else next(lines, None)) is not None:
            size = size + len(line) + 1 if taken else len(line)
            if size >= limits.RECORD_SIZE:
                raise limits.too_long(f"{name}, line {first:,}")
            taken.append(line)
            yield line + "\n"

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if len(cells) < width and any(cells) and _is_last(lines, again):
                    yield first, "it is cut off"
                elif len(taken) > 1 and _swallowed_rows(taken, separator, width):
                    raise csv.Error
                else:
                    yield first, cells
                first += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            unclosed = "end of data" in str(error) and separator in ",;"
            yield first, "a quote is never closed" if unclosed else _split_loosely(taken[0], separator, width)
            first += 1
            again.extend(reversed(taken[1:]))
            taken.clear()


def _is_last(lines: Iterator[str], again: list[str]) -> bool:
    again.extend(islice(lines, not again))
    return not again


def _swallowed_rows(lines: list[str], separator: str, width: int) -> bool:
    """Tab-separated files often quote nothing, so one text may open a quote and a later one close it."""
    return separator == "\t" and width > 1 and all(line.count("\t") == width - 1 for line in lines)


def _split_loosely(line: str, separator: str, width: int) -> list[str] | str:
    """Read a line whose quotes are its text's own, follow backslashes, or have spaces after them."""
    cell = re.compile(rf' *"((?:\\"|[^"]|"")*+)" *(?=[{separator}])|([^{separator}]*+)')
    cells: list[str] = []
    at = 0
    while at <= len(line) and (found := cell.match(line + separator, at)) and len(cells) <= width:
        cells.append(found[2] if found[1] is None else re.sub(r'["\\]"', '"', found[1]))
        at = found.end() + 1
    return cells if len(cells) == width else "its quotes do not pair up"
