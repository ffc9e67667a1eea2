"""`timeline convert`."""

import sys
from pathlib import Path
from typing import Any

import click

from timeline.cli import options
from timeline.cli.console import reporting
from timeline.cli.group import cli
from timeline.cli.reading import reading
from timeline.errors import InputError


@cli.command()
@click.argument("kind", type=click.Choice(["posts", "articles", "comments"]))
@options.files
@click.option("--reposts", is_flag=True, help="Keep reposts.")
@click.option("--as", "user", metavar="NAME", help="Make all the posts this person's.")
@click.option("--undated", is_flag=True, help="Keep articles and comments that have no time.")
@reading
@options.quiet
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="Write to .jsonl instead of printing.",
)
def convert(
    kind: str,
    files: tuple[str, ...],
    reposts: bool,
    user: str | None,
    undated: bool,
    reading: dict[str, Any],
    quiet: bool,
    output: Path | None,
) -> None:
    """Show what is read from exports or tables, as plain JSON Lines.

    \b
    timeline convert posts archive.zip -o posts.jsonl
    timeline convert comments export.xml
    """
    from timeline import readers
    from timeline.files import atomic_write, check_output
    from timeline.readers.plain import plain_lines

    if (undated and kind == "posts") or ((reposts or user is not None) and kind != "posts"):
        raise click.UsageError("--reposts and --as are for posts, and --undated for articles and comments")
    if output:
        check_output(output, files)
        if output.suffix.lower() not in (".jsonl", ".ndjson", ".json"):
            raise InputError(f"cannot write {output}: records are written as JSON Lines, so name it .jsonl")
    own = {"reposts": reposts, "user": user} if kind == "posts" else {"require_time": not undated}
    with reporting(quiet):
        records = getattr(readers, f"read_{kind}")(list(files), **reading, **own)
    if not len(records):
        sys.exit(2)  # Only comments can be none, and the reader has said why.
    if output:
        with atomic_write(output) as file:
            file.writelines(plain_lines(records))
    else:
        sys.stdout.buffer.writelines(plain_lines(records))
