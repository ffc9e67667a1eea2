"""The sentence table: every sentence of a story, with its terms and the days that it belongs to.

Days are whole numbers, counted from 1970-01-01.
"""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.errors import InputError
from timeline.news.keywords import articles_about, guess_keywords, keyword_share
from timeline.parallel import thread_map
from timeline.records import Articles
from timeline.text.dates import DateMentions, Precision, find_dates
from timeline.text.ragged import row_of_each, select
from timeline.text.sentences import split_sentences
from timeline.text.terms import Terms, all_words
from timeline.text.tfidf import inverse_frequency, tfidf, unit_rows
from timeline.text.tokens import Kind, Texts, Tokens, tokenize

Rows = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

EPOCH = datetime.date(1970, 1, 1)
LEAD = 3
"""How many of an article's sentences count as its lead."""
COMMON = 0.03
"""A term in this share of a long story's sentences runs through it."""
OPENING = 5
"""An article's first so many sentences date it, if they name one of the last so many days."""


@dataclass(frozen=True, eq=False)
class Story:
    """One row for each sentence, in the order of publication."""

    articles: Articles
    article_day: Rows
    text: list[str]
    article: Rows
    position: Rows
    published: Rows
    length: Rows
    """In words."""
    terms: Terms
    counts: csr_array
    keywords: tuple[str, ...]
    """Those given, or else the commonest names of the leads."""
    keyword_share: Floats
    """The share of the keywords that a sentence holds."""
    mentions: DateMentions

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def has_keyword(self) -> Flags:
        return self.keyword_share > 0

    @cached_property
    def idf(self) -> NDArray[np.float32]:
        return inverse_frequency(self.counts)

    @cached_property
    def tfidf(self) -> csr_array:
        return tfidf(self.counts, idf=self.idf)

    @cached_property
    def column(self) -> dict[str, int]:
        """Each stem's column in `counts`."""
        return {stem: column for column, stem in enumerate(self.terms.vocabulary)}

    @cached_property
    def keyword_terms(self) -> Floats:
        """For each term, 1 if it is part of a keyword."""
        words = [*self.keywords, *(keyword.replace("-", " ") for keyword in self.keywords)]
        return self.flag_terms(all_words(tokenize(words)).vocabulary)

    @cached_property
    def frequency(self) -> Floats:
        """For each term, how many sentences hold it."""
        return self.holders(np.arange(len(self)))

    @cached_property
    def is_common(self) -> Flags:
        """For each term, whether it runs through a long story, and so tells no day from another."""
        return self.frequency > max(COMMON * len(self), 100)

    @cached_property
    def focus(self) -> Floats:
        """For each article, from 0 to 1, how many of its sentences hold a keyword."""
        sizes = np.bincount(self.article, minlength=len(self.articles))
        share = np.bincount(self.article, self.has_keyword, len(self.articles)) / (sizes + 2)
        focus: Floats = np.minimum((share + 1e-6) / (np.quantile(share, 0.9) + 1e-6), 1)
        return focus

    @cached_property
    def relevance(self) -> Floats:
        """1 for a sentence with a keyword, and up to about a half for others, by their article's focus."""
        return np.where(self.has_keyword, 1, 0.5 * self.focus[self.article] + 0.02)

    @cached_property
    def prominence(self) -> Floats:
        """Relevance that falls away down the article."""
        return self.relevance / (1 + self.position)

    @cached_property
    def dated(self) -> tuple[Rows, Rows, Flags]:
        """Each sentence's mentions of single days, by day: rows, days, and whether a month is named."""
        exact = np.flatnonzero(self.mentions.precision == Precision.DAY)
        rows, days = self.mentions.row[exact].astype(np.int64), self.mentions.day[exact].astype(np.int64)
        first = np.unique(days * len(self) + rows, return_index=True)[1]
        return rows[first], days[first], self.mentions.explicit[exact[first]]

    @cached_property
    def reported(self) -> Rows:
        """The day that each sentence's article reports: a recent day that it opens with, or its own."""
        rows, days, _ = self.dated
        gap = self.published[rows] - days
        opening = np.flatnonzero((gap >= 0) & (gap < OPENING) & (self.position[rows] < OPENING))
        opening = opening[np.argsort(rows[opening], kind="stable")]
        articles, first = np.unique(self.article[rows[opening]], return_index=True)
        reported = self.article_day.copy()
        reported[articles] = days[opening[first]]
        return reported[self.article]

    def reporting(self, day: int) -> Rows:
        """The sentences of the articles that report a day."""
        rows = self.published_in(day, day + OPENING)
        return rows[np.flatnonzero(self.reported[rows] == day)]

    def published_in(self, first: int, last: int) -> Rows:
        """The sentences published from one day to another."""
        return np.arange(*np.searchsorted(self.published, [first, last + 1]), dtype=np.int64)

    def mentioning(self, day: int) -> Rows:
        rows, days, _ = self.dated
        return rows[slice(*np.searchsorted(days, [day, day + 1]))]

    def candidates(self, day: int) -> Rows:
        """The sentences that were published on a day or mention it, and the leads that report it."""
        mentions, reporting = self.mentioning(day), self.reporting(day)
        # A date further down the article may be that of some other event.
        opens_with_day = np.isin(self.article[reporting], self.article[mentions[self.position[mentions] < 2]])
        leads = reporting[opens_with_day & (self.position[reporting] < LEAD)]
        return np.unique(np.concatenate([self.published_in(day, day), mentions, leads]))

    def around(self, day: int) -> Rows:
        """The sentences that mention a day, or were published on it or on the next."""
        return np.union1d(self.mentioning(day), self.published_in(day, day + 1))

    def holders(self, rows: Rows, weights: Floats | None = None) -> Floats:
        """For each term, how many of these sentences hold it, or their total weight."""
        offsets, items = select(self.counts.indptr, rows)
        spread = None if weights is None else np.repeat(weights, np.diff(offsets))
        return np.bincount(self.counts.indices[items], spread, self.counts.shape[1]).astype(np.float64)

    def flag_terms(self, stems: Iterable[str]) -> Floats:
        """For each term, 1 if it is one of these, and else 0."""
        flags = np.zeros(self.counts.shape[1])
        flags[[self.column[stem] for stem in stems if stem in self.column]] = 1
        return flags

    def terms_of(self, texts: Texts | Tokens) -> Terms:
        """The terms of other texts, in the story's vocabulary. Terms outside it are dropped."""
        terms = all_words(texts if isinstance(texts, Tokens) else tokenize(texts))
        columns = np.array([self.column.get(stem, -1) for stem in terms.vocabulary], np.int32)[terms.term]
        known = columns >= 0
        offsets = np.searchsorted(row_of_each(terms.offsets)[known], np.arange(len(terms) + 1))
        return Terms(offsets, columns[known], self.terms.vocabulary, self.terms.spelling)


