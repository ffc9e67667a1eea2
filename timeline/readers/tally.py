"""Counting what was read and what was skipped, and saying so."""

import logging
from collections import Counter
from dataclasses import dataclass, field

from timeline.errors import InputError
from timeline.readers.rows import Rows, Skip

log = logging.getLogger(__name__)

# A file is given up early when this many records are broken, and hardly any are not.
_HOPELESS = 50_000


def counted(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


@dataclass
class Tally:
    """The counts of one call of a read function."""

    skipped: Counter[Skip] = field(default_factory=Counter)
    broken: int = 0
    files: int = 0
    formats: set[str] = field(default_factory=set)

    def _skips(self) -> str:
        counts = [f"{self.skipped[reason]:,} {reason.value}" for reason in Skip if self.skipped[reason]]
        counts += [f"{self.broken:,} as unreadable"] * bool(self.broken)
        return f"; skipped {', '.join(counts)}" if counts else ""

    def report(self, kind: str, kept: int, where: str) -> None:
        if self.files:
            formats = ", ".join(sorted(self.formats)) + f"; {self.files:,} files" * (self.files > 1)
            log.info("read %s from %s (%s)%s", counted(kept, kind), where, formats, self._skips())

    def nothing(self, kind: str, where: str) -> str:
        return f"{where}: no {kind} to read{self._skips()}"


@dataclass
class FileTally:
    """The counts of one file, which join the others only if it proves readable."""

    name: str
    total: int = 0
    broken: int = 0
    first_broken: str = ""
    skipped: Counter[Skip] = field(default_factory=Counter)
    formats: set[str] = field(default_factory=set)

    def count(self, rows: Rows) -> None:
        self.total += len(rows)
        if len(rows.skipped) < len(rows):
            self.formats.add(rows.format)
        for row, reason in sorted(rows.skipped.items()):
            if isinstance(reason, Skip):
                self.skipped[reason] += 1
            else:
                self.broken += 1
                self.first_broken = self.first_broken or f"{rows.place(row)}: {reason}"
        if self.broken > _HOPELESS and self.broken > 0.99 * self.total:
            raise self._unreadable()

    def _unreadable(self) -> InputError:
        share = f" ({self.broken:,} of {self.total:,} records are unreadable)" * (self.total > 1)
        return InputError(f"{self.name}, {self.first_broken}{share}")

    def add_to(self, tally: Tally) -> None:
        if 2 * self.broken > self.total:
            raise self._unreadable()
        if self.broken:
            records = counted(self.broken, "unreadable records")
            log.warning("%s: skipped %s, the first at %s", self.name, records, self.first_broken)
        tally.skipped += self.skipped
        tally.broken += self.broken
        tally.files += 1
        tally.formats |= self.formats
