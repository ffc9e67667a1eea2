"""`timeline people`: each person's life events."""

from pathlib import Path
from typing import Any

import click

from timeline.cli import options
from timeline.cli.console import reporting
from timeline.cli.group import cli
from timeline.cli.reading import reading


@cli.command(short_help="Find each person's life events in their posts.")
@options.files
@click.option("--user", "users", multiple=True, metavar="HANDLE", help="Only this person. May be repeated.")
@click.option("--as", "owner", metavar="NAME", help="Treat all the input as this one person's.")
@click.option("--users", "names", type=click.Path(), metavar="FILE", help="Display names, as in users.json.")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="Entries for each person.  [default: all that look like events]",
)
@options.output
@click.option("--reposts", is_flag=True, help="Count reposts as evidence. They are never shown.")
@click.option(
    "--method",
    type=click.Choice(["dpm", "multilevel-lda", "person-dp", "public-dp"]),
    default="dpm",
    show_default=True,
    help="The topic model, or one of the paper's baselines.",
)
@options.preset
@click.option(
    "--rank",
    type=click.Choice(["learnt", "model"]),
    help="The learnt scorer, or the topic model alone.  [default: learnt, but for the paper's systems]",
)
@click.option(
    "--sweeps", type=click.IntRange(1, 100_000), metavar="N", help="Gibbs sweeps.  [default: 60; paper: 200]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster. The posts travel to it.")
@reading
@options.seed
@options.jobs
@options.quiet
def people(
    files: tuple[str, ...],
    users: tuple[str, ...],
    owner: str | None,
    top: int | None,
    output: Path | None,
    reading: dict[str, Any],
    seed: int,
    jobs: int | None,
    quiet: bool,
    **parameters: Any,
) -> None:
    """Find each person's life events in their posts: an archive, an export or a table.

    \b
    timeline people archive.zip -o life.html
    timeline people posts.jsonl.gz --user ada --top 20
    """
    from timeline.people.model import PeopleModel
    from timeline.render import check_destination, deliver

    check_destination(output, [*files, *filter(None, [parameters["names"]])])
    model = PeopleModel(random_state=seed, n_jobs=jobs, timezone=reading["timezone"], **parameters)
    with reporting(quiet) as progress:
        timelines = model.fit_timelines(list(files), users, top, progress=progress, user=owner, **reading)
    deliver(timelines, output)
