"""Which discussion each comment is part of: its article's, or else its day's."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from timeline.news.comment_features import standing_features, text_features
from timeline.news.group_vectors import Floats, Rows
from timeline.records import Articles, Comments

BATCH_CHARACTERS = 2_000_000
MOST_ARTICLES, SUBJECT_CHARACTERS = 50, 15_000
"""How much of a day's news its comments are compared with. The articles share the characters equally."""


class Discussions:
    """Comments in groups, numbered in an order that does not depend on the input's."""

    def __init__(self, comments: Comments, articles: Articles | None) -> None:
        self.comments, self.articles = comments, articles
        self.day = comments.days().view(np.int64)
        self.published: dict[int, list[int]] = defaultdict(list)
        """The rows of `articles` by day."""
        row_of = {} if articles is None else self._index(articles)
        # A comment may name its article by id or by address.
        ids = {name: articles.id[row] for name, row in row_of.items()} if articles else {}
        named = [ids.get(name, name) for name in comments.article_id.tolist()]
        names = sorted(set(filter(None, named)))
        number = {name: group for group, name in enumerate(names)}
        self.group = np.array([number.get(name, -1) for name in named], np.intp)
        loose = self.group < 0
        days, day_number = np.unique(self.day[loose], return_inverse=True)
        self.group[loose] = len(names) + day_number
        self.size = len(names) + len(days)

        self.article = np.array([row_of.get(name, -1) for name in names] + [-1] * len(days), np.intp)
        """Each group's row of `articles`, or -1."""

        self._by_group = np.argsort(self.group, kind="stable")
        self._starts = np.searchsorted(self.group[self._by_group], np.arange(self.size + 1))
        self._standing = standing_features(comments, self.group)

    def _index(self, articles: Articles) -> dict[str, int]:
        """Fill `published`, and return the articles' rows by address and by id."""
        order = sorted(range(len(articles)), key=lambda row: (articles.id[row], articles.text[row]))
        days = articles.days().view(np.int64).tolist()
        for row in order:
            if not np.isnat(articles.time[row]):
                self.published[days[row]].append(row)
        return {names[row]: row for names in (articles.url, articles.id) for row in order if names[row]}

    def members(self, group: int) -> Rows:
        """Return a group's comments."""
        return self._by_group[self._starts[group] : self._starts[group + 1]]

    def in_order(self, rows: Rows) -> Rows:
        """Sort comments by their content, since even a sum depends on the order of its terms."""
        keys = zip(
            self.comments.id[rows].tolist(), self.comments.text[rows].tolist(), rows.tolist(), strict=True
        )
        return np.array([row for _, _, row in sorted(keys)], np.intp)

    def subject(self, group: int) -> tuple[str, str]:
        """Return the headline and the text of a group's article, or else those of the day that it began."""
        rows = [self.article[group]]
        if self.article[group] < 0:
            rows = self.published.get(self.day[self.members(group)].min(), [])[:MOST_ARTICLES]
        if self.articles is None or not rows:
            return "", ""
        bodies = self.articles.text[rows][has_body(self.articles, rows)]
        leads = (body[: SUBJECT_CHARACTERS // len(bodies)] for body in bodies)
        return "\n".join(filter(None, self.articles.title[rows])), "\n".join(leads)

    def features(self, rows: Rows) -> Floats:
        """Return the features of some comments, comparing each one's text with those of its group here."""
        groups, group = np.unique(self.group[rows], return_inverse=True)
        titles, texts = zip(*map(self.subject, groups.tolist()), strict=True)
        written = text_features(self.comments.text[rows].tolist(), group, titles, texts)
        return np.hstack([self._standing[rows], written])

    def batches(self) -> Iterator[Rows]:
        """Yield every comment once, in whole groups of a bounded total size."""
        sizes = np.bincount(self.group, [len(text) for text in self.comments.text], self.size)
        sizes = np.add(sizes, [sum(map(len, self.subject(group))) for group in range(self.size)])
        for first, stop in batch_bounds(sizes):
            yield self.in_order(self._by_group[self._starts[first] : self._starts[stop]])


def has_body(articles: Articles, rows: Rows | list[int]) -> NDArray[np.bool_]:
    """Which of these articles are more than a headline. The readers give such a one its title as its text."""
    return np.array(articles.text[rows] != articles.title[rows], bool)


def batch_bounds(sizes: np.ndarray) -> list[tuple[int, int]]:
    """Cut a run of items into batches of about `BATCH_CHARACTERS`."""
    starts = np.unique(np.cumsum(sizes) // BATCH_CHARACTERS, return_index=True)[1].tolist()
    return list(zip(starts, [*starts[1:], len(sizes)], strict=False))
