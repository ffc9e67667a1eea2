"""Every function of the layer, on batches that are empty, odd, huge or shared between threads."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from timeline.text.dates import find_dates
from timeline.text.entities import find_entities
from timeline.text.readability import readability
from timeline.text.sentences import split_sentences
from timeline.text.sentiment import sentiment
from timeline.text.terms import all_words, content_words
from timeline.text.tfidf import tfidf
from timeline.text.tokens import tokenize


def analyse(texts):
    tokens = tokenize(texts)
    by_text = [*readability(tokens), *sentiment(tokens)]
    by_text += [tfidf(extract(tokens).counts()).sum(axis=1) for extract in (all_words, content_words)]
    assert all(values.shape == (len(texts),) and np.isfinite(values).all() for values in by_text)
    dates = find_dates(tokens, ["2020-02-29"] * len(texts)).day.tolist()
    return (
        [v.tolist() for v in by_text],
        dates,
        find_entities(tokens).names(tokens),
        split_sentences(texts).texts,
    )


@pytest.mark.parametrize("texts", [[], [""], ["", " \n"], ["\ud800"], ["\0"], ["@a"], ["."]])
def test_texts_with_no_words_give_nothing(texts):
    assert analyse(texts)[1:3] == ([], [])


@pytest.mark.parametrize(
    "piece", ["a", "a.", "a-", "@a.", "1️⃣", "1.", ". ", '."', "東", "www.(", "May 3 ", "Ada "]
)
def test_a_huge_text(piece):
    text = piece * (200_000 // len(piece))
    assert tokenize([text]).end[-1] == len(text.rstrip())
    analyse([text])


def test_threads_give_the_same_results(odd_texts):
    batches = [odd_texts[start::8] for start in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyse, batches)) == [analyse(batch) for batch in batches]
