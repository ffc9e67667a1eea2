from pathlib import Path

import pytest

from timeline.text.entities import Label, find_entities, read_states
from timeline.text.tagging import Tag, tag
from timeline.text.tokens import tokenize


@pytest.fixture
def corpora(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "training")
    import tagger_data

    return tagger_data


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("President Ana Quillfeather's aides left Norway.", ["Ana Quillfeather PER", "Norway LOC"]),
        ("`` No , '' Varnado told the BBC -LRB- twice -RRB- .", ["Varnado PER", "BBC ORG"]),
        ("French troops reached the city of Zarnovia on Monday.", ["French MISC", "Zarnovia LOC"]),
        ("@ada see you in #London https://example.org", ["London LOC"]),
        ("Nothing happened on Tuesday.", []),
    ],
)
def test_entities(text, expected):
    tokens = tokenize([text])
    found = find_entities(tokens)
    assert [f"{n} {Label(k).name}" for n, k in zip(found.names(tokens), found.label, strict=True)] == expected


def test_a_text_is_labelled_alike_in_any_batch(odd_texts):
    tokens = tokenize(odd_texts)
    tags, entities = tag(tokens), find_entities(tokens)
    assert (tokens.offsets[entities.row] <= entities.first).all()
    assert (entities.last < tokens.offsets[entities.row + 1]).all()
    for row in range(100):
        alone, (start, stop) = tokenize([odd_texts[row]]), tokens.offsets[row : row + 2]
        assert tag(alone).tolist() == tags[start:stop].tolist()
        assert (find_entities(alone).last + start).tolist() == entities.last[entities.row == row].tolist()


def test_nouns_and_verbs_of_held_out_tweets(shared, corpora):
    corpus = corpora.Corpus.of(corpora.read(shared / "data", "twpos/daily547"))
    assert corpora.noun_and_verb_f1(corpus, tag(corpus.tokens) <= Tag.VERB) >= 95


def test_entities_of_held_out_prose(shared, corpora):
    corpus = corpora.Corpus.of(corpora.read(shared / "data", "wikigold/test"))
    found, gold = find_entities(corpus.tokens), read_states(corpus.tokens, corpus.entity_states())
    assert corpora.f1(corpora.spans(found, [*Label][:3]), corpora.spans(gold, [*Label][:3])) >= 65
