"""Rebuild lexicon.npz, tagger.npz and entities.npz in timeline/weights.

    python training/tagger.py [DATA] [--develop]

With --develop the development files are held out and scored, and nothing is written.
benchmarks/text.py scores the shipped weights on the test files.
"""

import argparse
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
from tagger_data import ARK_TAGS, Corpus, Sentence, f1, noun_and_verb_f1, read, rejoin, spans
from tagger_lexicon import build_lexicon, word_lists
from tagger_news import invent_news

from timeline._ext.perceptron import learn
from timeline.text.entities import Label, read_states
from timeline.text.labeller import TRAITS, Labeller, Lexicon
from timeline.text.tagging import Tag
from timeline.text.tokens import Kind

ROOT = Path(__file__).resolve().parent.parent

# "suffix3-1" is a trait of the token before, and "a&b" pairs two traits. Pairs across tokens cost the most.
TAGGER_TEMPLATES = """
    word base squeezed shape prefix1 prefix3 suffix1 suffix2 suffix3 suffix4 tail word_class name_class&case
    tail_class&shape usual_case&case word_class&case word&case
    word-1 word_class-1 shape-1 suffix2-1 word+1 word_class+1 shape+1 suffix2+1
    word-2 word_class-2 word+2 word_class+2
"""
ENTITY_TEMPLATES = """
    base word&case shape prefix3 suffix2&case suffix3 suffix4 tail word_class&case name_class name_class&case
    usual_case&case tail_class&shape
    word-1 word_class-1 shape-1 name_class-1&case-1 usual_case-1&case-1
    word+1 word_class+1 shape+1 name_class+1&case+1 usual_case+1&case+1 suffix3+1
    word-2 shape-2 name_class-2&case-2 word+2 shape+2 name_class+2&case+2
    case&style case&word-1 case&word+1
"""


def parse_templates(written: str) -> np.ndarray:
    rows = []
    for template in written.split():
        parts = re.findall(r"(\w+)([+-]\d)?", template)
        pairs = [(-1 if name == "style" else TRAITS.index(name), int(place or 0)) for name, place in parts]
        rows.append([*pairs[0], *pairs[-1]])
    return np.array(rows, np.int32)


def train(
    corpus: Corpus,
    allowed: np.ndarray,
    repeats: np.ndarray,
    lexicon: Lexicon,
    written_templates: str,
    epochs: int = 20,
    margin: int = 30,
    dropout: float = 0.3,
    smallest: int = 8,
) -> dict[str, np.ndarray]:
    """Fit a perceptron, showing each text `repeats` times an epoch, and return the arrays of its file."""
    templates = parse_templates(written_templates)
    features = lexicon.batch(corpus.tokens, templates).features()
    keys, rows = np.unique(features, return_inverse=True)
    rows = rows.reshape(features.shape).astype(np.int32) + 16
    weights, lags = np.zeros((16 + len(keys), 16), np.int8), np.zeros((16 + len(keys), 16), np.int64)
    random, clock = np.random.default_rng(0), 1
    for _ in range(epochs):
        # Hiding features at random makes the model lean on many, as it must for words that it has not seen.
        shown = np.where(random.integers(256, size=rows.shape, dtype=np.uint8) < 256 * dropout, -1, rows)
        order = random.permutation(np.repeat(np.arange(len(repeats)), repeats))
        clock = learn(
            corpus.tokens.offsets, shown, allowed.astype(np.uint16), order, weights, lags, clock, margin
        )
    mean = weights - lags / clock
    scaled = np.round(mean * min(127 / abs(mean).max(), 2)).astype(np.int8)
    keep = abs(scaled[16:]).max(axis=1) >= smallest
    return {
        "keys": keys[keep],
        "weights": scaled[16:][keep],
        "transitions": scaled[:16],
        "templates": templates,
    }


def split_clitics(sentence: Sentence) -> Sentence:
    """A tweet as a treebank would cut it, since news often comes that way."""
    cut = []
    for word, tag in sentence:
        if tag == "V" and len(word) > 3 and word.endswith("n't"):
            cut += [(word[:-3], tag), ("n't", "R")]
        elif tag in "SZL" and (match := re.fullmatch(r"(\w+)('(s|d|m|re|ve|ll))", word)):
            cut += [(match[1], "O"), (match[2], "V")] if tag == "L" else [(match[1], tag), (match[2], "T")]
        else:
            cut.append((word, tag))
    return cut


