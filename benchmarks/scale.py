"""Whole runs of `timeline people` on real and generated crowds.

python benchmarks/scale.py archive     one person's 1,400 posts, and 20,000 posts to a page
python benchmarks/scale.py congress    424,000 posts on one core and on two, and a tenth of the people
python benchmarks/scale.py peer        tomotopy's 60 HDP sweeps on the same posts (slow)
python benchmarks/scale.py sharding    recall@n of the labelled legislators, in shards and fitted whole
python benchmarks/scale.py cluster     four million generated posts on two worker processes
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
from generated import generate_posts, write_lines
from measure import run_command

import timeline as tl
from timeline.evaluation import score_people
from timeline.people.narration import narrate
from timeline.people.settings import Settings


def write_posts(path: Path, posts: tl.Posts) -> Path:
    rows = zip(posts.id, posts.user, posts.time.astype(str).tolist(), posts.text, strict=True)
    return write_lines(path, (dict(zip(("id", "user", "time", "text"), row, strict=True)) for row in rows))


def archive(args: argparse.Namespace, folder: Path) -> None:
    posts = tl.read_posts(args.data / "people/congress/posts.jsonl.gz")
    by_person = posts.take(np.argsort(posts.user, kind="stable"))
    for size, output in (1400, "out.json"), (20_000, "out.html"):
        path = write_posts(folder / "posts.jsonl", by_person.take(slice(size)))
        print(
            f"{size:,} posts to {output}:",
            min(run_command("people", path, "--as", "one", "-o", folder / output) for _ in range(3)),
        )


def congress(args: argparse.Namespace, folder: Path) -> None:
    whole = args.data / "people/congress/posts.jsonl.gz"
    posts = tl.read_posts(whole)
    tenth = posts.take(np.isin(posts.user, sorted(set(posts.user))[::10]))
    runs = [
        (write_posts(folder / "tenth.jsonl", tenth), len(tenth), 1),
        (whole, len(posts), 1),
        (whole, len(posts), 2),
    ]
    for path, size, jobs in runs:
        cost = run_command("people", path, "--jobs", jobs, "-o", folder / f"{jobs}.json")
        print(f"{size:,} posts, --jobs {jobs}: {cost}; {cost.cpu / size * 1e6:.0f} CPU-µs a post", flush=True)
    print("the same file:", (folder / "1.json").read_bytes() == (folder / "2.json").read_bytes())


def peer(args: argparse.Namespace, folder: Path) -> None:
    import tomotopy
    from sampler import TOPICS, cpu_seconds, peer_sweep, read_bags

    path = args.data / "people/congress/posts.jsonl.gz"
    ours = run_command("people", path, "--jobs", 1, "-o", folder / "out.json")
    print(f"timeline, from file to timelines: {ours}", flush=True)
    theirs = 60 * cpu_seconds(peer_sweep(tomotopy.HDPModel(initial_k=TOPICS, seed=0), read_bags(path)), 60)
    print(f"tomotopy, 60 HDP sweeps: {theirs:.0f} CPU-s, {theirs / ours.cpu:.1f}x ours")


def sharding(args: argparse.Namespace, folder: Path) -> None:
    """The learnt ranking is cross-validated, since the package's weights have seen these people."""
    from people_quality import learnt_timeline  # Puts training/events on the path.

    # isort: split
    from judged import Judged
    from stack import all_lives, held_out_weights, make_examples, only_rows

    posts, judged = tl.read_posts(args.data / "people/congress/posts.jsonl.gz"), Judged(args.data)
    weights, gold = (
        held_out_weights(make_examples(all_lives(judged), judged), judged),
        judged.gold["legislators"],
    )
    labelled = set(judged.posts["legislators"].id)
    for fitted, shard_size in ("in shards", 25_000), ("whole", len(posts)):
        model = tl.PeopleModel(shard_size=shard_size).fit(posts)
        lives = [model.life(user) for user in sorted({event.user for event in gold})]
        # Congress has more posts by these people than were labelled, or read by the held-out networks.
        parts = [only_rows(life, np.flatnonzero([i in labelled for i in life.posts.id])) for life in lives]
        rankings = {
            "model": [narrate(life, Settings(rank="model"), 40, None) for life in lives],
            "learnt": [learnt_timeline(life, **weights[life.user]) for life in parts],
        }
        for rank, timelines in rankings.items():
            print(f"--rank {rank}, {fitted}: {score_people(timelines, gold)['recall@n']:.3f}", flush=True)


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def cluster(args: argparse.Namespace, folder: Path) -> None:
    from distributed import Client, LocalCluster

    n_people, files = args.posts // 1000, []
    for first in range(0, n_people, 50):
        posts = generate_posts(min(50, n_people - first), 1000, first_person=first, everyone=n_people)
        files.append(write_lines(folder / f"{first}.jsonl", posts))
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as workers, Client(workers) as client:
        start = time.perf_counter()
        timelines = tl.PeopleModel(scheduler=client, rank=args.rank).fit_timelines(files, top=10)
        print(f"{n_people * 1000:,} posts, {len(timelines):,} timelines: {time.perf_counter() - start:.0f} s")
        print("workers' CPU-s:", [round(seconds) for seconds in client.run(time.process_time).values()])
        print("workers' peak MB:", list(client.run(peak_megabytes).values()))
        print("client's and scheduler's peak MB:", peak_megabytes())


def main() -> None:
    runs = {run.__name__: run for run in (archive, congress, peer, sharding, cluster)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", choices=runs)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--posts", type=int, default=4_000_000, help="for cluster")
    parser.add_argument("--rank", default="learnt", help="for cluster")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        runs[args.run](args, Path(folder))


if __name__ == "__main__":
    main()
