"""Time every reader on generated files of two sizes, ten times apart, in CPU seconds.

    python benchmarks/readers.py [--records 100000] [--only NAME]... [--pages-gb 1.5]

Each read runs in a process of its own, after a read of a tiny file that loads the libraries.
"""

import argparse
import csv
import gzip
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from typing import NamedTuple

SAMPLES = Path(__file__).resolve().parent.parent / "tests/readers/samples"
WORDS = ["we", "the", "new", "a", "to", "of", "and", "bridge", "ferry", "today", "finally", "café", "🎉"]


class Item(NamedTuple):
    id: str
    user: str
    time: datetime
    text: str

    @property
    def iso(self):
        return f"{self.time:%Y-%m-%dT%H:%M:%SZ}"


def invent(count):
    rng, start = random.Random(0), datetime(2015, 1, 1, tzinfo=UTC)
    for row in range(count):
        moment = start + timedelta(seconds=rng.randrange(300_000_000))
        text = " ".join(rng.choices(WORDS, k=rng.randint(8, 30)))
        yield Item(str(10**18 + 7919 * row + 1), f"user{rng.randrange(300)}", moment, text)


def sample(name, line=None):
    """Real records carry many fields that are never read, so the generated ones copy a sample's."""
    text = (SAMPLES / name).read_text(encoding="utf-8")
    return json.loads(
        text.partition("=")[2] if name.endswith(".js") else text if line is None else text.split("\n")[line]
    )


def plain(item):
    return {"id": item.id, "user": item.user, "time": item.iso, "text": item.text}


def lines(shape, opener=open):
    def write(path, items):
        with opener(path, "wt", encoding="utf-8") as file:
            file.writelines(json.dumps(shape(item), ensure_ascii=False) + "\n" for item in items)

    return write


def document(wrap, shape, page=None):
    """Write one document, or one for each page of an API."""

    def write(path, items):
        rows = [shape(item) for item in items]
        with path.open("w", encoding="utf-8") as file:
            for start in range(0, len(rows), page or len(rows)):
                file.write(json.dumps(wrap(rows[start : start + (page or len(rows))])) + "\n")

    return write


def table(header, shape):
    def write(path, items):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(","), *map(shape, items)])

    return write


def xml(head, shape, foot):
    return lambda path, items: path.write_text(head + "\n".join(map(shape, items)) + foot, encoding="utf-8")


def workbook(path, items):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["id", "user", "time", "text"])
    for item in items:
        sheet.append([item.id, item.user, item.time.replace(tzinfo=None), item.text])
    book.save(path)


def parquet(path, items):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([item._asdict() for item in items]), path)


def tweet(item, base):
    created = f"{item.time:%a %b %d %H:%M:%S +0000 %Y}"
    return base | {
        "id_str": item.id,
        "created_at": created,
        "full_text": f"{item.text} https://t.co/aB3dE6gH9k",
    }


def x_archive(path, items):
    base = sample("x-archive/archive/data/tweets.js")[1]["tweet"]
    tweets = json.dumps([{"tweet": tweet(item, base)} for item in items], indent=2, ensure_ascii=False)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(SAMPLES / "x-archive/archive/data/account.js", "data/account.js")
        archive.writestr("data/tweets.js", f"window.YTD.tweets.part0 = {tweets}")


def grailbird(path, items):
    base = sample("x-grailbird/archive/data/js/tweets/2013_09.js")[0]
    tweets = [tweet(item, base) | {"created_at": f"{item.time:%Y-%m-%d %H:%M:%S +0000}"} for item in items]
    path.write_text(f"Grailbird.data.tweets_2015_01 = {json.dumps(tweets)}", encoding="utf-8")


PAGE = sample("twitter-v2/pages.jsonl", 0)


def v2_tweet(item):
    own = {"id": item.id, "created_at": item.iso, "text": item.text, "edit_history_tweet_ids": [item.id]}
    return PAGE["data"][0] | own


