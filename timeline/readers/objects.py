"""JSON values to rows: each object is one of an export's records, a page of them, or a row of a table."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from timeline.readers.formats import JSON_FORMATS
from timeline.readers.formats.kinds import JsonFormat
from timeline.readers.json_values import LISTS, Invalid, Values
from timeline.readers.names import find_columns
from timeline.readers.rows import NotRecords, Reason, Request, Row, Rows, Skip
from timeline.readers.table import Table, check_header, table_rows

_WRAPPERS = (*LISTS, "data", "results", "rows", "entries")
_Found = tuple[JsonFormat | None, int, Row | Reason]
"""An export with its record, or None with a table's row."""


def object_rows(name: str, blocks: Iterable[Values], request: Request, unit: str = "line") -> Iterator[Rows]:
    reader = _Reader(name, request, unit)
    for places, values in blocks:
        yield from reader.read(places, values)
    reader.check()


class _Reader:
    def __init__(self, name: str, request: Request, unit: str) -> None:
        self.name, self.request, self.unit = name, request, unit
        self.has_records = self.has_others = False
        self.other_export: JsonFormat | None = None
        self.header: dict[str, None] = {}

    def check(self) -> None:
        """Objects need not share their keys, so only the end of the file shows that a column is missing."""
        if self.has_records:
            return
        if self.other_export:
            self.other_export.check_kind(self.name, self.request.kind)
        if self.header:
            check_header(self.name, list(self.header), self.request)
        if self.has_others:
            raise NotRecords(f"{self.name}: this JSON holds no objects, so no {self.request.kind}")

    def read(self, places: Sequence[int], values: Sequence[Any]) -> Iterator[Rows]:
        if set(map(type, values)) == {dict} and not _is_all_nested(values[0]):
            keys = set().union(*values)
            if keys.isdisjoint(_WRAPPERS) and not any(keys.issuperset(each.keys) for each in JSON_FORMATS):
                yield self._table(places, values)
                return
        found = (
            item for place, value in zip(places, values, strict=True) for item in self._open(place, value)
        )
        for _, run in groupby(found, key=lambda item: item[0] and item[0].name):
            (export, *_), run_places, items = zip(*run, strict=True)
            yield self._export(export, run_places, items) if export else self._table(run_places, items)

    def _open(self, place: int, value: Any) -> Iterator[_Found]:
        waiting = [value]
        while waiting:
            value = waiting.pop()
            if not isinstance(value, dict):
                self.has_others |= not isinstance(value, Invalid)
                yield None, place, value.cause if isinstance(value, Invalid) else "not a JSON object"
                continue
            for export in JSON_FORMATS:
                if export.keys[0] in value and (found := export.recognise(value)) is not None:
                    break
            else:
                found = self._unwrap(value)
                if found is None:
                    yield None, place, value
                    continue
            if isinstance(found, list):
                waiting += reversed(found)
            else:
                yield export, place, found

    def _unwrap(self, value: dict[str, Any]) -> list[Any] | None:
        """Return the records within {"posts": [...]}, or within what pandas' `to_json` writes."""
        has_text = "text" in find_columns(value, self.request)
        lists = [key for key in (self.request.kind, *_WRAPPERS) if isinstance(value.get(key), list)]
        if _is_all_nested(value) and (has_text or not lists):
            return _transpose(value) if has_text else list(value.values())
        # An article may carry its comments, and a post its replies.
        if not lists or (has_text and lists[0] != self.request.kind):
            return None
        items: list[Any] = value[lists[0]]
        if isinstance(header := value.get("columns"), list) and all(isinstance(row, list) for row in items):
            return [dict(zip(map(str, header), row, strict=False)) for row in items]
        return items

    def _export(self, export: JsonFormat, places: Sequence[int], items: Sequence[Row | Reason]) -> Rows:
        if export.kind != self.request.kind:
            self.other_export, items = export, [Skip.OTHER] * len(items)
        self.has_records |= any(isinstance(item, dict) for item in items)
        return Rows.of(export.name, places, items, self.unit)

    def _table(self, places: Sequence[int], items: Sequence[Row | Reason]) -> Rows:
        broken = {row: item for row, item in enumerate(items) if not isinstance(item, dict)}
        objects = [item if isinstance(item, dict) else {} for item in items]
        header = sorted(key for key in set().union(*objects) if isinstance(key, str))
        if not self.has_records and header:
            self.header |= dict.fromkeys(header[:1000])
            try:
                check_header(self.name, header, self.request)
                self.has_records = True
            except NotRecords:
                pass
        table = Table(self.name, "JSON", header, partial(_column, objects), places, self.unit, broken)
        return table_rows(table, self.request, complete=False)


def _is_all_nested(value: dict[str, Any]) -> bool:
    """Whether an object holds whole columns, or records by their ids."""
    return len(value) > 1 and set(map(type, value.values())) in ({dict}, {list})


def _transpose(columns: dict[str, Any]) -> list[Row]:
    rows: dict[Any, Row] = {}
    for name, column in columns.items():
        for key, cell in column.items() if isinstance(column, dict) else enumerate(column):
            rows.setdefault(key, {})[name] = cell
    return list(rows.values())


def _column(objects: list[Row], names: Sequence[str]) -> list[Any]:
    if len(names) == 1:
        return [one.get(names[0]) for one in objects]
    best = names[0]
    return [
        one[best] if best in one else next((one[name] for name in names if name in one), None)
        for one in objects
    ]