def without_terms(vectors: csr_array, terms: Flags) -> csr_array:
    """Tf-idf rows of unit length again, once some terms are taken out."""
    vectors = vectors.copy()
    vectors.data *= ~terms[vectors.indices]
    vectors.eliminate_zeros()
    return unit_rows(vectors)


def day_number(date: datetime.date) -> int:
    return (date - EPOCH).days


def date_of(day: int) -> datetime.date:
    return EPOCH + datetime.timedelta(int(day))


def build_story(articles: Articles, keywords: Sequence[str] = (), n_jobs: int | None = None) -> Story:
    """Cut the articles into sentences. Reprints are left out, and so are articles with no keyword."""
    articles = _first_printings(articles)
    if keywords:
        articles = articles_about(articles, keywords)
    article_day = articles.days().astype(np.int64)
    sentences = split_sentences(articles.text)
    if not len(sentences):
        raise InputError("the articles hold no sentences")
    article = sentences.document.astype(np.int64)
    tokens = tokenize(sentences.texts)
    written = article_day[article].astype("datetime64[D]")
    readings: list[Callable[[], Any]] = [partial(all_words, tokens), partial(find_dates, tokens, written)]
    terms, mentions = thread_map(lambda read: read(), readings, n_jobs)
    position = sentences.position.astype(np.int64)
    keywords = tuple(keywords) or guess_keywords(terms, article, position < LEAD)
    return Story(
        articles=articles,
        article_day=article_day,
        text=list(sentences.texts),
        article=article,
        position=position,
        published=article_day[article],
        length=tokens.total(tokens.form_kind != Kind.PUNCTUATION),
        terms=terms,
        counts=terms.counts(),
        keywords=keywords,
        keyword_share=keyword_share(tokens, keywords),
        mentions=mentions,
    )


def _first_printings(articles: Articles) -> Articles:
    articles = articles.chronological()
    articles = articles.take(np.argsort(articles.days(), kind="stable"))
    first: dict[str, int] = {}
    for row, text in enumerate(articles.text):
        first.setdefault(text, row)
    return articles.take(np.fromiter(first.values(), np.intp))