def formats():
    """Return each reader's kind of record and its writer."""
    v1, scraped = sample("twitter-v1/tweets.jsonl", 1), sample("snscrape/tweets.jsonl", 0)
    toot, sky = (
        sample("mastodon/outbox.json")["orderedItems"][0],
        sample("bluesky/feed.json")["feed"][1]["post"],
    )
    nyt = sample("nyt-api/comments.json")["results"]["comments"][1]
    reply = sample("guardian-discussion/discussion.json")["discussion"]["comments"][0]["responses"][0]
    story = sample("guardian-content/search.json")["response"]["results"][0]
    news, redditor = sample("newsapi/everything.json")["articles"][0], sample("reddit/RC_2021-06.ndjson", 0)
    wordpress = (SAMPLES / "wordpress/export.xml").read_text(encoding="utf-8").partition("<item>")[0]
    return {
        "JSON Lines": ("posts", lines(plain)),
        "JSON Lines, gzip": ("posts", lines(plain, gzip.open)),
        "JSON array": ("posts", document(list, plain)),
        "CSV": ("posts", table("id,user,time,text", lambda i: plain(i).values())),
        "CSV, day-first dates": ("posts", table("Date,Text", lambda i: (f"{i.time:%d/%m/%Y %H:%M}", i.text))),
        "CSV of tweets": ("posts", table("Tweet Id,Username,Datetime,Text", lambda i: i)),
        "Excel": ("posts", workbook),
        "Parquet": ("posts", parquet),
        "X archive": ("posts", x_archive),
        "X Grailbird": ("posts", grailbird),
        "X API v1": ("posts", lines(lambda i: tweet(i, v1))),
        "X API v2": ("posts", document(lambda rows: PAGE | {"data": rows}, v2_tweet, 100)),
        "snscrape": (
            "posts",
            lines(lambda i: scraped | {"id": int(i.id), "date": i.iso, "rawContent": i.text}),
        ),
        "Mastodon": (
            "posts",
            document(
                lambda rows: {"@context": [], "orderedItems": rows},
                lambda i: (
                    toot
                    | {
                        "object": toot["object"]
                        | {"id": i.id, "published": i.iso, "content": f"<p>{i.text}</p>"}
                    }
                ),
            ),
        ),
        "Bluesky": (
            "posts",
            document(
                lambda rows: {"feed": rows},
                lambda i: {
                    "post": sky | {"uri": f"at://a/b/{i.id}", "record": {"createdAt": i.iso, "text": i.text}}
                },
                100,
            ),
        ),
        "Reddit": ("comments", lines(lambda i: redditor | {"id": i.id, "body": i.text})),
        "NYT API": (
            "comments",
            document(
                lambda rows: {"results": {"comments": rows}},
                lambda i: nyt | {"commentID": i.id, "commentBody": f"{i.text}<br/>Well."},
                25,
            ),
        ),
        "NYT tables": (
            "comments",
            table(
                "commentID,userDisplayName,createDate,commentBody",
                lambda i: (i.id, i.user, int(i.time.timestamp()), f"{i.text}<br/>Well."),
            ),
        ),
        "Guardian discussion": (
            "comments",
            document(
                lambda rows: {"discussion": {"comments": rows}},
                lambda i: reply | {"id": i.id, "body": f"<p>{i.text}</p>"},
                50,
            ),
        ),
        "Disqus": (
            "comments",
            xml(
                '<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">',
                lambda i: (
                    f'<post dsq:id="{i.id}"><message><![CDATA[<p>{i.text}</p>]]></message><createdAt>{i.iso}'
                    f"</createdAt><isSpam>false</isSpam><author><name>{i.user}</name></author>"
                    '<thread dsq:id="1"/></post>'
                ),
                "</disqus>",
            ),
        ),
        "WordPress": (
            "articles",
            xml(
                wordpress,
                lambda i: (
                    f"<item><title>News</title><content:encoded><![CDATA[<p>{i.text}</p>]]></content:encoded>"
                    f"<wp:post_id>{i.id}</wp:post_id><wp:post_date_gmt>{i.iso[:-1]}</wp:post_date_gmt>"
                    "<wp:status>publish</wp:status><wp:post_type>post</wp:post_type></item>"
                ),
                "</channel></rss>",
            ),
        ),
        "RSS": (
            "articles",
            xml(
                "<rss><channel>",
                lambda i: (
                    f"<item><title>News</title><guid>{i.id}</guid><pubDate>{format_datetime(i.time)}</pubDate>"
                    f"<description>&lt;p&gt;{i.text}&lt;/p&gt;</description></item>"
                ),
                "</channel></rss>",
            ),
        ),
        "Atom": (
            "articles",
            xml(
                '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://news.example/">',
                lambda i: (
                    f'<entry><id>{i.id}</id><title>News</title><link href="{i.id}"/>'
                    f"<updated>{i.iso}</updated>"
                    f'<content type="html">&lt;p&gt;{i.text}&lt;/p&gt;</content></entry>'
                ),
                "</feed>",
            ),
        ),
        "NewsAPI": (
            "articles",
            document(
                lambda rows: {"articles": rows},
                lambda i: news | {"url": i.id, "content": f"{i.text}. And… [+99 chars]"},
                100,
            ),
        ),
        "Guardian content": (
            "articles",
            document(
                lambda rows: {"response": {"results": rows}},
                lambda i: story | {"id": i.id, "fields": {"body": f"<p>{i.text}</p>"}},
                50,
            ),
        ),
    }


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, ru_maxrss starts at the parent's.
        return int(status.read_text(encoding="ascii").partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def measure_here(kind, tiny, path):
    import logging

    import timeline as tl

    logging.disable()
    read = getattr(tl, f"read_{kind}")
    read(tiny)
    before, start = peak_megabytes(), time.process_time()
    records = read(path)
    print(len(records), time.process_time() - start, peak_megabytes() - before)


def measure(kind, tiny, path, count):
    call = [sys.executable, __file__, "--measure", kind, tiny, path]
    read, seconds, megabytes = map(float, subprocess.check_output(call).split())
    if read != count:
        sys.exit(f"{path}: read {read:.0f} of {count} records")
    return seconds, megabytes


def time_readers(folder, count, only):
    print(
        f"| reader | {count // 10:,} records, s | {count:,} records, s | ratio | records a second | peak MB |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name, (kind, write) in formats().items():
        if not only or name in only:
            write(folder / "tiny", invent(50))
            results = []
            for size in count // 10, count:
                write(folder / "file", invent(size))
                results.append(min(measure(kind, folder / "tiny", folder / "file", size) for _ in range(2)))
            (small, _), (large, megabytes) = results
            print(
                f"| {name} | {small:.3f} | {large:.2f} | {large / small:.1f} |"
                f" {count / large:,.0f} | {megabytes:.0f} |",
                flush=True,
            )


def time_pages(folder, gigabytes):
    """As in a real search, most of each page is retweets and the tweets that they refer to."""
    items, kept = invent(10**9), 0
    retweets = [PAGE["data"][1]] * 80
    includes = PAGE["includes"] | {"tweets": PAGE["includes"]["tweets"] * 100}
    with (folder / "file").open("w", encoding="utf-8") as file:
        while file.tell() < gigabytes * 1e9:
            own = [v2_tweet(next(items)) for _ in range(20)]
            file.write(json.dumps(PAGE | {"data": own + retweets, "includes": includes}) + "\n")
            kept += len(own)
    seconds, megabytes = measure("posts", SAMPLES / "twitter-v2/pages.jsonl", folder / "file", kept)
    print(f"\n{gigabytes} GB of API pages: {kept:,} posts kept in {seconds:.1f} s, peak {megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--records", type=int, default=100_000, help="the larger size")
    parser.add_argument("--only", action="append", metavar="NAME", help="time just this reader")
    parser.add_argument(
        "--pages-gb", type=float, default=1.5, help="the size of the file of API pages; 0 for none"
    )
    parser.add_argument("--measure", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return measure_here(*arguments.measure)
    with tempfile.TemporaryDirectory() as folder:
        time_readers(Path(folder), arguments.records, arguments.only)
        if arguments.pages_gb:
            time_pages(Path(folder), arguments.pages_gb)


if __name__ == "__main__":
    main()
