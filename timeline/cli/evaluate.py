"""`timeline evaluate`."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from timeline.cli.console import reporting
from timeline.cli.group import cli
from timeline.errors import InputError

if TYPE_CHECKING:
    from timeline.entries import Timeline
    from timeline.evaluation.news import Days


@cli.command(short_help="Score saved timelines against gold ones.")
@click.argument("files", nargs=-1, required=True, metavar="TIMELINE.json...", type=click.Path())
@click.option("--gold", required=True, metavar="FILE", help="Gold news timelines, or people's gold events.")
@click.option("--stop-words", "--stopwords", metavar="FILE", help="News: the words that ROUGE leaves out.")
@click.option(
    "--irregular", metavar="FILE", help="News: irregular forms for ROUGE, as lines like 'sank sink'."
)
@click.option(
    "--posts", multiple=True, metavar="FILE", help="People: check that the gold posts are among these."
)
@click.option("--skip-absent", is_flag=True, help="People: leave out those who have no timeline.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
def evaluate(
    files: tuple[str, ...],
    gold: str,
    stop_words: str | None,
    irregular: str | None,
    posts: tuple[str, ...],
    skip_absent: bool,
    as_json: bool,
) -> None:
    """Score saved timelines against gold ones.

    News gets ROUGE, aligned ROUGE and Date-F1. One timeline is scored against each gold timeline in the
    file; several are paired with them in order. People get recall of their events, and post-level scores.
    """
    from timeline.entries import Timeline
    from timeline.evaluation.gold import holds_news_gold, read_news_gold
    from timeline.render.saved import load

    systems = [each for file in files for each in (read_news_gold if holds_news_gold(file) else load)(file)]
    if not systems:
        raise InputError(f"{', '.join(files)}: no timelines")
    people = [each for each in systems if isinstance(each, Timeline) and each.kind == "person"]
    with reporting(quiet=False):
        if len(people) == len(systems):
            if stop_words or irregular:
                raise InputError(
                    "--stop-words and --irregular are for news, and these timelines are people's"
                )
            scores, table = _people(people, gold, posts, skip_absent)
        elif people:
            raise InputError("these timelines are of both people and news: score one kind at a time")
        elif posts or skip_absent:
            raise InputError("--posts and --skip-absent are for people, and these timelines are of news")
        else:
            scores, table = _news(systems, gold, stop_words, irregular)
    click.echo(json.dumps(scores, indent=2) if as_json else "\n".join(table))


def _people(
    timelines: "list[Timeline]", gold: str, posts: tuple[str, ...], skip_absent: bool
) -> tuple[dict[str, Any], list[str]]:
    from timeline.evaluation import read_gold_events, score_people

    events, known = read_gold_events(gold), None
    if posts:
        from timeline.readers import read_posts

        known = read_posts(list(posts), reposts=True)
    scores = score_people(timelines, events, posts=known, skip_absent=skip_absent)
    return scores, [f"{name:16}{value:.4f}" for name, value in scores.items()]


def _news(
    systems: "Sequence[Timeline | Days]", gold: str, stop_words: str | None, irregular: str | None
) -> tuple[dict[str, Any], list[str]]:
    from timeline.evaluation import Stemmer, mean_scores, read_news_gold, score_news

    golds, stemmer = read_news_gold(gold), Stemmer.from_files(stop_words, irregular)
    if len(systems) not in (1, len(golds)):
        raise InputError(
            f"{gold} holds {len(golds)} gold timeline(s), not {len(systems)}: give one, or one each"
        )
    pairs = zip(list(systems) * len(golds), golds, strict=False)
    each = [score_news(system, days, stemmer) for system, days in pairs]
    mean = mean_scores(each)

    several = {f"gold {number}": row for number, row in enumerate(each, 1)} if len(each) > 1 else {}
    table = [f"{'':10}{'precision':>10}{'recall':>8}{'F1':>8}" + "".join(f"{name:>9}" for name in several)]
    for metric, (precision, recall, f1) in mean.items():
        by_gold = "".join(f"{row[metric].f1:9.4f}" for row in several.values())
        table.append(f"{metric:10}{precision:10.4f}{recall:8.4f}{f1:8.4f}{by_gold}")
    plain = [{metric: score._asdict() for metric, score in row.items()} for row in [mean, *each]]
    return {"mean": plain[0], "timelines": plain[1:]}, table
