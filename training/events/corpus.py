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
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from contrasts import contrast_posts
from feeds import feed_posts, is_famous, is_held_out

TRAINING = Path(__file__).resolve().parents[1]
LABELLED = ("celebrities", "legislators")
FOLDS = 4
CATEGORIES = "family health career education release award appearance travel move incident".split()  # noqa: SIM905
CHANCE_AT_GRADE = (0, 0.01, 0.04, 0.15, 0.3, 0.45, 0.62, 0.75, 0.87, 0.97)
FEED_MARKS = {"-": (0, 0), "~": (0, 2), "told": (0.75, 6), "told best": (1, 8)}
"""The chance and the grade of each kind of post in an invented feed."""
NEVER_SEEN = FOLDS
"""The fold of the texts that no network learns from."""


class Text(NamedTuple):
    text: str
    source: str
    fold: int = -1
    """The fold that must not see this text; -1 for none."""
    label: str = "none"
    """A category, or "none"."""
    chance: float = 0.0
    """That it tells of an event."""
    grade: float = 0.0
    """From 0, for nothing like an event, to 9. It tells near misses from chatter, which `chance` does not."""
    user: str = ""
    event: str = ""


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


def read_grades(name: str) -> dict[str, tuple[int, str]]:
    rows = read_table(TRAINING / "labels" / f"grades-{name}.tsv")[1:]
    return {post: (int(grade), kind[0] if kind else "none") for post, grade, *kind in rows}


def labelled_posts(data: Path, folds: dict[str, int]) -> Iterator[Text]:
    """An event's posts include many that only context explains, so the grades count for more."""
    for name in LABELLED:
        grades, marks = read_grades(name), {}
        for number, event in enumerate(read_lines(data / "people" / name / "events.jsonl")):
            for post_id in event["post_ids"]:
                clarity = 1.0 if post_id == event["post_id"] else len(event["post_ids"]) ** -0.25
                marks[post_id] = event["category"], clarity, f"{name} {number}"
        for post in read_lines(data / "people" / name / "posts.jsonl.gz"):
            grade, label = grades.get(post["id"], (0, "none"))
            label, clarity, event = marks.get(post["id"], (label, 0.0, ""))
            chance, user = 0.55 * CHANCE_AT_GRADE[grade] + 0.45 * clarity, post["user"]
            yield Text(tidy(post["text"]), name, folds[user], label, chance, grade, user, event)


def runs_of_words(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z0-9']+", text.lower())
    return {tuple(words[start : start + 7]) for start in range(len(words) - 6)}


def single_post(text: str, source: str, label: str) -> Text:
    chance, grade = (0, 1.5) if label == "none" else (0.95, 7.5)
    return Text(tidy(text), source, label=label, chance=chance, grade=grade)


def invented_posts(data: Path) -> Iterator[Text]:
    for path in [data / "people" / "invented-posts.tsv", *sorted((TRAINING / "posts").glob("*.tsv"))]:
        if path.name.startswith("onlooker"):
            continue
        source = "invented public" if path.name.startswith("public") else "invented"
        head, *rows = read_table(path)
        for label, text, *rest in rows:
            post = single_post(text, source, label)
            if head[-1] == "grade":
                post = post._replace(chance=CHANCE_AT_GRADE[int(rest[0])], grade=int(rest[0]))
            yield post
    for post in feed_posts():
        kind = post.mark if not post.event else "told best" if post.mark.endswith("*") else "told"
        source = "invented public" if is_famous(post.user) else "feed"
        fold = NEVER_SEEN if is_held_out(post.user) else -1
        yield Text(tidy(post.text), source, fold, post.category, *FEED_MARKS[kind], post.user, post.event)


def congress_posts(data: Path, folds: dict[str, int]) -> Iterator[Text]:
    """Some have a label, some a grade, and some both."""
    rows = [row for path in sorted((TRAINING / "labels").glob("congress-*.tsv")) for row in read_table(path)]
    labels = {row[0]: row[2] for row in rows if row[2] in (*CATEGORIES, "none")}
    grades = read_grades("congress")
    for post in read_lines(data / "people" / "congress" / "posts.jsonl.gz"):
        label, chances = labels.get(post["id"]), []
        if label:
            chances.append(0.0 if label == "none" else 0.8)
        grade, kind = grades.get(post["id"], (1.5 if label == "none" else 6.5, "none"))
        if post["id"] in grades:
            chances.append(CHANCE_AT_GRADE[grade])
        if chances and post["user"] not in folds:
            yield Text(tidy(post["text"]), "congress", -1, label or kind, sum(chances) / len(chances), grade)


def unlabelled_posts(data: Path) -> Iterator[Text]:
    """Real tweets by all sorts of people, which only the teacher judges."""
    for name in ("btc", "wnut17"):
        for path in sorted((data / "tagging" / name).glob("train*.gz")):
            for post in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
                words = " ".join(line.split("\t")[0] for line in post.split("\n"))
                yield Text(tidy(re.sub(r"^RT @ ?\w+ :|(?<=[@#]) ", "", words)), "unlabelled")


def onlooker_posts() -> Iterator[Text]:
    """Fans, voters, wedding guests and people who remember. Each kind's fourth file is kept for measuring."""
    for path in sorted((TRAINING / "posts").glob("onlooker-*.tsv")):
        for label, text in read_table(path)[1:]:
            yield single_post(text, "onlooker", label)._replace(fold=NEVER_SEEN if "04" in path.name else -1)


def template_posts() -> list[Text]:
    return [single_post(text, "template", label) for label, text in contrast_posts(1600, random.Random(0))]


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
    judged = [text.text for text in labelled if text.event]
    judged += [post["text"] for post in read_lines(args.data / "people" / "ordinary" / "posts.jsonl.gz")]
    echoes = set().union(*map(runs_of_words, judged))
    invented = list(invented_posts(args.data))
    fresh = [text for text in invented if not runs_of_words(text.text) & echoes]
    print(f"Left out {len(invented) - len(fresh)} invented posts that share seven words with a judged one.")
    texts = [
        *labelled,
        *fresh,
        *congress_posts(args.data, folds),
        *unlabelled_posts(args.data),
        *template_posts(),
        *(text for text in onlooker_posts() if not runs_of_words(text.text) & echoes),
    ]
    args.work.mkdir(parents=True, exist_ok=True)
    save_texts(texts, args.work / "texts.json.xz")
    print(Counter((text.source, text.chance > 0.5) for text in texts))


if __name__ == "__main__":
    main()
