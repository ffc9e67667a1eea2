"""`timeline news`: the timeline of a story, from its articles and their readers' comments."""

from pathlib import Path
from typing import Any

import click

from timeline.cli import options
from timeline.cli.console import reporting, say
from timeline.cli.group import cli
from timeline.cli.reading import reading

comments_option = click.option(
    "--comments",
    multiple=True,
    type=click.Path(allow_dash=True),
    metavar="FILE",
    help="Readers' comments. Repeatable.",
)
keywords_option = click.option(
    "--keywords", metavar='"A,B"', help="What the story is about. Articles that hold none are left out."
)
model_option = click.option(
    "--model", type=click.Path(), metavar="FILE", help="Weights from `timeline train`."
)


def _count_or_all(context: click.Context, option: click.Parameter, value: str | None) -> int | str | None:
    if value is None or value.lower() == "all":
        return value and "all"
    if not value.isdecimal() or len(value) > 9 or int(value) < 1:
        raise click.BadParameter(f"give a number of at least 1, or all, not {value!r}")
    return int(value)


@cli.command(short_help="Make the timeline of a news story, with readers' comments.")
@options.files
@comments_option
@click.option(
    "--dates",
    callback=_count_or_all,
    metavar="N|all",
    help="How many days.  [default: by the story, up to 30]",
)
@click.option(
    "--sentences", type=click.IntRange(min=1), metavar="K", help="Most sentences a day.  [default: 2]"
)
@click.option("--words", type=click.IntRange(min=1), metavar="W", help="Most words of sentences a day.")
@click.option(
    "--max-comments", type=click.IntRange(min=0), metavar="N", help="Most comments a day.  [default: 2]"
)
@click.option("--start", metavar="DAY", help="The first day that an entry may have, such as 2022-03-01.")
@click.option("--end", metavar="DAY", help="The last day that an entry may have.")
@keywords_option
@click.option("--title", metavar="TEXT", help="The timeline's title.  [default: the names that it is about]")
@model_option
@click.option(
    "--method",
    type=click.Choice(["social", "greedy", "chieu-lee", "yan", "abstract"]),
    default="social",
    show_default=True,
    help="The full model, its greedy start, or a baseline.",
)
@options.preset
@reading
@options.seed
@options.jobs
@options.quiet
@options.output
def news(
    files: tuple[str, ...],
    comments: tuple[str, ...],
    keywords: str | None,
    reading: dict[str, Any],
    seed: int,
    jobs: int | None,
    quiet: bool,
    output: Path | None,
    **settings: Any,
) -> None:
    """Make the timeline of a news story: each key day's sentences, and the comments that answer them.

    \b
    timeline news articles.jsonl --comments comments.jsonl -o story.html
    timeline news feed.xml --keywords "harrow dam" --dates 10 --sentences 1
    """
    from timeline.news.model import NewsModel
    from timeline.readers import read_articles, read_comments, read_keywords
    from timeline.render import check_destination, deliver

    check_destination(output, [*files, *comments, *filter(None, [settings["model"]])])
    model = NewsModel(
        keywords=keywords or read_keywords(list(files)), random_state=seed, n_jobs=jobs, **settings
    )
    model.check()
    with reporting(quiet) as progress:
        articles = read_articles(list(files), **reading)
        discussion = read_comments(list(comments), **reading) if comments else None
        story = model.timeline(articles, discussion, progress=progress)
    deliver(story, output)
    if output and not quiet:
        shown = sum(len(entry.comments) for entry in story.entries)
        say(f"wrote {output} (days: {len(story.entries)}, comments: {shown}, threads: {len(story.threads)})")
