"""Accuracy and speed of the text layer, beside spaCy and NLTK where they and their models are installed.

python benchmarks/text.py [DATA]
"""

import argparse
import gzip
import re
import sys
import time
from pathlib import Path

import msgspec
import numpy as np

from timeline.text.dates import find_dates
from timeline.text.entities import Label, find_entities, read_states
from timeline.text.labeller import load_labeller
from timeline.text.readability import readability
from timeline.text.sentences import split_sentences
from timeline.text.sentiment import sentiment
from timeline.text.tagging import Tag, tag
from timeline.text.terms import all_words, content_words
from timeline.text.tokens import find_mentions, tokenize

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "training"))
from tagger_data import Corpus, f1, noun_and_verb_f1, read, rejoin, spans  # noqa: E402

NAMED = [Label.PER, Label.LOC, Label.ORG]
SPACY_LABELS = {"PERSON": "PER", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC", "ORG": "ORG"}
PEER_SAMPLE = 2000


def load_spacy():
    try:
        import en_core_web_sm
    except ImportError:
        print("spaCy's en_core_web_sm is not installed: skipped")
        return None
    return en_core_web_sm.load(exclude=["parser", "lemmatizer", "attribute_ruler"])


def load_nltk():
    try:
        import nltk

        nltk.sent_tokenize("Needs a model.")
        return nltk, nltk.PerceptronTagger()
    except (ImportError, LookupError):
        print("NLTK or its data is not installed: skipped")
        return None


def is_noun_or_verb(penn_tags):
    return np.array([each[:2] in ("NN", "VB", "MD") for each in penn_tags])


def by_spacy(spacy, corpus):
    """spaCy's tags and entities, from its own tokens, laid over ours."""
    tokens, tags, entity_tags, source = corpus.tokens, [], [], []
    for row, document in enumerate(spacy.pipe(corpus.texts)):
        starts = tokens.start[tokens.offsets[row] : tokens.offsets[row + 1]]
        for index in np.searchsorted([token.idx for token in document], starts, "right") - 1:
            token = document[int(index)]
            # Its corpus counts "the" as part of a name, and ours do not.
            article = token.ent_iob_ == "B" and token.lower_ == "the"
            label = None if article else SPACY_LABELS.get(token.ent_type_)
            tags.append(token.tag_)
            entity_tags.append(f"{token.ent_iob_}-{label}" if label else "O")
            source.append(row << 32 | token.i)
    states = Corpus(corpus.texts, tokens, np.array(source), np.array(entity_tags)).entity_states()
    return is_noun_or_verb(tags), read_states(tokens, states)


def score_tags(data, spacy, nltk):
    print("\nNoun-and-verb F1")
    for name in ("twpos/daily547", "tweebank/test-unseen", "ud-ewt/test", "ud-pud/test"):
        corpus = Corpus.of([rejoin(sentence) for sentence in read(data, name)])
        chosen = {"timeline": tag(corpus.tokens) <= Tag.VERB}
        if spacy:
            chosen["spaCy"] = by_spacy(spacy, corpus)[0]
        if nltk:
            tagged = (nltk[1].tag(corpus.tokens.of(row)) for row in range(len(corpus.tokens)))
            chosen["NLTK"] = is_noun_or_verb(each for sentence in tagged for _, each in sentence)
        print(
            f"  {name:22}", *(f"{who} {noun_and_verb_f1(corpus, keep):.1f} " for who, keep in chosen.items())
        )


def score_entities(data, spacy):
    print("\nEntity-span F1 over PER, LOC and ORG (in brackets, with the label ignored)")
    for name in ("wikigold/test", "btc/test", "wnut17/test"):
        corpus = Corpus.of([rejoin(sentence) for sentence in read(data, name)])
        gold = read_states(corpus.tokens, corpus.entity_states())
        found = {"timeline": find_entities(corpus.tokens)} | (
            {"spaCy": by_spacy(spacy, corpus)[1]} if spacy else {}
        )
        print(f"  {name:22}", end=" ")
        for who, entities in found.items():
            typed, untyped = (f1(spans(entities, NAMED, by), spans(gold, NAMED, by)) for by in (True, False))
            print(f"{who} {typed:.1f} ({untyped:.1f})", end="  ")
        print()


def score_sentences(data, nltk):
    """Run a corpus's sentences together, ten at a time, and find the joins again."""
    print("\nSentence-boundary F1 on ud-pud/test")
    tokenised = [" ".join(word for word, _ in sentence) for sentence in read(data, "ud-pud/test")]
    raw = [re.sub(r" (?=[.,;:!?)”%]|['’]s|n['’]t)|(?<=[(“$]) ", "", text) for text in tokenised]
    raw = [re.sub(r'" (.*?) "', r'"\1"', text) for text in raw]
    splitters = {"timeline": lambda text: split_sentences([text]).texts}
    splitters |= {"NLTK": nltk[0].sent_tokenize} if nltk else {}

    def joins(groups):
        return {
            (i, len("".join(group[:n]).replace(" ", "")))
            for i, group in enumerate(groups)
            for n in range(1, len(group))
        }

    for name, texts in {"tokenised": tokenised, "spaces closed up": raw}.items():
        gold = [texts[start : start + 10] for start in range(0, len(texts), 10)]
        found = {who: [split(" ".join(group)) for group in gold] for who, split in splitters.items()}
        print(f"  {name:22}", *(f"{who} {f1(joins(each), joins(gold)):.1f} " for who, each in found.items()))


def timed(name, work, *inputs, size, repeats=3):
    """Print the best of some runs, in CPU time."""
    best = np.inf
    for _ in range(repeats):
        start = time.process_time()
        result = work(*inputs)
        best = min(best, time.process_time() - start)
    print(f"  {name:32} {best:7.3f} s {size / best / 1e6:8.3f} M tokens/s")
    return result


def records(data, pattern):
    paths = sorted(data.glob(pattern))
    return [
        msgspec.json.decode(line)
        for path in paths
        for line in gzip.decompress(path.read_bytes()).splitlines()
    ]


def time_posts(data, spacy, nltk):
    texts = [post["text"] for post in records(data, "people/congress/posts.jsonl.gz")]
    tokens = tokenize(texts)
    print(f"\n{len(texts):,} posts, {len(tokens.form):,} tokens; the peers read the first {PEER_SAMPLE:,}")
    for work in (tokenize, find_mentions):
        timed(work.__name__, work, texts, size=len(tokens.form))
    for work in (tag, find_entities, content_words, all_words, readability, sentiment):
        timed(work.__name__, work, tokens, size=len(tokens.form))

    sample, size = texts[:PEER_SAMPLE], tokens.offsets[PEER_SAMPLE]
    if spacy:
        timed("spaCy tokens", lambda: list(spacy.tokenizer.pipe(sample)), size=size, repeats=1)
        timed("spaCy tags", lambda: list(spacy.pipe(sample, disable=["ner"])), size=size, repeats=1)
        others = ["tok2vec", "tagger"]
        timed("spaCy entities", lambda: list(spacy.pipe(sample, disable=others)), size=size, repeats=1)
    if nltk:
        words = timed("NLTK TweetTokenizer", nltk[0].TweetTokenizer().tokenize_sents, sample, size=size)
        timed("NLTK tags", nltk[1].tag_sents, words, size=size, repeats=1)


def time_news(data, nltk):
    articles = records(data, "news/*/*/articles.jsonl.gz")
    texts = [article["text"] for article in articles]
    sentences = split_sentences(texts)
    tokens = tokenize(sentences.texts)
    days = np.array([article["time"] for article in articles], "datetime64[D]")[sentences.document]
    print(f"\n{len(texts):,} articles, {len(sentences):,} sentences, {len(tokens.form):,} tokens")
    timed("split_sentences", split_sentences, texts, size=len(tokens.form))
    timed("find_dates from texts", find_dates, sentences.texts, days, size=len(tokens.form))
    timed("find_dates from tokens", find_dates, tokens, days, size=len(tokens.form))
    if nltk:
        timed("NLTK Punkt", lambda: [*map(nltk[0].sent_tokenize, texts)], size=len(tokens.form), repeats=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=ROOT.parent / "shared" / "data")
    data = parser.parse_args().data
    start = time.process_time()
    load_labeller("tagger")
    load_labeller("entities")
    print(f"Both models load in {1000 * (time.process_time() - start):.0f} ms")
    spacy, nltk = load_spacy(), load_nltk()
    score_tags(data, spacy, nltk)
    score_entities(data, spacy)
    score_sentences(data, nltk)
    time_posts(data, spacy, nltk)
    time_news(data, nltk)


if __name__ == "__main__":
    main()
