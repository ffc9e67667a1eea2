"""The labelled people on whom the scorer is fitted and judged, each with networks that never saw them."""

from collections import defaultdict
from pathlib import Path

import pandas as pd
from corpus import FOLDS, LABELLED, folds_of_people
from feeds import feed_posts, is_held_out
from held_out import HeldOutReader

import timeline as tl
from timeline.evaluation import GoldEvent, read_gold_events
from timeline.people.ranking.networks import Reader, ShippedReader

INVENTED = "invented feeds"


class Judged:
    """Celebrities, legislators and the held-out invented feeds."""

    def __init__(self, data: Path) -> None:
        self.posts = {name: tl.read_posts(data / "people" / name / "posts.jsonl.gz") for name in LABELLED}
        self.gold = {name: read_gold_events(data / "people" / name / "events.jsonl") for name in LABELLED}
        self.fold = folds_of_people(data)
        readers = [HeldOutReader(fold) for fold in range(FOLDS)]
        self.reader: dict[str, Reader] = {user: readers[fold] for user, fold in self.fold.items()}
        self._add_invented()
        events = (event for gold in self.gold.values() for event in gold)
        self.event_of = {post: number for number, event in enumerate(events) for post in event.post_ids}

    def _add_invented(self) -> None:
        posts, by_event = [post for post in feed_posts() if is_held_out(post.user)], defaultdict(list)
        for post in posts:
            if post.event:
                by_event[post.event].append(post)
        self.posts[INVENTED] = tl.read_posts(pd.DataFrame(posts).drop(columns="mark"))
        self.gold[INVENTED] = [
            GoldEvent(told[0].user, frozenset(post.id for post in told), told[0].category)
            for told in by_event.values()
        ]
        for place, user in enumerate(sorted({post.user for post in posts})):
            self.fold[user], self.reader[user] = place % FOLDS, ShippedReader()
