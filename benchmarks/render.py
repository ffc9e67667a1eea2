"""Time every output format on large invented timelines, and how soon their pages respond in Chromium.

Usage: python benchmarks/render.py
"""

import datetime
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import timeline as tl

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SUFFIXES = (".html", ".json", ".md", ".csv", ".timelinejs.json", "terminal")
RUNS = 5
# Resolves once the page has answered a search and drawn the result, in milliseconds since navigation began.
FIRST_SEARCH = """async () => {
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    await drawn();
    const opened = performance.now();
    const field = document.querySelector("[name=q]");
    field.value = "today";
    field.dispatchEvent(new Event("input"));
    await drawn();
    return [opened, performance.now() - opened];
}"""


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
    start = os.times()
    subprocess.run(
        [sys.executable, "-m", "timeline", "render", saved, *output], stdout=subprocess.DEVNULL, check=True
    )
    end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def time_page(path):
    from playwright.sync_api import sync_playwright

    times = []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(RUNS):
            page = browser.new_page()
            page.goto(path.as_uri())
            times.append(page.evaluate(FIRST_SEARCH))
            page.close()
    return [statistics.median(column) / 1000 for column in zip(*times, strict=True)]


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
    print(f"Median of {RUNS}: CPU seconds for a format, wall seconds for the page (which needs .ci/browser).")
    print("| timelines |", " | ".join([*SUFFIXES, "page opens", "first search"]), "|")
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
