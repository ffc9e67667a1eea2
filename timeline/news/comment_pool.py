"""The comments that may be shown on a day: a funnel whose dearer tests see fewer comments."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.news.comment_relevance import relate
from timeline.news.comment_rules import LONGEST, SHORTEST, blemish
from timeline.news.discussions import Discussions
from timeline.news.group_vectors import Floats, Rows
from timeline.news.importance import FEATURES, Importance
from timeline.news.repeats import near_copies
from timeline.records import Articles, Comments
from timeline.text.ragged import row_of_each
from timeline.text.tokens import Kind, Texts, Tokens, tokenize

MOST_READ, MOST_JUDGED, MOST_SCORED, MOST_KEPT = 700, 300, 100, 80
"""How many of a day's comments are cut into words, put to the rules, scored, and offered."""
MOST_HEARD = 50
NEAR_COPY = 0.7
"""The cosine from which a comment repeats a better one."""
BORROWED = 0.5
"""The share of its runs of three words that a comment may have from the articles or from shown comments."""


@dataclass(frozen=True, eq=False)
class DayComments:
    """A day's candidates, no two of them near-copies."""

    rows: Rows
    scores: Floats
    """f(c), between 0 and 1."""
    similarity: Floats
    """By sentence and candidate: their cosine, or 0 where it is too weak to call an answer."""
    discussion: list[str]
    """The best candidates' texts, as evidence of which sentences matter to readers."""


class CommentPool:
    """All of a story's comments, and a memory of those shown so far."""

    def __init__(self, comments: Comments, articles: Articles, importance: Importance) -> None:
        self._comments, self._articles, self._scorer = comments, articles, importance.comment
        self._discussions = Discussions(comments, articles)
        self._article = self._discussions.article[self._discussions.group]
        self._is_reply = comments.parent_id.astype(bool) & (comments.parent_id != comments.article_id)
        self._shown: set[int] = set()

        length = np.fromiter(map(len, comments.text), np.int64, len(comments))
        votes = np.arcsinh(np.nan_to_num(comments.votes))
        self._promise = np.log(length.clip(1, 300)) + 0.3 * votes - 1.5 * self._is_reply
        eligible = np.flatnonzero((length >= SHORTEST) & (length <= LONGEST) & (votes >= 0))
        linked = self._article[eligible] >= 0
        self._by_article = _index(eligible[linked], self._article)
        self._by_day = _index(eligible[~linked], self._discussions.day)

    def candidates(self, day: np.datetime64, sentences: Sequence[str], article_rows: Rows) -> DayComments:
        """Return the best comments on a day's sentences, given each sentence's row of the articles."""
        number = int(day.astype("M8[D]").astype(np.int64))
        articles = np.union1d(article_rows, self._discussions.published.get(number, [])).astype(np.intp)
        rows = self._most_promising(number, articles)
        if not len(rows) or not len(sentences):
            return DayComments(rows[:0], np.zeros(0), np.zeros((len(sentences), 0)), [])

        tokens = tokenize([*self._comments.text[rows], *sentences])
        vectors, similarity, point, on_topic = relate(tokens, self._article[rows] >= 0)
        order = np.argsort(-(self._promise[rows] + 4 * (point + similarity.max(axis=0))), kind="stable")
        kept, blemishes = self._presentable(order[on_topic[order]][:MOST_JUDGED], rows, tokens, articles)
        if not len(kept):
            return DayComments(rows[:0], np.zeros(0), similarity[:, :0], [])
        worth = self._scorer.score(self._discussions.features(rows[kept]), FEATURES["comment"]) - blemishes
        worth += 2 * similarity[:, kept].max(axis=0)
        best = _without_copies(np.argsort(-worth, kind="stable"), vectors[kept])[:MOST_KEPT]
        # Centred, so that a day's scores mean the same whatever the site's habits of length and voting.
        rows, scores = rows[kept[best]], 1 / (1 + np.exp(-2 * (worth[best] - worth[best].mean()).clip(-9, 9)))
        return DayComments(
            rows, scores, similarity[:, kept[best]], self._comments.text[rows[:MOST_HEARD]].tolist()
        )

    def mark_shown(self, rows: Rows) -> None:
        """Keep these comments, and near-copies of them, off later days."""
        self._shown.update(_word_runs(tokenize(self._comments.text[rows]))[1].tolist())

    def _most_promising(self, day: int, articles: Rows) -> Rows:
        none = np.zeros(0, np.intp)
        rows = np.concatenate(
            [self._by_day.get(day, none), *(self._by_article.get(row, none) for row in articles)]
        )
        if len(rows) > MOST_READ:
            rows = rows[self._promise[rows] >= np.partition(self._promise[rows], -MOST_READ)[-MOST_READ]]
        rows = self._discussions.in_order(rows)
        return rows[np.argsort(-self._promise[rows], kind="stable")[:MOST_READ]]

    def _presentable(self, order: Rows, rows: Rows, tokens: Tokens, articles: Rows) -> tuple[Rows, Floats]:
        """The first in `order` that pass the rules and are in their own words, with their blemishes.

        `tokens` has the comments of `rows`, and then the day's sentences.
        """
        sources: Texts = [*self._articles.text[articles], *filter(None, self._articles.title[articles])]
        printed = np.sort(_word_runs(tokenize(sources))[1])
        holder, runs = _word_runs(tokens.take(order))
        quoted = np.searchsorted(printed, runs) < np.searchsorted(printed, runs, "right")
        repeated = np.fromiter(map(self._shown.__contains__, runs.tolist()), bool, len(runs))
        allowance = BORROWED * np.bincount(holder, minlength=len(order))
        original = np.bincount(holder, quoted | repeated, len(order)) < allowance

        news = set(tokens.take(np.arange(len(rows), len(tokens))).folded)
        kept = {}
        for place in order[original].tolist():
            row = rows[place]
            found = blemish(self._comments.text[row], self._comments.user[row], self._is_reply[row], news)
            if found is not None:
                kept[place] = found
                if len(kept) == MOST_SCORED:
                    break
        return np.array(list(kept), np.intp), np.array(list(kept.values()))


def _index(rows: Rows, key: NDArray[np.integer]) -> dict[int, Rows]:
    rows = rows[np.argsort(key[rows], kind="stable")]
    keys, starts = np.unique(key[rows], return_index=True)
    return dict(zip(keys.tolist(), np.split(rows, starts[1:]), strict=False))


def _word_runs(tokens: Tokens) -> tuple[NDArray[np.int64], NDArray[np.uint64]]:
    """Each run of three words, whatever their case and punctuation: its text, and a hash of it."""
    is_word = (tokens.form_kind <= Kind.NUMBER)[tokens.form]
    hashes = np.array([crc32(form.encode("utf-8", "replace")) for form in tokens.folded], np.uint64)
    word, row = hashes[tokens.form[is_word]], row_of_each(tokens.offsets)[is_word]
    within = row[:-2] == row[2:]
    return row[2:][within], ((word[:-2] * 1_000_003 + word[1:-1]) * 1_000_003 + word[2:])[within]


def _without_copies(order: Rows, vectors: csr_array) -> Rows:
    alike = near_copies(vectors, vectors, NEAR_COPY)
    kept: list[int] = []
    for candidate in order.tolist():
        if not alike[candidate, kept].any():
            kept.append(candidate)
    return np.array(kept, np.intp)
