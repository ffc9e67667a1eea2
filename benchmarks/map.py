"""Time every feature, through the command and through Python, on generated input of two sizes.

    python benchmarks/map.py [--only WORD]... [--scale 1.0]

The large input is ten times the small. Each figure is a whole process, start-up included.
"""

import argparse
import random
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import readers
import render
from generated import generate_articles, generate_comments, generate_mentions, generate_posts, write_lines
from measure import run_command, run_python

import timeline as tl


class Case(NamedTuple):
    name: str
    size: int
    write: Callable[[Path, int], object]
    command: str
    python: str


def write_crowd(folder: Path, size: int, each: int = 1000) -> None:
    write_lines(folder / "posts", generate_posts(max(size // each, 1), min(each, size)))


def write_mentions(folder: Path, size: int) -> None:
    write_lines(folder / "posts", chain(generate_posts(1, 500), generate_mentions(size)))


def write_story(
    folder: Path, size: int, days: Callable[[int], int] = lambda articles: articles // 20
) -> None:
    """`size` sentences, with a comment for every two."""
    n_articles = max(size // 25, 1)
    n_days = max(days(n_articles), 1)
    articles = list(generate_articles(n_articles, n_days))
    write_lines(folder / "articles", iter(articles))
    write_lines(folder / "comments", generate_comments(n_articles, n_days, 12))
    entries = [{"date": one["time"][:10], "sentences": one["abstract"]} for one in articles[::50]]
    write_lines(folder / "gold", iter([{"entries": entries}]))


def write_saved(folder: Path, size: int, kind: str = "news") -> None:
    texts = [post["text"] for post in generate_posts(1, 500)]
    timeline = render.invent(kind, "subject", size, texts, random.Random(0))
    timeline.save(folder / "saved.json")
    days = [{"date": str(entry.date), "sentences": texts[: entry.rank % 3 + 1]} for entry in timeline.entries]
    events = [{"user": "subject", "post_ids": [entry.excerpts[0].id]} for entry in timeline.entries]
    write_lines(folder / "gold", iter([{"entries": days}] if kind == "news" else events))


def options(settings: dict[str, object]) -> str:
    return " ".join(f"--{name} {value}" for name, value in settings.items())


def people(
    name: str, size: int, write: Callable[[Path, int], None] = write_crowd, **settings: object
) -> Case:
    python = f"tl.save(tl.PeopleModel(**{settings}).fit_timelines('posts'), 'out.json')"
    return Case(f"people: {name}", size, write, f"people posts {options(settings)} -o out.json", python)


def news(name: str, size: int, write: Callable[[Path, int], None] = write_story, **settings: object) -> Case:
    python = f"tl.NewsModel(**{settings}).timeline('articles', comments='comments').save('out.json')"
    return Case(
        f"news: {name}",
        size,
        write,
        f"news articles --comments comments {options(settings)} -o out.json",
        python,
    )


def cases() -> Iterator[Case]:
    yield people("crowd", 100_000)
    yield people("`--rank model`", 100_000, rank="model")
    yield people("`--preset paper`", 20_000, preset="paper")
    for method in ("multilevel-lda", "person-dp", "public-dp"):
        yield people(method, 40_000, method=method)
    yield people("one person", 100_000, partial(write_crowd, each=10**9))
    yield people("5 posts each", 10_000, partial(write_crowd, each=5))
    yield people("5 posts each, `--rank model`", 500_000, partial(write_crowd, each=5), rank="model")
    yield people("mentions in one week", 20_000, write_mentions)

    yield news("story", 100_000)
    yield news("`--dates all`", 100_000, dates="all")
    yield news("`--preset paper`", 100_000, preset="paper")
    for method in ("greedy", "chieu-lee", "yan", "abstract"):
        yield news(method, 100_000, method=method)
    yield news("one day", 50_000, partial(write_story, days=lambda articles: 1))
    yield news("eighteen years", 100_000, partial(write_story, days=lambda articles: 18 * 365))
    fit = "tl.NewsModel().fit('articles', comments='comments'{}).save('out.npz')"
    train = "train articles --comments comments -o out.npz"
    yield Case("train: abstracts, picks", 50_000, write_story, train, fit.format(""))
    yield Case("train: and gold", 50_000, write_story, f"{train} --gold gold", fit.format(", gold='gold'"))

    evaluate, scorers = (
        "evaluate saved.json --gold gold",
        "import timeline.evaluation as e; saved = tl.load('saved.json')",
    )
    yield Case(
        "evaluate: news",
        1000,
        write_saved,
        evaluate,
        f"{scorers}; e.score_news(saved[0], e.read_news_gold('gold')[0])",
    )
    yield Case(
        "evaluate: people",
        2000,
        partial(write_saved, kind="person"),
        evaluate,
        f"{scorers}; e.score_people(saved, e.read_gold_events('gold'))",
    )
    for suffix in (".html", ".json", ".md", ".csv", ".timelinejs.json"):
        python = f"tl.save(tl.load('saved.json'), 'out{suffix}')"
        yield Case(f"render: {suffix}", 2000, write_saved, f"render saved.json -o out{suffix}", python)
    yield Case("render: terminal", 2000, write_saved, "render saved.json", "print(tl.load('saved.json')[0])")

    for name, (kind, write) in readers.formats().items():
        yield Case(
            f"read: {name}",
            30_000,
            lambda folder, size, write=write: write(folder / "file", readers.invent(size)),
            f"convert {kind} file -o out.jsonl",
            f"tl.read_{kind}('file')",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", action="append", default=[], help="cases whose name holds this")
    parser.add_argument("--scale", type=float, default=1.0)
    args = parser.parse_args()
    print(f"timeline {tl.__version__}; `timeline --help`: {min(run_command('--help') for _ in range(5))}\n")
    print("| feature | large size | command, CPU-s | command, MB | Python, CPU-s | Python, MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for case in cases():
        if args.only and not any(word in case.name for word in args.only):
            continue
        size, costs = round(case.size * args.scale), []
        for n in (size // 10, size):
            with tempfile.TemporaryDirectory() as scratch:
                case.write(folder := Path(scratch), n)
                python = run_python("-c", f"import timeline as tl; {case.python}", cwd=folder)
                costs.append((run_command(*case.command.split(), cwd=folder), python))
        cells = [
            f"{small.cpu:.2f} → {large.cpu:.2f} | {small.megabytes:.0f} → {large.megabytes:.0f}"
            for small, large in zip(*costs, strict=True)
        ]
        print(f"| {case.name} | {size:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
