"""Time every output format on large invented timelines, and how soon their pages open in Chromium.

Usage: python benchmarks/render.py
"""

import datetime
import json
import random
import shutil
import statistics
import tempfile
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from measure import run_command

import timeline as tl

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SUFFIXES = (".html", ".json", ".md", ".csv", ".timelinejs.json", "terminal")
RUNS = 3
# Resolves when the page is next drawn, with the seconds since navigation began.
DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000))))"


def invent(kind, subject, size, texts, rng):
    """A timeline whose events have six posts each, or whose days have three sentences and two comments."""
    first = datetime.date(2010, 1, 1)
    days = sorted(first + datetime.timedelta(day) for day in rng.sample(range(3000), size))
    news = kind == "news"

    def excerpt(day):
        id = str(rng.getrandbits(60))
        thread = rng.randrange(100) if news else None
        details = {"url": f"https://example.org/{id}", "source": subject, "time": f"{day}T09:30:00Z"}
        return tl.Excerpt(id=id, text=rng.choice(texts), thread=thread, **details)

    entries = [
        tl.Entry(
            date=day,
            rank=rank,
            score=1 / rank,
            label=None if news else rng.choice(texts)[:50],
            category=None if news else rng.choice(["career", "family", "travel"]),
            excerpts=[excerpt(day) for _ in range(3 if news else 6)],
            comments=[tl.MatchedComment(id="c", text=rng.choice(texts), excerpt=n) for n in range(2 * news)],
        )
        for day, rank in zip(days, rng.sample(range(1, size + 1), size), strict=True)
    ]
    threads = [tl.Thread(id=n, label=f"Thread {n}") for n in range(100 * news)]
    volume = Counter(first + datetime.timedelta(rng.randrange(3000)) for _ in range(1400))
    return tl.Timeline(kind=kind, subject=subject, entries=entries, threads=threads, volume=dict(volume))


def time_command(saved, suffix):
    """CPU seconds for the whole of `timeline render`, with start-up and loading."""
    output = [] if suffix == "terminal" else ["-o", saved.with_name(f"out{suffix}")]
    return run_command("render", saved, *output).cpu


def time_page(path):
    """Until the page is drawn with its controls working: its thread's CPU seconds, and wall seconds."""
    from playwright.sync_api import sync_playwright

    times = []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(RUNS):
            page = browser.new_page()
            meter = page.context.new_cdp_session(page)
            meter.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(path.as_uri())
            wall = page.evaluate(DRAWN)
            metrics = {
                each["name"]: each["value"] for each in meter.send("Performance.getMetrics")["metrics"]
            }
            times.append((metrics["ThreadTime"], wall))
            page.close()
    return [statistics.median(column) for column in zip(*times, strict=True)]


def main():
    rng = random.Random(0)
    with (EXAMPLES / "posts.jsonl").open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    cases = {
        "20 events": [invent("person", "ada", 20, texts, rng)],
        "2,000 events": [invent("person", "ada", 2000, texts, rng)],
        "2,000 days": [invent("news", "story", 2000, texts, rng)],
        "300 people, 20 events each": [invent("person", f"user{n}", 20, texts, rng) for n in range(300)],
    }
    browser = shutil.which("chromium") and find_spec("playwright")
    print(f"Median of {RUNS}: CPU seconds. Opening the page needs .ci/browser.")
    print("| timelines |", " | ".join([*SUFFIXES, "opening the page", "the same, wall"]), "|")
    print("|---" * (len(SUFFIXES) + 3) + "|")
    with tempfile.TemporaryDirectory() as folder:
        saved, page = Path(folder, "saved.json"), Path(folder, "out.html")
        for name, timelines in cases.items():
            tl.save(timelines, saved)
            times = [statistics.median(time_command(saved, each) for _ in range(RUNS)) for each in SUFFIXES]
            times += time_page(page) if browser else []
            print(f"| {name} |", " | ".join(f"{seconds:.2f}" for seconds in times), "|", flush=True)
        tl.save([], page)
        print(f"The page's own code and style: {page.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
