"""A day's shortlist: its most promising sentences that an editor would let stand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from timeline.news.editing import excerpt, trim
from timeline.news.story import Floats, Rows, Story
from timeline.text.terms import Terms
from timeline.text.tfidf import tfidf

Editor = Callable[[int], str | None]
"""From a sentence's row to the span of it that may be shown."""

MOST_TRIED = 2000


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The sentences that may stand for a day, with the terms of their trimmed texts."""

    day: int
    rows: Rows
    texts: list[str]
    terms: Terms
    idf: Floats

    @cached_property
    def counts(self) -> csr_array:
        return self.terms.counts()

    @cached_property
    def vectors(self) -> csr_array:
        return tfidf(self.counts, idf=self.idf)

    @cached_property
    def columns(self) -> Rows:
        """The terms that the sentences hold."""
        return np.unique(self.terms.term).astype(np.int64)

    @cached_property
    def held(self) -> Floats:
        """By sentence and one of `columns`: 1 where it holds the term."""
        held = np.zeros((len(self.rows), len(self.columns)))
        sentence = np.repeat(np.arange(len(self.rows)), np.diff(self.terms.offsets))
        held[sentence, np.searchsorted(self.columns, self.terms.term)] = 1
        return held

    @cached_property
    def words(self) -> Rows:
        return np.array([len(text.split()) for text in self.texts])

    def take(self, order: Rows) -> "Shortlist":
        texts = [self.texts[index] for index in order.tolist()]
        return Shortlist(self.day, self.rows[order], texts, self.terms.take(order), self.idf)


def strict_editor(story: Story, most_words: float = np.inf) -> Editor:
    """An editor that passes only the sentences that stand alone and fit a day's budget."""
    alone = np.bincount(story.article)[story.article] == 1

    def edit(row: int) -> str | None:
        span = excerpt(story.text[row], alone[row])
        return span if span and len(span.split()) <= most_words else None

    return edit


def lenient_editor(story: Story, most_words: float = np.inf) -> Editor:
    """An editor for a story of which the strict one leaves nothing. It strikes out only furniture."""

    def edit(row: int) -> str | None:
        span = trim(story.text[row])
        return span if span and len(span.split()) <= most_words else None

    return edit


def make_shortlist(story: Story, day: int, edit: Editor, size: int) -> Shortlist | None:
    """Return up to `size` different sentences, or None if the editor passes none."""
    candidates = story.candidates(day)
    spans: dict[str, int] = {}
    for row in candidates[np.argsort(-_promise(story, day, candidates), kind="stable")[:MOST_TRIED]].tolist():
        if span := edit(row):
            spans.setdefault(span, row)
            if len(spans) == size:
                break
    if not spans:
        return None
    texts = list(spans)
    return Shortlist(day, np.array(list(spans.values())), texts, story.terms_of(texts), story.idf)


def _promise(story: Story, day: int, candidates: Rows) -> Floats:
    """A cheap first ranking: early or dated sentences, whose words the day's leads and mentions share."""
    mentions = story.mentioning(day)
    share = story.holders(mentions, story.relevance[mentions]) / (story.relevance[mentions].sum() + 1)
    for later, weight in enumerate((1, 0.5)):
        rows = story.published_in(day + later, day + later)
        share += weight * story.holders(rows, story.prominence[rows]) / (story.prominence[rows].sum() + 1)
    held = story.counts[candidates].sign()
    bonus = 1 + 0.5 * np.isin(candidates, mentions) + 0.5 / (1 + story.position[candidates])
    promise: Floats = bonus * (held @ np.sqrt(share)) / (np.diff(held.indptr) + 8)
    return promise
