"""Generated crowds and stories of any size and shape, with made-up words in English frames."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnprstvz", "aeiou")]
WORDS = np.array(["".join(parts) + "t" for parts in product(SYLLABLES, SYLLABLES, SYLLABLES[:10])])
FRAMES = [
    "The {} and the {} are in a {} with my {}, so we will see the {} of the {} at the {} for a {}",
    "I just got a {} for the {} at our {}! It is the {} of a {} and a {}, with the {} on the {}",
    "Thanks to the {} for a {} on the {}. We need a {} in the {} and the {} from the {} to the {}",
]
REPORTS = [
    "President {0} said on Tuesday that the {1} would give the {2} a new {3} and a {4}.",
    "The {1} of {0} closed its {2} yesterday after a {3} was found in the {4}.",
    "Officials in {0} arrested the {1} of the {2}, who had sold a {3} to the {4}.",
    "A {1} from the {2} told {0} that no {3} had reached the {4} since March 16.",
]
REMARKS = [
    "The {1} in {0} should never have had a {2}, because the {3} was already paying for the {4} there.",
    "I worked at the {1} for years, and {0} is right that the {2} matters more than any {3} or {4}.",
]
FIRST_DAY = np.datetime64("2015-01-05T00:00:00")
WEEK = 7 * 86400


def generate_posts(
    n_people: int, posts_each: int, weeks: int = 200, first_person: int = 0, everyone: int | None = None
) -> Iterator[dict[str, Any]]:
    """A post's words are half common, and half those of its week, its author or its author's week."""
    for person in range(first_person, first_person + n_people):
        random = np.random.default_rng(person)
        seconds = np.sort(random.integers(0, weeks * WEEK, posts_each))
        week, kind = seconds // WEEK, random.integers(0, 4, posts_each)
        topic = np.choose(
            kind, [random.integers(0, 50, posts_each), 50 + week, 999 + person, week * 7919 + person]
        )
        topical = (topic[:, None] * 104_729 + random.zipf(1.6, (posts_each, 4)) % 30 * 611) % len(WORDS)
        words = WORDS[np.hstack([topical, random.zipf(1.25, (posts_each, 4)) % len(WORDS)])].tolist()
        mentioned = random.integers(0, 10 * (everyone or n_people), posts_each).tolist()
        for index, time in enumerate((FIRST_DAY + seconds).astype(str).tolist()):
            mention = f" @person{mentioned[index]}" if mentioned[index] < (everyone or n_people) else ""
            text = FRAMES[index % len(FRAMES)].format(*words[index]) + mention
            yield {"id": f"{person}-{index}", "user": f"person{person}", "time": f"{time}Z", "text": text}


def generate_mentions(count: int) -> Iterator[dict[str, Any]]:
    """One week's posts by a tenth as many fans, all about person0."""
    for post in generate_posts(count // 10, 10, weeks=1, first_person=1, everyone=1):
        yield post | {"text": f"@person0 {post['text']}"}


def _sentences(frames: list[str], day: int, count: int, random: np.random.Generator) -> list[str]:
    topical = (day // 3 * 104_729 + random.zipf(1.4, (count, 3)) % 200 * 611) % len(WORDS)
    words = WORDS[
        np.hstack([random.zipf(1.5, (count, 1)) % 300, topical, random.zipf(1.25, (count, 1)) % len(WORDS)])
    ]
    return [
        frames[random.integers(len(frames))].format(name.title(), *rest) for name, *rest in words.tolist()
    ]


def generate_articles(count: int, days: int) -> Iterator[dict[str, Any]]:
    """Articles of 25 sentences, with titles and abstracts, spread evenly over the days."""
    random = np.random.default_rng(0)
    for index in range(count):
        day = index * days // count
        title, *sentences = _sentences(REPORTS, day, 26, random)
        time = str(FIRST_DAY + day * 86400)
        yield {
            "id": f"a{index}",
            "time": time,
            "title": title,
            "text": " ".join(sentences),
            "abstract": sentences[:2],
        }


def generate_comments(n_articles: int, days: int, each: int) -> Iterator[dict[str, Any]]:
    random = np.random.default_rng(1)
    for article in range(n_articles):
        day = article * days // n_articles
        for index, text in enumerate(_sentences(REMARKS, day, each, random)):
            details = {
                "votes": int(random.zipf(2)),
                "pick": index == 0,
                "time": str(FIRST_DAY + day * 86400 + index),
            }
            yield {"id": f"c{article}-{index}", "article_id": f"a{article}", "text": text, **details}


def write_lines(path: Path, rows: Iterator[dict[str, Any]]) -> Path:
    with path.open("wb") as file:
        file.writelines(msgspec.json.encode(row) + b"\n" for row in rows)
    return path
