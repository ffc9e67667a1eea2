"""How much input is too much. Each limit is far above what real exports reach."""

from timeline.errors import InputError

MEGABYTE = 1 << 20
RECORD_SIZE = 32 * MEGABYTE
"""One line, cell, JSON value or XML item. A full page of the X API is a few megabytes."""
HELD_SIZE = 256 * MEGABYTE
"""A zip, workbook or Parquet file that has to be held in memory: one piped in, or packed in another."""
WORKBOOK_SIZE = 1024 * MEGABYTE
SHEET_CELLS = 50_000_000
PACKING_RATIO = 500
"""Real text packs to between a third and a fiftieth of its size."""
PACKING_DEPTH = 4


class TooLong(InputError):
    """One record is over `RECORD_SIZE`."""


def too_long(where: str) -> TooLong:
    return TooLong(f"{where}: one record is over the limit of {RECORD_SIZE // MEGABYTE} MB")


def check_packing(name: str, packed: int, unpacked: int) -> None:
    if unpacked > MEGABYTE + PACKING_RATIO * packed:
        raise InputError(f"{name}: unpacks to over {PACKING_RATIO} times its size, which is the limit")


def too_deep(where: str) -> InputError:
    return InputError(f"{where}: JSON is nested past the limit of about 1,000 levels")
