from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from timeline.text.terms import all_words, content_words
from timeline.text.tfidf import inverse_frequency, tfidf, unit_rows
from timeline.text.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "@bo I have happily accepted a wonderful job at Ada’s lab! https://example.org",
            "accept job ada lab",
        ),
        ("so very #blessed 😀 2020", "bless"),
        ("Hoy empiezo un trabajo nuevo en Madrid", "empiezo trabajo nuevo madrid"),
        ("Ich habe heute endlich geheiratet", "endlich geheiratet"),
        ("Мы быстро переехали", "мы быстро переехали"),
        ("We finally visited 北京 and the wall", "visit 北京 wall"),
        ("it is what it is", ""),
    ],
)
def test_content_words(text, expected):
    assert content_words(tokenize([text])).of(0) == expected.split()


def test_spellings_of_one_word_share_a_term():
    terms = all_words(
        tokenize(["Café cafe\u0301 CAFÉ #café café's ｃａｆé", "Moving moved moved", "US U.S. us"])
    )
    assert terms.counts().toarray().tolist() == [[6, 0, 0], [0, 3, 0], [0, 0, 2]]
    assert terms.spelling[:2] == ["café", "moved"]


def test_stop_words_can_be_kept():
    assert all_words(tokenize(["The end."]), stop_words=True).of(0) == ["the", "end"]


@pytest.mark.parametrize("extract", [all_words, content_words])
def test_terms_do_not_depend_on_the_order_of_texts(odd_texts, extract):
    order = np.random.default_rng(0).permutation(len(odd_texts))
    taken, shuffled = (
        extract(tokenize(odd_texts)).take(order),
        extract(tokenize([odd_texts[i] for i in order])),
    )
    assert taken.vocabulary == shuffled.vocabulary == sorted(set(taken.vocabulary))
    assert taken.spelling == shuffled.spelling
    assert np.array_equal(taken.term, shuffled.term)
    assert np.array_equal(taken.offsets, shuffled.offsets)


def test_counts_tally_the_terms_and_leave_them_alone(odd_texts):
    terms = all_words(tokenize(odd_texts[:200]))
    before = [terms.of(row) for row in range(200)]
    for row, counts in enumerate(terms.counts().toarray()):
        assert {terms.vocabulary[i]: counts[i] for i in np.flatnonzero(counts)} == Counter(before[row])
        assert terms.of(row) == before[row]


@pytest.mark.parametrize("binary", [False, True])
def test_tfidf_equals_scikit_learn(odd_texts, binary):
    counts = all_words(tokenize(odd_texts[:300])).counts()
    ours = tfidf(counts, binary=binary)
    assert ours.dtype == np.float32
    theirs = TfidfTransformer().fit_transform(counts.sign() if binary else counts)
    np.testing.assert_allclose(ours.toarray(), theirs.toarray(), atol=1e-6)
    some = tfidf(counts[:9], binary=binary, idf=inverse_frequency(counts))
    np.testing.assert_array_equal(some.toarray(), ours[:9].toarray())


def test_unit_rows_sums_repeated_cells_and_keeps_zero_rows():
    matrix = csr_array(([1.0, 2.0, 4.0, 0.0], [0, 0, 1, 1], [0, 3, 4]), shape=(2, 2))
    np.testing.assert_allclose(unit_rows(matrix).toarray(), [[0.6, 0.8], [0, 0]])
    assert matrix.data.tolist() == [1, 2, 4, 0]
