import numpy as np
import pytest

from timeline.text.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Ng met Sen. J. R. Cole, R-Ark., on Jan. 5.| It rained.",
        "The U.S. Senate met at 9 a.m. Monday.| It left the U.S.| The end came.",
        "Take fruit, e.g. Bramleys, at $3.50 each.| No. 10 said no.| Fine.",
        'He said: "Go home."| She stayed.| "Why?" he asked.| "Why not?" Ada Cole said.',
        "“We left the U.S.”| Cole nodded.| (Nobody knew.)| 20 people came!| Really?!| Yes.",
        "It was ... odd.| Wait...| The door opened.",
        "It isn't.| Cole's.| See example.com/a.B now.",
        "Mr. Cole said `` no . ''| He left -LRB- at last . -RRB-| `` Why ? '' she asked .",
        '" We won , " he said .| " It is over . "| They left .',
        "this is bad.| we should go",
        "1. Buy milk.| 2. Go home.",
        "The talks ended.|The next day they met.",
        "今日は晴れ。|「明日は雨。」|本当？",
        "Это конец.| Всё хорошо.",
        "A headline\n|The story begins\n\n|and goes on.",
        "The council met on Monday and voted to\nclose the old bridge, which the Mayor of\n"
        "Leeds had opened.\n|It fell.",
    ],
)
def test_splits_at_the_bars(marked):
    assert split_sentences([marked.replace("|", "")]).texts == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n", " \n * * * \n"])
def test_positions_and_paragraphs(newline):
    found = split_sentences(["", f"One. Two.{newline}Three.{newline}", " ... ", "Four"])
    assert found.texts == ["One.", "Two.", "Three.", "Four"]
    assert found.document.tolist() == [1, 1, 1, 3]
    assert found.position.tolist() == [0, 1, 2, 0]
    assert found.paragraph.tolist() == [0, 0, 1, 0]


def test_sentences_are_verbatim_in_order_and_lose_no_letter(odd_texts):
    found = split_sentences(odd_texts)
    same = np.diff(found.document) == 0
    assert (found.start[1:] >= found.end[:-1])[same].all()
    assert all(text and text == text.strip() for text in found.texts)
    assert [*filter(str.isalnum, "".join(found.texts))] == [*filter(str.isalnum, "".join(odd_texts))]
