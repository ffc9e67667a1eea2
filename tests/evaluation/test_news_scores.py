import gzip
import json
import random
from datetime import date, timedelta

import pytest

from timeline import InputError, Timeline
from timeline.entries import Entry, Excerpt
from timeline.evaluation import Stemmer, mean_scores, read_news_gold, score_news
from timeline.evaluation.rouge import skip_bigrams

JUNE_14, JUNE_20 = date(2021, 6, 14), date(2021, 6, 20)
GOLD = {JUNE_14: ["The bridge closes."], JUNE_20: ["A ferry starts.", "Fares are capped."]}
OURS = {"entries": [{"date": str(day), "sentences": sentences} for day, sentences in GOLD.items()]}
NEWS_TLS = [[f"{day}T00:00:00", sentences] for day, sentences in GOLD.items()]


def story(days):
    entries = [
        Entry(date=day, rank=rank, score=1.0, excerpts=[Excerpt(id="a", text=text) for text in texts])
        for rank, (day, texts) in enumerate(days.items(), 1)
    ]
    return Timeline(kind="news", subject="The bridge", entries=entries)


def test_scores_worked_out_on_paper():
    gold = {JUNE_14: ["red fox jumps fence"], JUNE_20: ["blue whale dives"]}
    system = {JUNE_14: ["red fox sleeps"], date(2021, 6, 21): ["blue whale"]}
    scores = score_news(system, gold, Stemmer(stop_words=[]))
    assert scores["R-1"][:2] == pytest.approx((4 / 5, 4 / 7))
    assert scores["R-2"][:2] == pytest.approx((2 / 4, 2 / 6))
    assert scores["R-SU4"][:2] == pytest.approx((10 / 15, 10 / 27))
    assert scores["AR-1"][:2] == pytest.approx((3 / 5, 3 / 7))
    assert scores["AR-2"][:2] == pytest.approx((1.5 / 3, 1.5 / 5))
    assert scores["Date-F1"] == (0.5, 0.5, 0.5)


def test_skip_bigrams_skip_at_most_four():
    units = skip_bigrams("abcdefg")
    assert ("a", "f") in units
    assert ("a", "g") not in units
    assert ("b", "a") not in units


def test_a_repeated_word_matches_once():
    assert score_news({JUNE_14: ["bridge " * 4]}, {JUNE_14: ["bridge"]})["R-1"][:2] == (0.25, 1)


@pytest.mark.parametrize("gold", [GOLD, {JUNE_14: ["Міст закрито через повінь."]}])
def test_gold_scores_one_and_nothing_scores_zero(gold):
    assert {score.f1 for score in score_news(story(gold), gold).values()} == {1}
    assert {score.f1 for score in score_news(story({}), gold).values()} == {0}
    assert score_news({JUNE_14: []}, gold)["AR-1"].f1 == 0


@pytest.mark.parametrize("topic", ["t17/mj", "t17/h1n1", "entities/Prince_William"])
def test_agrees_with_the_reference_scorer(shared, reference, topic):
    pytest.importorskip("nltk")
    tool, news = reference("score_news"), shared / "data" / "news"
    stemmer = Stemmer.from_files(news / "stopwords.txt", news / "irregular.txt")
    golds, rng = read_news_gold(news / topic), random.Random(0)
    sentences = [sentence for gold in golds for texts in gold.values() for sentence in texts]
    ours, theirs = [], []
    for gold in golds:
        system = {
            day + timedelta(rng.choice([0, 0, 1, -2])): [*texts[:1], rng.choice(sentences)]
            for day, texts in gold.items()
        }
        ours.append(score_news(system, gold, stemmer))
        theirs.append(tool.score(system, gold))
    for metric, expected in tool.mean_scores(theirs).items():
        assert mean_scores(ours)[metric].f1 == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ours.jsonl", json.dumps(OURS).encode()),
        ("news-tls.jsonl", json.dumps(NEWS_TLS).encode() + b"\r\n\r\n"),
        ("indented.json", json.dumps(OURS, indent=2).encode("utf-8-sig")),
        ("array.json", json.dumps([OURS]).encode()),
        ("entries.json", json.dumps(OURS["entries"][::-1]).encode("utf-16")),
        ("packed.jsonl.gz", gzip.compress(json.dumps(OURS).encode(), mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_gold_formats(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_news_gold(tmp_path / name) == [GOLD]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no entries"),
        (b"[]", "no entries"),
        (b'{"entries": []}', "no entries"),
        (b'{"user": "ada", "post_ids": ["1"]}', "holds people's events"),
        (b'{"format": 1, "timelines": []}', "holds saved timelines"),
        (b'{"id": "1", "text": "An article."}', "not a gold file"),
        (b"date,sentence", "gold:1: not JSON"),
        (b'[["2021-06-14", ["a"]]]\n\n[["14/6/2021", ["a"]]]', "gold:3: entry 1 has the date"),
        (b'[["2021-06-14", [1]]]', "list of strings"),
        (b'{"entries": [{"date": "2021-06-14"}]}', "needs a date and its sentences"),
        (b'["caf\xe9"]', "not UTF-8"),
        pytest.param(b"[" * 100_000, "not JSON", id="nested"),
    ],
)
def test_bad_gold(tmp_path, content, message):
    (tmp_path / "gold").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_news_gold(tmp_path / "gold")


def test_command(command, tmp_path):
    story({JUNE_14: GOLD[JUNE_14]}).save(tmp_path / "story.json")
    (tmp_path / "timelines.jsonl").write_text(f"{json.dumps(OURS)}\n{json.dumps(NEWS_TLS[:1])}", "utf-8")
    (tmp_path / "stop.txt").write_text("the a\nare\n", "utf-8")
    result = command("evaluate", "story.json", "--gold", ".", "--stop-words", "stop.txt", "--json")
    scores = json.loads(result.stdout)
    assert [each["R-1"]["recall"] for each in scores["timelines"]] == pytest.approx([2 / 6, 1])
    assert scores["mean"]["Date-F1"] == pytest.approx({"precision": 1, "recall": 0.75, "f1": 6 / 7})

    table = command("evaluate", "timelines.jsonl", "--gold", "timelines.jsonl").stdout.splitlines()
    assert table[1].split() == ["AR-1", *["1.0000"] * 5]


@pytest.mark.parametrize("gold", ["", '{"user": "ada", "post_ids": ["1"]}'])
def test_command_refuses_bad_gold_in_one_line(command, tmp_path, gold):
    story(GOLD).save(tmp_path / "story.json")
    (tmp_path / "gold.jsonl").write_text(gold, "utf-8")
    result = command("evaluate", "story.json", "--gold", "gold.jsonl")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "gold.jsonl" in result.stderr
