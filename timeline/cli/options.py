"""Options that several commands share."""

from pathlib import Path

import click

files = click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(allow_dash=True))
seed = click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="N", help="Random seed."
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Threads to use.  [default: every core]"
)
quiet = click.option("--quiet", is_flag=True, help="Show no progress and no summary.")
preset = click.option(
    "--preset",
    type=click.Choice(["default", "paper"]),
    default="default",
    show_default=True,
    help="Our settings, or the published ones.",
)
output = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="Write to .html, .json, .md, .csv or .timelinejs.json instead of printing.",
)
