import numpy as np
import pytest

from timeline.text.tokens import Kind, find_mentions, tokenize


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        (
            Kind.WORD,
            "don't don’t far-off COVID-19 U.S. e.g. AT&T 5pm naïve nai\u0308ve Привет नमस्ते مرحبا 안녕",
        ),
        (Kind.NUMBER, "7 1,000.5 9:30 2003-03-16 3/4 21st 1990s ٣٤"),
        (Kind.HANDLE, "@ada @Ada_99 @ada@example.social @ada.bsky.social @a-b.bsky.social @example.com"),
        (Kind.HASHTAG, "#Mars2020 #2020vision #été #東京 #a_b"),
        (Kind.LINK, "https://example.org/a?b=c#d http://example.org/a_(b)"),
        (
            Kind.LINK,
            "www.example.it example.com/x a.b@example.org",
        ),
        (Kind.EMOJI, "😀 👍🏽 👨‍👩‍👧 🇺🇦 ❤️ 1️⃣ :) :-( ;D <3"),
        (Kind.PUNCTUATION, "... ?! -- `` '' -LRB- &amp; $ @ #"),
    ],
)
def test_each_is_one_token_of_its_kind(kind, spellings):
    for spelling in spellings.split():
        tokens = tokenize([spelling, f"( {spelling} )"])
        assert tokens.of(0) == [spelling]
        assert tokens.of(1) == ["(", spelling, ")"]
        assert tokens.form_kind[tokens.form[0]] == kind


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(see https://example.org/a).", "( see https://example.org/a ) ."),
        ("[here](https://example.org)", "[ here ] ( https://example.org )"),
        ("Thanks @ada.See @bo's", "Thanks @ada . See @bo 's"),
        ("done.it was #1", "done . it was # 1"),
        ("did n't , Ada 's", "did n't , Ada 's"),
        ("'quoted' $5.", "' quoted ' $ 5 ."),
        ("🇺🇦🇵🇱hi😀😀", "🇺🇦 🇵🇱 hi 😀 😀"),
        ("a\0b\u200bc\xa0d", "a b c d"),
        ("我爱北京。", "我爱 爱北 北京 。"),
        ("東京でラーメンをiPhoneで", "東京 で ラーメン を iPhone で"),
        ("ภาษาไทย", "ภาษ าษา ษาไ าไท ไทย"),
    ],
)
def test_cuts(text, expected):
    assert tokenize([text]).of(0) == expected.split()


def test_spans_hold_the_forms(odd_texts):
    tokens = tokenize(odd_texts)
    assert len(set(tokens.forms)) == len(tokens.forms) > 512  # Enough for the table to grow.
    for row, text in enumerate(odd_texts):
        items = slice(*tokens.offsets[row : row + 2])
        spans = list(zip(tokens.start[items], tokens.end[items], strict=True))
        assert [text[start:end] for start, end in spans] == tokens.of(row)
        covered = {i for start, end in spans for i in range(start, end)}
        assert all(i in covered for i, character in enumerate(text) if character.isalnum())


def test_a_kind_does_not_depend_on_where_the_form_is_first_met(odd_texts):
    one, other = (
        dict(zip(t.forms, t.form_kind, strict=True)) for t in map(tokenize, [odd_texts, odd_texts[::-1]])
    )
    assert one == other


@pytest.mark.parametrize("rows", [[], [5], [9, 2, 9, -1], np.arange(1000), np.arange(2000) % 3 == 0])
def test_take_equals_tokenizing_those_texts(odd_texts, rows):
    texts = np.array(odd_texts, object)
    taken, direct = tokenize(texts).take(rows), tokenize(texts[rows])
    assert [taken.of(row) for row in range(len(taken))] == [direct.of(row) for row in range(len(direct))]
    assert sorted(taken.forms) == sorted(direct.forms)
    assert np.array_equal(taken.form_kind[taken.form], direct.form_kind[direct.form])
    assert np.array_equal(taken.start, direct.start)


def test_mentions_are_the_handle_tokens(odd_texts):
    tokens = tokenize(odd_texts)
    handles = {form for form, kind in zip(tokens.forms, tokens.form_kind, strict=True) if kind == Kind.HANDLE}
    expected = [(row, t[1:].casefold()) for row in range(len(tokens)) for t in tokens.of(row) if t in handles]
    assert len(expected) > 100
    assert list(zip(*find_mentions(odd_texts), strict=True)) == expected


@pytest.mark.parametrize("texts", [[None], [b"bytes"], 3, "one text"])
def test_only_a_batch_of_strings_is_accepted(texts):
    with pytest.raises(TypeError):
        tokenize(texts)
