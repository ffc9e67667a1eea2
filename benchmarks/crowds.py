"""Generated crowds of any size and shape: Zipf words, habits, weekly news, bursts and mentions."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import orjson

SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnprstvz", "aeiou")]
WORDS = np.array(["".join(parts) + "t" for parts in product(SYLLABLES, SYLLABLES, SYLLABLES[:10])])
FRAMES = [
    "The {} and the {} are in a {} with my {}, so we will see the {} of the {} at the {} for a {}",
    "I just got a {} for the {} at our {}! It is the {} of a {} and a {}, with the {} on the {}",
    "Thanks to the {} for a {} on the {}. We need a {} in the {} and the {} from the {} to the {}",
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


def write_lines(path: Path, rows: Iterator[dict[str, Any]]) -> Path:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(row) + b"\n" for row in rows)
    return path
