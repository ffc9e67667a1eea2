"""The options that say how to read input, shared by every command that reads records."""

import functools
from collections.abc import Callable
from typing import Any

import click


def _split_columns(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        field, _, name = pair.partition("=")
        if not name:
            raise click.BadParameter(f"write it as FIELD=NAME, such as text=Message, not {pair!r}")
        columns[field.strip().lower()] = name
    return columns


def reading(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, and pass them on as `reading`: keyword arguments for any read function."""

    @click.option(
        "--timezone",
        default="UTC",
        show_default=True,
        metavar="NAME",
        help="The zone of the entries' days, and of times that name none.",
    )
    @click.option(
        "--column",
        "columns",
        multiple=True,
        callback=_split_columns,
        metavar="FIELD=NAME",
        help="Name a table's column, as in text=Message. Repeatable.",
    )
    @click.option(
        "--date-order",
        type=click.Choice(["dmy", "mdy", "ymd"]),
        help="How to read 01/02/2024, where the file does not settle it.",
    )
    @functools.wraps(command)
    def run(*, timezone: str, columns: dict[str, str], date_order: str | None, **others: Any) -> None:
        command(reading={"timezone": timezone, "columns": columns, "date_order": date_order}, **others)

    return run
