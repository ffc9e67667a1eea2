import json
from datetime import datetime, timedelta
from itertools import product

import numpy as np
import pytest

TAGS = ["#" + "".join(letters) + "k" for letters in product("bdfglmnprstvz", "aiou", "bdgmnprtz", "aou")]


def plant(n_events, n_people=6, weeks=120, seed=0):
    """A crowd with habits, background talk, weekly news and `n_events` bursts of `user0`'s own.

    Each id says what its post is: "event3-17", "news40-18". Hashtags get past the tagger.
    """
    random = np.random.default_rng(seed)
    unused = iter(random.permutation(TAGS))
    posts = []

    def vocabulary(size):
        return [next(unused) for _ in range(size)]

    def post(label, person, week, words):
        time = datetime(2020, 1, 6) + timedelta(weeks=int(week), minutes=int(random.integers(7 * 24 * 60)))
        text = " ".join([*random.choice(words, 5), *random.choice(common, 2)])
        posts.append(
            {"id": f"{label}-{len(posts)}", "user": f"user{person}", "time": time.isoformat(), "text": text}
        )

    common = vocabulary(60)
    for person in range(n_people):
        habit = vocabulary(12)
        for week in range(weeks):
            post("habit", person, week, habit)
            post("background", person, week, common)
    for week in range(0, weeks, 8):
        news = vocabulary(7)
        for person, _ in product(range(n_people), range(4)):
            post(f"news{week}", person, week, news)
    for event, week in enumerate(random.choice(weeks, n_events, replace=False)):
        words = vocabulary(7)
        for _ in range(6):
            post(f"event{event}", 0, week, words)
    return posts


@pytest.fixture(scope="session")
def planted():
    return plant


@pytest.fixture(scope="session")
def write_posts():
    def write(path, posts):
        path.write_text("".join(json.dumps(post) + "\n" for post in posts), encoding="utf-8")
        return path

    return write
