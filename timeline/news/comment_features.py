"""What the importance of a comment is judged from. A feature that cannot be had is NaN."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from timeline.news.group_vectors import (
    Floats,
    GroupVectors,
    Rows,
    group_mean,
    group_rank,
    group_vectors,
)
from timeline.records import Comments
from timeline.text.entities import Label, find_entities
from timeline.text.readability import readability
from timeline.text.sentiment import sentiment
from timeline.text.stopwords import word_set
from timeline.text.terms import all_words
from timeline.text.tfidf import unit_rows
from timeline.text.tokens import Kind, Tokens, tokenize

FIRST_PERSON = word_set("i i'd i'm i've me mine my myself")
WORD_CLASSES = {
    "second person": word_set("you you're your yours"),
    "family": word_set("children daughter family father friend friends husband kids mother parents son wife"),
    "contrast": word_set("although but however while yet"),
}
STANDING = ("votes", "rank by votes", "replies", "delay")
WRITING = (
    *("length", "length up to 100 words", "length within the discussion", "sentences", "paragraphs"),
    *("entities", "people", "places", "has a URL", "Flesch-Kincaid", "Gunning-Fog", "word length"),
    *("positive words", "negative words", "sentiment words", "questions", "exclamations", "asides"),
    *("careless typing", "opens with a quotation", "first person", *WORD_CLASSES),
)
SUBJECT = ("mean tf-idf", "centrality", "headline overlap", "article overlap")
NAMES = (*STANDING, *WRITING, *SUBJECT)

CARELESS = re.compile(r"^[a-z]|[,.](?<=[a-z].)[a-z]{2}| [,.?!]| i ")
PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\S")
SENTENCE_END = re.compile(r"[.!?]\s")


def standing_features(comments: Comments, group: Rows) -> Floats:
    """Return the `STANDING` columns, which need whole discussions but not their text."""
    replies = np.full(len(comments), np.nan)
    is_reply = np.not_equal(comments.parent_id, None)  # type: ignore[call-overload]
    # In a discussion with no reply at all, the source may just not have recorded them.
    threaded = np.bincount(group, is_reply)[group] > 0
    children = Counter(comments.parent_id[is_reply].tolist())
    replies[threaded] = [children.get(name, 0) for name in comments.id[threaded].tolist()]

    # Hours since the article's first comment, since many sources give only the day of publication.
    timed = ~(np.isnat(comments.time) | comments.date_only) & comments.article_id.astype(bool)
    hours = np.where(timed, comments.time.view(np.int64) / 3600, np.nan)
    opened = np.full(len(comments), np.inf)
    np.fmin.at(opened, group, hours)
    delay = np.log1p(10 * np.minimum(hours - opened[group], 72))

    votes = np.arcsinh(comments.votes.clip(-1e9, 1e9))
    return np.column_stack([votes, group_rank(votes, group), np.log1p(replies), delay])


def text_features(
    texts: Sequence[str], group: Rows, titles: Sequence[str], articles: Sequence[str]
) -> Floats:
    """Return the `WRITING` and `SUBJECT` columns. A group's title and article may be empty."""
    n, n_groups = len(texts), len(titles)
    tokens = tokenize([*texts, *titles, *articles])
    terms = all_words(tokens)
    vectors = group_vectors(terms.offsets, terms.term, np.concatenate([group, *[np.arange(n_groups)] * 2]))
    own = vectors.part(0, n)
    n_terms = own.counts.sum(axis=1)
    return np.column_stack(
        [
            *_writing(texts, tokens.take(np.arange(n)), group),
            group_rank(own.counts @ own.idf / np.where(n_terms > 0, n_terms, np.nan), group),
            _centrality(own, group),
            _overlap(own, vectors.part(n, n + n_groups), group),
            _overlap(own, vectors.part(n + n_groups), group),
        ]
    )


def _writing(texts: Sequence[str], tokens: Tokens, group: Rows) -> list[Floats]:
    is_word = tokens.form_kind == Kind.WORD
    words = tokens.total(is_word).astype(np.float64)

    def rate(counts: np.ndarray) -> Floats:
        root: Floats = np.sqrt(counts / (words + 10))
        return root

    def rate_of(test: Callable[[str], bool], forms: list[str]) -> Floats:
        return rate(tokens.total(np.fromiter(map(test, forms), bool, len(forms))))

    letters = tokens.total(np.fromiter(map(len, tokens.forms), np.int64).clip(max=15) * is_word)
    entities = find_entities(tokens)
    people, places = (entities.row[entities.label == label] for label in (Label.PER, Label.LOC))
    first_person = tokens.total(np.array([form in FIRST_PERSON for form in tokens.folded], bool))
    positive, negative = sentiment(tokens)
    # Every count is capped or is a rate, so that a wall of text cannot win by its size.
    return [
        np.log1p(np.minimum(words, 300)),
        np.minimum(words, 100),
        np.minimum(words, 100) - group_mean(np.minimum(words, 100), group),
        np.log1p([min(len(SENTENCE_END.findall(text)), 15) for text in texts]),
        np.log1p([min(len(PARAGRAPH_BREAK.findall(text)), 10) for text in texts]),
        *(rate(np.bincount(rows, minlength=len(texts))) for rows in (entities.row, people, places)),
        np.sign(tokens.total(tokens.form_kind == Kind.LINK), dtype=np.float64),
        *(grade.clip(0, 20) for grade in readability(tokens)),
        letters / (words + 1),
        rate(positive),
        rate(negative),
        rate(positive + negative),
        rate_of(lambda form: form[0] == "?", tokens.forms),
        rate_of(lambda form: form[0] == "!", tokens.forms),
        rate_of(lambda form: form[0] == "(", tokens.forms),
        np.log1p([min(len(CARELESS.findall(text)), 10) for text in texts]),
        np.array([text.startswith(('"', "“", ">")) for text in texts], np.float64),
        np.log1p(np.minimum(first_person, 10)),
        *(rate_of(members.__contains__, tokens.folded) for members in WORD_CLASSES.values()),
    ]


def _centrality(comments: GroupVectors, group: Rows) -> Floats:
    """The root of each comment's cosine with the sum of the others in its group."""
    own = np.sign(comments.counts.sum(axis=1))
    # Not tf-idf: in a short discussion, the words that comments share would get the least weight.
    unit = unit_rows(comments.counts).astype(np.float64)
    with_all = unit @ unit.sum(axis=0)
    others = np.bincount(group, with_all)[group] - 2 * with_all + own
    cosine = (with_all - own) / np.sqrt(np.where(others > 0.5, others, np.nan))
    root: Floats = np.sqrt(cosine.clip(0))
    return root


def _overlap(comments: GroupVectors, documents: GroupVectors, group: Rows) -> Floats:
    """The root of each comment's cosine with its group's document."""
    has_terms = np.diff(documents.unit.indptr) > 0
    return np.where(has_terms[group], np.sqrt(comments.unit @ documents.unit.sum(axis=0)), np.nan)
