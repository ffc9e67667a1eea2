"""Fuzz the parsers and the kernels' doors on a build with AddressSanitizer and UBSan (Linux, GCC).

    python tests/fuzz.py [--minutes 20] [--seed 0] [--only TARGET]

Minutes are of CPU time. A failure names its target and seed, and --only with --seed starts from it.
"""

import argparse
import json
import logging
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
FLAGS = "-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv"
PIECES = [
    *"@#.'’-_:/\\\"“”()[]!?…,;& \n\t\r\0\u200d\ufe0f\u0301\ud83d\U0010ffff\u2028é中กİß²🙂🇫🇷",
    *("http://", "www.", "U.S.", "Dr.", "e.g.", "-LRB-", "``", "''", "n't", "'s", ":-)", "<3", "@a@b.c"),
    *("March", "Sept.", "Feb", "Tuesday", "last", "next", "ago", "days", "years", "of", "the", "on", "in"),
    *("0", "1", "29", "31st", "99", "0000", "2004", "9999", "9" * 25, "2024-02-30", "1/2/03", "yesterday"),
]
PROSE = [
    json.loads(line)["text"]
    for name in ("posts", "articles", "comments")
    for line in (ROOT / "examples" / f"{name}.jsonl").read_bytes().splitlines()
]


def some_text(rng):
    text = rng.choice([rng.choice(PROSE), ""])
    for _ in range(rng.randrange(12)):
        at = rng.randrange(len(text) + 1)
        piece = rng.choice(["", " "]).join(
            rng.choices([*PIECES, chr(rng.randrange(0x110000))], k=rng.randrange(6))
        )
        text = text[:at] + piece * rng.choice([1, 1, 1, 2, 70]) + text[at + rng.choice([0, 0, 3, 1000]) :]
    return text


def damaged(rng, arguments):
    """The arguments, with one of them wrong in value, shape or type."""
    arguments, index = list(arguments), rng.randrange(len(arguments))
    array = np.array(arguments[index])
    if array.size and rng.random() < 0.6:
        array.flat[rng.randrange(array.size)] = np.array(
            rng.choice([-1, 0, 1, 300, 2**31 - 1, -(2**31)])
        ).astype(array.dtype)
        arguments[index] = array if array.ndim else array.item()
    else:
        array = np.atleast_1d(array)
        shapes = [array[:-1], array[:0], array[::-1], array[..., :-1].copy(), array[None], array.astype("f4")]
        arguments[index] = rng.choice([None, "x", -1, 2**40, *shapes])
    return arguments


def fuzz_text(rng):
    from timeline.people.ranking.networks import _vocabulary
    from timeline.text import dates, entities, readability, sentences, sentiment, terms, tokens

    texts = [some_text(rng) for _ in range(rng.randrange(60))]
    found, split = tokens.tokenize(texts), sentences.split_sentences(texts)
    for row, text in enumerate(texts):
        spans = zip(
            *(edge[found.offsets[row] : found.offsets[row + 1]] for edge in (found.start, found.end)),
            strict=True,
        )
        assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(text in texts[row] for row, text in zip(split.document, split.texts, strict=True))
    days = np.array(rng.choices(["0001-01-01", "2024-02-29", "9999-12-31"], k=len(texts)), "M8[D]")
    dates.find_dates(found, days)
    entities.find_entities(found).names(found)
    for step in terms.content_words, terms.all_words, readability.readability, sentiment.sentiment:
        step(found)
    tokens.find_mentions(texts)
    _vocabulary().encode(texts)


def fuzz_readers(rng):
    from readers.test_mutations import FILES, mutations

    import timeline as tl

    path = rng.choice(FILES)
    for data, _ in zip(mutations(path, rng), range(4), strict=False):
        Path("sample").write_bytes(data)
        with suppress(tl.InputError):
            rng.choice([tl.read_posts, tl.read_articles, tl.read_comments])("sample")


