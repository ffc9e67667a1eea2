"""A day's shortlist: its most promising sentences that an editor would let stand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from timeline.news.editing import Editor
from timeline.news.furniture import is_caption
from timeline.news.story import Floats, Rows, Story, without_terms
from timeline.text.ragged import row_of_each
from timeline.text.tagging import Tag, tag
from timeline.text.terms import Terms
from timeline.text.tfidf import tfidf
from timeline.text.tokens import Tokens, tokenize

MOST_TRIED = 2000


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The sentences that may stand for a day, with the terms of their trimmed texts."""

    day: int
    rows: Rows
    texts: list[str]
    verbs: list[str]
    """Each sentence's first verb that is no "-ing" form, or ""."""
    terms: Terms
    story: Story

    @cached_property
    def counts(self) -> csr_array:
        return self.terms.counts()

    @cached_property
    def vectors(self) -> csr_array:
        return tfidf(self.counts, idf=self.story.idf)

    @cached_property
    def particulars(self) -> csr_array:
        """The vectors without the words that run through the story."""
        return without_terms(self.vectors, self.story.is_common)

    @cached_property
    def columns(self) -> Rows:
        """The terms that the sentences hold."""
        return np.unique(self.terms.term).astype(np.int64)

    @property
    def held(self) -> Floats:
        """By sentence and one of `columns`: 1 where it holds the term."""
        held = np.zeros((len(self.rows), len(self.columns)))
        held[row_of_each(self.terms.offsets), np.searchsorted(self.columns, self.terms.term)] = 1
        return held

    @cached_property
    def words(self) -> Rows:
        return np.array([len(text.split()) for text in self.texts])

    def take(self, order: Rows) -> "Shortlist":
        texts, verbs = ([each[index] for index in order.tolist()] for each in (self.texts, self.verbs))
        return Shortlist(self.day, self.rows[order], texts, verbs, self.terms.take(order), self.story)


def make_shortlist(story: Story, day: int, edit: Editor, size: int) -> Shortlist | None:
    """Return up to `size` different sentences, or None if the editor passes none."""
    candidates = edit.candidates(day)
    spans: dict[str, int] = {}
    for row in candidates[np.argsort(-_promise(story, day, candidates), kind="stable")[:MOST_TRIED]].tolist():
        if span := edit(row):
            spans.setdefault(span, row)
            if len(spans) == size:
                break
    if not spans:
        return None
    tokens, rows = tokenize(list(spans)), np.array(list(spans.values()))
    shortlist = Shortlist(day, rows, list(spans), _first_verbs(tokens), story.terms_of(tokens), story)
    reads = np.array(
        [bool(verb) and not is_caption(text, verb) for text, verb in zip(spans, shortlist.verbs, strict=True)]
    )
    # Where most lines fail, they are headlines from a feed, or in a language that the tagger cannot read.
    return shortlist.take(np.flatnonzero(reads)) if reads.mean() >= 0.5 else shortlist


def _first_verbs(tokens: Tokens) -> list[str]:
    finite = np.array([not form.endswith("ing") for form in tokens.folded], bool)
    verbs = np.flatnonzero((tag(tokens) == Tag.VERB) & finite[tokens.form])
    holders, first = np.unique(row_of_each(tokens.offsets)[verbs], return_index=True)
    found = dict(zip(holders.tolist(), tokens.form[verbs[first]].tolist(), strict=True))
    return [tokens.folded[found[row]] if row in found else "" for row in range(len(tokens))]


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
