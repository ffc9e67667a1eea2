"""`timeline render`: a saved timeline in another format, or a part of it."""

import gc
import sys
from pathlib import Path
from typing import Any

import click

from timeline.cli import options
from timeline.cli.group import cli


@cli.command(short_help="Show a saved timeline, or write it in another format.")
@click.argument("file", metavar="TIMELINE.json", type=click.Path(allow_dash=True))
@click.option("--user", "users", multiple=True, metavar="HANDLE", help="Keep this person. May be repeated.")
@click.option("--start", metavar="DAY", help="Keep entries from this day, such as 2022-03-01.")
@click.option("--end", metavar="DAY", help="Keep entries up to and including this day.")
@click.option(
    "--category", "categories", multiple=True, metavar="NAME", help="Keep this category. May be repeated."
)
@click.option("--thread", metavar="NAME", help="Keep the days of the thread with this label or id.")
@click.option("--search", metavar="WORDS", help="Keep entries that hold all these words.")
@click.option(
    "--top", type=click.IntRange(min=1), metavar="N", help="Of the rest, keep each timeline's N best."
)
@options.output
def render(file: str, users: tuple[str, ...], output: Path | None, **filters: Any) -> None:
    """Show a saved timeline, or write it in another format, without fitting again.

    \b
    timeline render story.json -o story.html
    timeline render people.json --user ada --top 10 -o ada.md
    """
    from timeline.render import check_destination, deliver, saved
    from timeline.render.filters import Filter, select

    check_destination(output, [file])
    gc.disable()  # Timelines hold no cycles, and looking for them takes a third of the time to load.
    timelines = saved.parse(sys.stdin.buffer.read(), "standard input") if file == "-" else saved.load(file)
    deliver(select(timelines, users, Filter(**filters)), output)
