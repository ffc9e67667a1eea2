"""Gather the texts that the teacher learns from and labels.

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

TRAINING = Path(__file__).resolve().parents[1]
LABELLED = ("celebrities", "legislators")
FOLDS = 4
CATEGORIES = "family health career education release award appearance travel move incident".split()  # noqa: SIM905
UNLABELLED_CONGRESS = 130_000
REDDIT_COMMENTS = 30_000


class Text(NamedTuple):
    text: str
    source: str
    fold: int = -1
    """The fold that must not see this text; -1 for none."""
    label: str | None = None
    """A category, "none", or None for an unlabelled text."""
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
    """Deal each corpus's people to the folds, busiest first, so that the folds have like numbers of events."""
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


def invented_posts(data: Path) -> Iterator[Text]:
    for path in [data / "people" / "invented-posts.tsv", *sorted((TRAINING / "posts").glob("*.tsv"))]:
        source = "invented public" if path.name.startswith("public") else "invented"
        for label, text, *_ in read_table(path):
            if label in (*CATEGORIES, "none"):
                share = zlib.crc32(text.encode()) % (4 * FOLDS)  # Each fold holds out a sixteenth.
                yield Text(tidy(text), source, share if share < FOLDS else -1, label)


def congress_posts(data: Path, folds: dict[str, int], rng: random.Random) -> Iterator[Text]:
    rows = [row for path in sorted((TRAINING / "labels").glob("congress-*.tsv")) for row in read_table(path)]
    labels = {row[0]: row[2] for row in rows if row[2] in (*CATEGORIES, "none")}
    posts = [p for p in read_lines(data / "people" / "congress" / "posts.jsonl.gz") if p["user"] not in folds]
    for post in posts:
        if post["id"] in labels or rng.random() < UNLABELLED_CONGRESS / len(posts):
            yield Text(tidy(post["text"]), "congress", label=labels.get(post["id"]))


def everyday_posts(data: Path, rng: random.Random) -> Iterator[Text]:
    """Yield real people's chatter, so that the student also meets voices that are not famous."""
    for name in ("btc/train", "wnut17/train", "twpos/oct27-train"):
        with gzip.open(data / "tagging" / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
            for post in file.read().split("\n\n"):
                text = " ".join(line.split("\t")[0] for line in post.split("\n"))
                yield Text(tidy(re.sub(r" (?=[.,!?:]|'\w|n't)|(?<=[@#]) ", "", text)), "everyday")
    comments = read_lines(data / "events" / "ukraine_spring_2022" / "comments.jsonl.gz")
    personal = [
        c["text"] for c in comments if len(c["text"]) < 240 and re.search(r"\b(I|[Mm]y)\b", c["text"])
    ]
    for text in rng.sample(personal, REDDIT_COMMENTS):
        yield Text(tidy(text), "everyday")


def save_texts(texts: list[Text], path: Path) -> None:
    path.write_bytes(lzma.compress(json.dumps(texts, ensure_ascii=False).encode(errors="replace"), preset=2))


def load_texts(*paths: Path) -> list[Text]:
    return [Text(*row) for path in paths for row in json.loads(lzma.decompress(path.read_bytes()))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    args = parser.parse_args()
    rng, folds = random.Random(0), folds_of_people(args.data)
    texts = [
        *labelled_posts(args.data, folds),
        *invented_posts(args.data),
        *congress_posts(args.data, folds, rng),
        *everyday_posts(args.data, rng),
    ]
    args.work.mkdir(parents=True, exist_ok=True)
    save_texts(texts, args.work / "texts.json.xz")
    print(Counter((text.source, text.label and text.label != "none") for text in texts))


if __name__ == "__main__":
    main()
