"""Choosing a file's reader by its content."""

import re
from collections.abc import Iterator

from timeline.readers.formats import XML_FORMATS, x_archive
from timeline.readers.json_values import is_json, read_values
from timeline.readers.objects import object_rows
from timeline.readers.rows import NotRecords, Request, Rows, WrongKind, collect
from timeline.readers.streams import Opened

_BINARY = re.compile(rb"[\1-\x08\x0e-\x19]")
_ROOT = re.compile(
    rb"(?:<\?.*?\?>|<!--.*?-->|<![^>\[]*(?:\[.*?\]\s*)?>|\s)*+<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL
)
_UNREAD = {
    rb".\xa2eroots|.\xa2gversion": "a Bluesky .car file is not read; save the feed as JSON instead",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .xlsx or CSV, unprotected",
    rb"%PDF": "a PDF is not read; give a table, JSON or an export",
    rb"7z\xbc\xaf|Rar!": "7z and RAR archives are not read; unpack it and give the folder",
}


def read_file(opened: Opened, request: Request) -> Iterator[tuple[str, Iterator[Rows]]]:
    """Yield the name and the rows of each table or list of records in a file: one, except in a workbook."""
    if opened.head.startswith(b"PK\3\4"):
        from timeline.readers.workbook import read_sheets

        yield from read_sheets(opened, request)
    else:
        yield opened.name, _read_rows(opened, request)


def _read_rows(opened: Opened, request: Request) -> Iterator[Rows]:
    name, start = opened.name, opened.start
    if opened.head.startswith(b"PAR1"):
        from timeline.readers.frames import read_parquet

        return read_parquet(opened, request)
    for signature, problem in _UNREAD.items():
        if re.match(signature, opened.head):
            raise NotRecords(f"{name}: {problem}")
    if len(opened.head) < 65536 and not opened.head.strip(b"\xef\xbb\xbf\xff\xfe \t\r\n"):
        return iter(())
    if x_archive.is_part(start):
        return x_archive.read(opened, request)
    if root := _ROOT.match(start):
        return _read_xml(opened, root[1].decode(), request)
    if is_json(start):
        return object_rows(name, read_values(opened), request)
    if _BINARY.search(start, 0, 256) and not opened.head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise NotRecords(f"{name}: a binary file in no format that timeline reads")
    from timeline.readers import delimited

    return delimited.read(opened, request)


def _read_xml(opened: Opened, root: str, request: Request) -> Iterator[Rows]:
    before_items = opened.start.partition(b"<item")[0]
    for export in XML_FORMATS:
        if root in export.roots and re.search(export.mark, before_items):
            if request.kind not in export.kinds:
                raise WrongKind(
                    f"{opened.name}: holds {' and '.join(export.kinds)} ({export.name}), not {request.kind}"
                )
            return collect(export.name, export.read(opened, request.kind))
    what = "a web page" if root.lower() == "html" else f"XML of <{root[:30]}>"
    raise NotRecords(f"{opened.name}: {what}, not a feed or a WordPress or Disqus export")
