import pytest

from timeline.text.readability import count_syllables, readability
from timeline.text.sentiment import sentiment
from timeline.text.tokens import tokenize


def test_grades_follow_their_formulas():
    # Seven words of eleven syllables in two sentences, and one word of three syllables or more.
    grades = readability(tokenize(["", "... The cat sat! ! It wanted a celebration", "?! 😀", "Go"]))
    assert grades.flesch_kincaid == pytest.approx([0, 0.39 * 3.5 + 11.8 * 11 / 7 - 15.59, 0, -3.4])
    assert grades.gunning_fog == pytest.approx([0, 0.4 * (3.5 + 100 / 7), 0, 0.4])


def test_syllables():
    words = {
        "e": 1,
        "the": 1,
        "whale": 1,
        "little": 2,
        "boxes": 2,
        "makes": 1,
        "agreed": 2,
        "мир": 1,
        "family": 3,
    }
    assert count_syllables([*words]).tolist() == [*words.values()]


def test_sentiment_counts_each_use_in_any_case():
    counts = sentiment(tokenize(["GOOD, good, awful :D", "", "a table for 1432"]))
    assert (counts.positive.tolist(), counts.negative.tolist()) == ([3, 0, 0], [1, 0, 0])
