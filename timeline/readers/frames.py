"""Tables whose columns have types: pandas DataFrames and Parquet files."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from timeline.errors import InputError
from timeline.readers import limits
from timeline.readers.rows import CHUNK, Request, Rows
from timeline.readers.streams import Opened, reading
from timeline.readers.table import Table, table_rows

if TYPE_CHECKING:
    import pandas as pd

FRAME = "the DataFrame"


def read_frame(frame: "pd.DataFrame", request: Request) -> Iterator[Rows]:
    if frame.index.dtype.kind == "M" and frame.index.name is None:
        frame = frame.rename_axis("when")  # The last choice among the usual names for a time.
    if levels := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(levels)
    header = list(map(str, frame.columns.get_level_values(-1)))
    for start in range(0, len(frame) or 1, 8 * CHUNK):
        part = frame.iloc[start : start + 8 * CHUNK]
        fetch, places = partial(_frame_column, header, part), range(start, start + len(part))
        yield table_rows(Table(FRAME, "table", header, fetch, places, "row", {}), request)


def _frame_column(header: list[str], frame: "pd.DataFrame", names: Sequence[str]) -> list[Any]:
    column = frame.iloc[:, header.index(names[0])]
    values = (
        column.dt.floor("us").dt.to_pydatetime() if str(column.dtype).startswith("datetime64") else column
    )
    objects = np.array(values.astype(object), object)
    objects[column.isna().to_numpy()] = None
    return list(objects)


def read_parquet(opened: Opened, request: Request) -> Iterator[Rows]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError(f"{opened.name}: reading Parquet needs pyarrow: pip install pyarrow") from None

    with opened.seekable() as stream, reading(opened.name, "Parquet file"):
        file = ParquetFile(stream, pre_buffer=False, buffer_size=limits.MEGABYTE)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        limits.check_packing(opened.name, stream.seek(0, 2), sum(group.total_byte_size for group in groups))
        start = 1
        for batch in file.iter_batches(CHUNK, use_threads=False):
            places = range(start, start := start + len(batch))
            fetch = partial(_arrow_column, batch)
            yield table_rows(
                Table(opened.name, "Parquet", batch.schema.names, fetch, places, "row", {}), request
            )


def _arrow_column(batch: Any, names: Sequence[str]) -> list[Any]:
    column = batch.column(batch.schema.names.index(names[0]))
    # As objects, nanoseconds would need pandas.
    values: list[Any] = (column.cast("string") if str(column.type).startswith("time") else column).to_pylist()
    return values