def fuzz_doors(rng):
    from people.test_kernels import random_corpus

    import timeline as tl
    from timeline._ext import (
        corpus,
        likelihood,
        multilevel,
        perceptron,
        sampler,
        splitter,
        tokenizer,
        traits,
        wordpiece,
    )

    numbers, n = np.random.default_rng(rng.getrandbits(32)), rng.randint(1, 30)
    data = list(random_corpus(rng.getrandbits(32), n, rng.choice([1, 6, 60]), rng.choice([1, 400])).values())
    start = [numbers.integers(0, n, n), numbers.integers(0, 4, n)]
    offsets, form = data[0].astype(np.int64), (data[1] % 5).astype(np.int32)
    batch = [
        offsets,
        form,
        numbers.integers(0, 9, (6, 4), np.uint32),
        np.zeros(n, np.uint8),
        numbers.integers(0, 2, (3, 4), np.int32),
    ]
    from timeline.text.labeller import _read

    model = [_read("tagger")[name] for name in ("keys", "weights", "transitions")]

    def sample(*arguments):
        chain = sampler.Sampler(corpus.Corpus(*arguments[:5]), 0, *arguments[5:], slots=rng.choice([0, 1, 8]))
        for _ in range(4):
            chain.sweep(True)

    calls = [
        (sample, data + start),
        (lambda *parts: multilevel.MultilevelSampler(corpus.Corpus(*parts), 0).sweep(True), data),
        (lambda *rest: likelihood.log_likelihoods(corpus.Corpus(*data), *rest), [start[0], 0]),
        (
            tl.max_weight_matching,
            [numbers.integers(-2, 5, (n, rng.randint(1, 300))) * rng.choice([1, 1e-300, 1e307])],
        ),
        (lambda *parts: perceptron.Model(*model).predict(perceptron.Batch(*parts)), batch),
        (lambda *parts: perceptron.Model(*parts).predict(perceptron.Batch(*batch)), model),
        (lambda *parts: perceptron.Batch(*parts).features(), batch),
    ]
    for call, arguments in calls:
        call(*arguments)
        for _ in range(5):
            with suppress(ValueError, TypeError, OverflowError, IndexError, BufferError):
                call(*damaged(rng, arguments))
    with suppress(ValueError):
        wordpiece.Splitter(some_text(rng)).split(some_text(rng), rng.choice([-1, 0, 1, 56, 10**4]))
    for call in tokenizer.scan, splitter.split, traits.describe:
        with suppress(ValueError, TypeError):
            call(rng.choice([None, 3, "abc", [None], [b"x"], ["a", 1], iter(["a"]), np.array(["a"]), [""]]))


def fuzz_jobs(rng):
    import timeline as tl

    first = np.datetime64(rng.choice(["1900-01-01", "1969-12-20", "2024-02-20"]))
    rows = [
        {"user": rng.choice("ab"), "time": str(first + rng.randrange(30)), "text": some_text(rng)}
        for _ in range(rng.randint(1, 25))
    ]
    with suppress(tl.InputError):
        people = tl.PeopleModel(
            sweeps=2, rank=rng.choice(["learnt", "model"]), preset=rng.choice(["default", "paper"])
        )
        news = tl.NewsModel(method=rng.choice(["social", "greedy", "chieu-lee", "yan", "abstract"]))
        timelines = rng.choice(
            [lambda: people.fit_timelines(rows, top=3), lambda: [news.timeline(rows, comments=rows[::2])]]
        )()
        tl.save(timelines, "out" + rng.choice([".html", ".md", ".csv", ".json"]))


TARGETS = {"text": fuzz_text, "readers": fuzz_readers, "doors": fuzz_doors, "jobs": fuzz_jobs}


def fuzz(args):
    """Give each target the same time."""
    logging.disable()
    warnings.simplefilter("ignore")
    spent, rounds, failures = dict.fromkeys([args.only] if args.only else TARGETS, 0.0), Counter(), set()
    while sum(spent.values()) < 60 * args.minutes:
        name = min(spent, key=spent.get)
        seed, start = args.seed + rounds[name], time.process_time()
        Path("running").write_text(f"--only {name} --seed {seed}", encoding="utf-8")
        try:
            TARGETS[name](random.Random(seed))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (place.filename, place.lineno) not in failures:
                failures.add((place.filename, place.lineno))
                print(f"--only {name} --seed {seed}\n{traceback.format_exc(limit=-4)}", flush=True)
        spent[name] += time.process_time() - start
        rounds[name] += 1
    print(f"{len(failures)} failures in {args.minutes} CPU-minutes; rounds: {dict(rounds)}")
    return bool(failures)


def build_and_fuzz():
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "timeline", Path(scratch, "timeline"), ignore=shutil.ignore_patterns("*.so"))
        build = [sys.executable, ROOT / "setup.py", "-q", "build_ext", "--inplace"]
        subprocess.run(build, cwd=scratch, env=os.environ | {"CFLAGS": FLAGS, "LDFLAGS": FLAGS}, check=True)
        libraries = [
            subprocess.check_output(["gcc", f"-print-file-name={name}"], encoding="utf-8").strip()
            for name in ("libasan.so", "libstdc++.so")
        ]
        sanitised = {
            "LD_PRELOAD": " ".join(libraries),
            "ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1",
            "PYTHONMALLOC": "malloc",
            "PYTHONPATH": scratch,
        }
        call = [sys.executable, Path(__file__).resolve(), *sys.argv[1:], "--here"]
        status = subprocess.run(call, cwd=scratch, env=os.environ | sanitised, check=False).returncode
        if status:
            print("last run:", Path(scratch, "running").read_text(encoding="utf-8"))
        return status


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=TARGETS)
    parser.add_argument("--here", action="store_true", help="use the installed build, in this folder")
    arguments = parser.parse_args()
    sys.exit(fuzz(arguments) if arguments.here else build_and_fuzz())
