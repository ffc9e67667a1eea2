"""`timeline train`: fit the news model to a newsroom's own data."""

from pathlib import Path
from typing import Any

import click

from timeline.cli import options
from timeline.cli.console import reporting, say
from timeline.cli.group import cli
from timeline.cli.news import comments_option, keywords_option
from timeline.cli.reading import reading


@cli.command(short_help="Fit the news model to your own abstracts, picks and timelines.")
@options.files
@comments_option
@click.option(
    "--gold",
    multiple=True,
    type=click.Path(),
    metavar="FILE",
    help="Gold timelines: one file for all the articles, or one for each FILE, in their order.",
)
@keywords_option
@reading
@options.seed
@options.jobs
@options.quiet
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="MODEL.npz",
    help="Where to write.",
)
def train(
    files: tuple[str, ...],
    comments: tuple[str, ...],
    gold: tuple[str, ...],
    keywords: str | None,
    reading: dict[str, Any],
    seed: int,
    jobs: int | None,
    quiet: bool,
    output: Path,
) -> None:
    """Fit the news model to articles' abstracts, comments' picks and gold timelines, whichever you have.

    A folder that holds a timelines.jsonl is one story, with its gold.

    \b
    timeline train articles.jsonl --comments comments.jsonl -o model.npz
    timeline train articles.jsonl --gold timelines.jsonl -o model.npz
    timeline news story.jsonl --model model.npz
    """
    from timeline.errors import InputError
    from timeline.files import check_output
    from timeline.news.model import NewsModel

    if output.suffix.lower() != ".npz":
        raise InputError(f"cannot write {output}: a model's name must end in .npz")
    check_output(output, [*files, *comments, *gold])
    model = NewsModel(keywords=keywords, random_state=seed, n_jobs=jobs)
    with reporting(quiet) as progress:
        model.fit(list(files), list(comments) or None, list(gold) or None, progress=progress, **reading)
    model.save(output)
    if not quiet:
        say(f"wrote {output}")
