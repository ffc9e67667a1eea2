"""One pass over everything that the caller gave."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from timeline.errors import InputError, NoRecords
from timeline.estimator import check_choice
from timeline.handles import clean_handle
from timeline.readers import members
from timeline.readers.building import KINDS, build
from timeline.readers.detection import read_file
from timeline.readers.formats import JSON_FORMATS
from timeline.readers.names import FIELDS, check_columns
from timeline.readers.objects import object_rows
from timeline.readers.rows import NotRecords, Request, Rows, Skip, WrongKind
from timeline.readers.spellings import ORDERS
from timeline.readers.tally import FileTally, Tally
from timeline.readers.times import date_rows
from timeline.readers.unpacking import open_path
from timeline.records import Records, find_zone

log = logging.getLogger(__name__)

_FAMILIES = {export.name: export.family for export in JSON_FORMATS}


class Reader:
    """Reads sources as one kind of record, and keeps the counts."""

    def __init__(self, source: Any, request: Request) -> None:
        request = replace(request, timezone=find_zone(request.timezone).key)
        check_columns(request.columns)
        if request.date_order is not None:
            check_choice("date_order", request.date_order, ORDERS)
        if request.user is not None:
            if not isinstance(request.user, str) or not (user := clean_handle(request.user)):
                raise InputError(f"the name of the posts' author must be some text, not {request.user!r}")
            request = replace(request, user=user.encode(errors="replace").decode())
        self.request, self.tally = request, Tally()
        self.sources = list_sources(source)
        self.replaced: set[str] = set()
        self.refusals: list[tuple[bool, InputError]] = []
        """Files of another kind or of none, and whether each must be excused by another of its export."""

    def parts(self) -> Iterator[Records]:
        """Yield the records, a few thousand at a time."""
        for source in self.sources:
            try:
                yield from self._read_source(source)
            except MemoryError:
                raise InputError(f"{_describe(source)}: there is not enough memory to read it") from None
        self._judge_refusals()

    def drop_replaced(self, records: Records) -> Records:
        """Leave out the tweets that an edit or a notice read so far has withdrawn."""
        if not self.replaced:
            return records
        current = np.array([id not in self.replaced for id in records.id], np.bool_)
        self.tally.skipped[Skip.OUTDATED] += int((~current).sum())
        return records.take(current)

    def count_repeats(self, drop: Callable[[Records], Records], records: Records) -> Records:
        kept = drop(records)
        self.tally.skipped[Skip.REPEAT] += len(records) - len(kept)
        return kept

    def report(self, kept: int) -> None:
        """Log what was read. Finding nothing is an error, but a story may have no comments."""
        kind = self.request.kind
        where = _describe(self.sources[0]) + f" and {len(self.sources) - 1} more" * (len(self.sources) > 1)
        if kept:
            self.tally.report(kind, kept, where)
        elif kind == "comments":
            log.warning("%s", self.tally.nothing(kind, where))
        else:
            raise NoRecords(self.tally.nothing(kind, where))

    def _read_source(self, source: Any) -> Iterator[Records]:
        request = self.request
        if isinstance(source, Records):
            yield adopt(source, request)
        elif isinstance(source, str | os.PathLike):
            yield from self._read_path(source)
        elif isinstance(source, list):
            name = _describe(source)
            yield from self._read_rows(
                name, object_rows(name, [(range(len(source)), source)], request, "item")
            )
        elif "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame):
            from timeline.readers.frames import FRAME, read_frame

            yield from self._read_rows(FRAME, read_frame(source, request))
        else:
            given = type(source).__name__
            raise InputError(f"{request.kind} must be a path, a DataFrame or a list of those, not {given}")

    def _read_path(self, path: str | os.PathLike[str]) -> Iterator[Records]:
        for opened in open_path(path, self.request.kind):
            try:
                for name, rows in read_file(opened, self.request):
                    yield from self._read_rows(name, rows)
            except (NotRecords, WrongKind) as refusal:
                named = opened.file.named and not members.is_companion(opened.name)
                if named and not getattr(refusal, "family", ""):
                    raise
                self.refusals.append((named, refusal))

    def _read_rows(self, name: str, chunks: Iterable[Rows]) -> Iterator[Records]:
        tally = FileTally(name)
        for dated in date_rows(name, filter(len, chunks), self.request):
            records, rows = build(dated, self.request), dated[0]
            tally.count(rows)
            self.replaced.update(id for ids in rows.fields.get("replaces", ()) for id in ids or ())
            if len(records):
                yield records
        tally.add_to(self.tally)

    def _judge_refusals(self) -> None:
        """`timeline people data/*.js` names files without posts, and a folder holds all sorts."""
        families = {_FAMILIES.get(name, "table") for name in self.tally.formats}
        for named, refusal in sorted(self.refusals, key=lambda item: not item[0]):
            if not self.tally.formats or (named and getattr(refusal, "family", "") not in families):
                raise refusal
        if unknown := [refusal for _, refusal in self.refusals if isinstance(refusal, NotRecords)]:
            log.warning(
                "passed over %s%s", unknown[0], f" (and {len(unknown) - 1:,} more)" * (len(unknown) > 1)
            )
        for export in JSON_FORMATS:
            if export.caution and export.name in self.tally.formats:
                log.warning("%s", export.caution)
        for field, name in self.request.columns.items():
            if (
                field in FIELDS[self.request.kind]
                and field not in self.request.found_columns
                and self.tally.files
            ):
                problem = f"the {self.request.kind} have no column {name!r} to take the {field} from"
                if self.request.kind == "posts":
                    raise InputError(problem)
                log.warning("%s", problem)  # One option serves both a story's articles and its comments.


def list_sources(source: Any) -> list[Any]:
    sources = list(source) if isinstance(source, list | tuple) else [source]
    if not sources:
        raise InputError("there is nothing to read: the list is empty")
    if all(isinstance(one, Mapping) for one in sources):
        return [[dict(one) for one in sources]]
    return [
        one for each in sources for one in (list_sources(each) if isinstance(each, list | tuple) else [each])
    ]


def adopt(records: Records, request: Request) -> Records:
    """Check records that were read before."""
    if not isinstance(records, KINDS[request.kind][0]):
        raise InputError(f"expected {request.kind}, not {type(records).__name__.lower()}")
    if request.require_time and not request.keep_all and (undated := np.isnat(records.time)).any():
        log.warning("skipped %s of the %s, which have no time", f"{undated.sum():,}", request.kind)
        records = records.take(~undated)
    if request.user:
        return replace(records, user=np.full(len(records), request.user, object))  # type: ignore[call-arg]
    return records


def _describe(source: Any) -> str:
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    return f"the {type(source).__name__}"
