"""Gather the texts that the networks learn from.

python training/events/corpus.py WORK [--data ../shared/data]
"""

import argparse
import gzip
import html
import json
import lzma
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from contrasts import contrast_posts

TRAINING = Path(__file__).resolve().parents[1]
LABELLED = ("celebrities", "legislators")
FOLDS = 4
CATEGORIES = "family health career education release award appearance travel move incident".split()  # noqa: SIM905


class Text(NamedTuple):
    text: str
    source: str
    fold: int = -1
    """The fold that must not see this text; -1 for none."""
    label: str = "none"
    """A category, or "none"."""
    weight: float = 1.0
    user: str = ""
    event: int = -1


def read_lines(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n") if "\t" in line]


def tidy(text: str) -> str:
    return " ".join(re.sub(r"https?://\S*", " http ", html.unescape(text)).split())[:300]


def folds_of_people(data: Path) -> dict[str, int]:
    """Deal each corpus's people out, busiest first, so that the folds have like numbers of events."""
    folds = {}
    for name in LABELLED:
        counts = Counter(event["user"] for event in read_lines(data / "people" / name / "events.jsonl"))
        for place, user in enumerate(sorted(counts, key=lambda user: (-counts[user], user))):
            turn, seat = divmod(place, FOLDS)
            folds[user] = FOLDS - 1 - seat if turn % 2 else seat
    return folds


def labelled_posts(data: Path, folds: dict[str, int]) -> Iterator[Text]:
    for name in LABELLED:
        marks = {}
        for number, event in enumerate(read_lines(data / "people" / name / "events.jsonl")):
            for post_id in event["post_ids"]:
                # An event of many posts has many vague ones; its clearest post counts in full.
                weight = 1.0 if post_id == event["post_id"] else len(event["post_ids"]) ** -0.5
                marks[post_id] = event["category"], weight, number
        for post in read_lines(data / "people" / name / "posts.jsonl.gz"):
            label, weight, number = marks.get(post["id"], ("none", 1.0, -1))
            yield Text(tidy(post["text"]), name, folds[post["user"]], label, weight, post["user"], number)


def runs_of_words(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z0-9']+", text.lower())
    return {tuple(words[start : start + 7]) for start in range(len(words) - 6)}


def invented_posts(data: Path, judged: list[str]) -> Iterator[Text]:
    """Leave out those that share seven words in a row with a post on which the ranking is `judged`."""
    echoes = set().union(*map(runs_of_words, judged))
    for path in [data / "people" / "invented-posts.tsv", *sorted((TRAINING / "posts").glob("*.tsv"))]:
        source = "invented public" if path.name.startswith("public") else "invented"
        for label, text, *_ in read_table(path):
            if label in (*CATEGORIES, "none") and not runs_of_words(text) & echoes:
                share = zlib.crc32(text.encode()) % (4 * FOLDS)  # Each fold holds out a sixteenth.
                yield Text(tidy(text), source, share if share < FOLDS else -1, label)


def congress_posts(data: Path, folds: dict[str, int]) -> Iterator[Text]:
    rows = [row for path in sorted((TRAINING / "labels").glob("congress-*.tsv")) for row in read_table(path)]
    labels = {row[0]: row[2] for row in rows if row[2] in (*CATEGORIES, "none")}
    for post in read_lines(data / "people" / "congress" / "posts.jsonl.gz"):
        if post["id"] in labels and post["user"] not in folds:
            yield Text(tidy(post["text"]), "congress", label=labels[post["id"]])


def template_posts() -> list[Text]:
    return [Text(text, "template", label=label) for label, text in contrast_posts(1600, random.Random(0))]


def save_texts(texts: list[Text], path: Path) -> None:
    path.write_bytes(lzma.compress(json.dumps(texts, ensure_ascii=False).encode(errors="replace"), preset=2))


def load_texts(path: Path) -> list[Text]:
    return [Text(*row) for row in json.loads(lzma.decompress(path.read_bytes()))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    args = parser.parse_args()
    folds = folds_of_people(args.data)
    labelled = list(labelled_posts(args.data, folds))
    judged = [text.text for text in labelled if text.event >= 0]
    judged += [post["text"] for post in read_lines(args.data / "people" / "ordinary" / "posts.jsonl.gz")]
    texts = [
        *labelled,
        *invented_posts(args.data, judged),
        *congress_posts(args.data, folds),
        *template_posts(),
    ]
    args.work.mkdir(parents=True, exist_ok=True)
    save_texts(texts, args.work / "texts.json.xz")
    print(Counter((text.source, text.label != "none") for text in texts))


if __name__ == "__main__":
    main()