def capitalised(corpus: Corpus) -> np.ndarray:
    return np.array([form[0].isupper() for form in corpus.tokens.forms])[corpus.tokens.form]


def train_tagger(tweets: list[Sentence], named: list[Sentence], lexicon: Lexicon) -> dict[str, np.ndarray]:
    """Learn from the tweets; then again with the entity corpora, tagged by that model and by their names."""
    tweets = tweets + [cut for tweet in tweets if (cut := split_clitics(tweet)) != tweet]
    corpus = Corpus.of(tweets)
    tags = np.array([ARK_TAGS[tag] for tag in corpus.tags])
    # The sign of "$5" is a token of its own here.
    piece = (np.bincount(corpus.source) > 1)[corpus.source]
    tags[piece & (corpus.kinds == Kind.PUNCTUATION) & (tags < Tag.PUNCTUATION)] = Tag.PUNCTUATION
    first = train(corpus, 1 << tags, np.ones(len(tweets), int), lexicon, TAGGER_TEMPLATES)

    corpus = Corpus.of(tweets + [rejoin(sentence) for sentence in named])
    allowed = 1 << Labeller.from_arrays(first, lexicon).label(corpus.tokens).astype(np.int64)
    labels = np.where(capitalised(corpus), corpus.labels, -1)
    allowed[np.isin(labels, [Label.PER, Label.LOC])] = 1 << Tag.PROPER_NOUN
    allowed[labels == Label.ORG] = 1 << Tag.PROPER_NOUN | 1 << Tag.NOUN
    allowed[: len(tags)] = 1 << tags
    return train(corpus, allowed, np.repeat([2, 1], [len(tweets), len(named)]), lexicon, TAGGER_TEMPLATES, 10)


def train_entities(tweets: list[Sentence], prose: list[Sentence], lexicon: Lexicon) -> dict[str, np.ndarray]:
    """Learn from tweets, from prose both raw and tokenised, and from invented news."""
    sentences = [rejoin(sentence) for sentence in tweets + prose + invent_news(tweets + prose)] + prose
    corpus = Corpus.of(sentences)
    states = corpus.entity_states()
    allowed = 1 << states.astype(np.int64)
    # The tweets leave nationalities unmarked.
    peoples = set(word_lists()["people"])
    people = np.array([word in peoples for word in corpus.tokens.folded])[corpus.tokens.form]
    allowed[people & (states == 0)] = 0b111 << 1 + 3 * Label.MISC
    return train(corpus, allowed, np.ones(len(sentences), int), lexicon, ENTITY_TEMPLATES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("--develop", action="store_true")
    options = parser.parse_args()

    def load(corpus: str, *parts: str) -> list[Sentence]:
        return read(options.data, *(f"{corpus}/{part}" for part in parts[: -1 if options.develop else None]))

    tweets = load("twpos", "oct27-train", "oct27-dev", "oct27-test")
    named_tweets = load("btc", "train", "dev") + load("wnut17", "train", "dev")
    prose = load("wikigold", "train", "dev")
    lexicon = build_lexicon(
        Corpus.of([rejoin(sentence) for sentence in tweets + named_tweets + prose]).tokens
    )
    tagger = train_tagger(tweets, named_tweets + prose, lexicon)
    entities = train_entities(named_tweets, prose, lexicon)
    if not options.develop:
        for name, arrays in {"lexicon": asdict(lexicon), "tagger": tagger, "entities": entities}.items():
            np.savez_compressed(ROOT / "timeline" / "weights" / f"{name}.npz", **arrays)
        return

    corpus = Corpus.of(read(options.data, "twpos/oct27-test"))
    tags = Labeller.from_arrays(tagger, lexicon).label(corpus.tokens)
    print(f"twpos/oct27-test: noun-and-verb F1 {noun_and_verb_f1(corpus, tags <= Tag.VERB):.1f}")
    for name in ("btc/dev", "wnut17/dev", "wikigold/dev"):
        corpus = Corpus.of([*map(rejoin, read(options.data, name))])
        states = Labeller.from_arrays(entities, lexicon).label(corpus.tokens), corpus.entity_states()
        found, gold = (spans(read_states(corpus.tokens, each), [*Label][:3]) for each in states)
        print(f"{name}: entity F1 {f1(found, gold):.1f}")


if __name__ == "__main__":
    main()
