"""Time a sweep beside tomotopy's HDP and LDA, on one core each and on the same words.

    python benchmarks/sampler.py [POSTS] [--sweeps N]

Each side runs the first sweeps from its own start, which is not timed.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import tomotopy

import timeline as tl
from timeline.people.feeds import gather_feeds
from timeline.people.settings import Settings
from timeline.people.shards import weeks_of
from timeline.people.topics import Bags, linking_words, start_sampler
from timeline.text.terms import content_words
from timeline.text.tokens import tokenize

DATA = Path("../shared/data")
TOPICS = 1000


def read_bags(path: Path) -> Bags:
    """Each post once, as the model sees it."""
    feeds = gather_feeds(tl.read_posts(path))
    rows = feeds.row[feeds.authored]
    terms = content_words(tokenize(feeds.posts.text[rows]))
    week = weeks_of(feeds.posts.days())[rows]
    bags = linking_words(
        Bags(offsets=terms.offsets, word=terms.term, person=feeds.person[feeds.authored], week=week)
    )
    return bags.take(np.flatnonzero(np.diff(bags.offsets)))


def peer_sweep(model: "tomotopy.LDAModel", bags: Bags) -> Callable[[], None]:
    for words in np.split(bags.word, bags.offsets[1:-1]):
        model.add_doc([str(word) for word in words.tolist()])
    model.train(0, workers=1)
    return lambda: model.train(1, workers=1)


def cpu_seconds(sweep: Callable[[], None], n_sweeps: int) -> float:
    start = time.process_time()
    for _ in range(n_sweeps):
        sweep()
    return (time.process_time() - start) / n_sweeps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", nargs="?", type=Path, default=DATA / "people/legislators/posts.jsonl.gz")
    parser.add_argument("--sweeps", type=int, default=60)
    args = parser.parse_args()
    bags = read_bags(args.posts)
    n_posts = len(bags.person)
    print(f"{n_posts:,} posts of {len(bags.word) / n_posts:.1f} words")
    sampler = start_sampler(bags, Settings(), np.random.SeedSequence(0))
    ours = cpu_seconds(sampler.sweep, args.sweeps)
    print(f"timeline: {ours * 1000:.1f} ms a sweep, ending with {len(set(sampler.topics)):,} topics")
    peers = {"LDA": tomotopy.LDAModel(k=TOPICS, seed=0), "HDP": tomotopy.HDPModel(initial_k=TOPICS, seed=0)}
    for name, model in peers.items():
        theirs = cpu_seconds(peer_sweep(model, bags), args.sweeps)
        peer = f"tomotopy {tomotopy.__version__} ({tomotopy.isa}) {name}"
        print(f"{peer}: {theirs * 1000:.1f} ms a sweep, {theirs / ours:.1f}x ours")


if __name__ == "__main__":
    main()
