"""Comments as evidence: which days readers wrote on, and which of a day's words they took up."""

import numpy as np

from timeline.news.days import total_near
from timeline.news.story import Floats, Rows, Story
from timeline.records import Comments
from timeline.text.ragged import row_of_each

MOST_READ, LONGEST = 800, 2000
REPLY = 0.2
"""What a reply counts for. Replies drift from the news to the argument."""
FEW = 20
"""So many comments carry half the weight of a great many."""


class Readership:
    """A story's comments, by the day on which they were written."""

    def __init__(self, comments: Comments, story: Story) -> None:
        dated = np.flatnonzero(~np.isnat(comments.time))
        days = comments.days()[dated].astype(np.int64)
        order = np.argsort(days, kind="stable")
        self._story, self._comments, self._rows, self._days = story, comments, dated[order], days[order]

    def volume(self, days: Rows) -> Floats:
        """How unusually many comments each day has. A day with none is a gap in the file, and gets 0."""
        volume = np.log1p(total_near(days, self._days, np.ones(len(self._days))))
        discussed = volume[volume > 0]
        if not len(discussed):
            return volume
        return np.where(volume > 0, (volume - discussed.mean()) / (discussed.std() + 0.5), 0)

    def uptake(self, day: int, columns: Rows) -> Floats:
        """For some terms, the logarithm of how widely a day's comments use each. 0 where none does."""
        comments = self._comments
        rows = self._rows[slice(*np.searchsorted(self._days, [day, day + 1]))]
        is_reply = comments.parent_id[rows].astype(bool) & (
            comments.parent_id[rows] != comments.article_id[rows]
        )
        read = sorted(zip(is_reply.tolist(), comments.id[rows], comments.text[rows], strict=True))[:MOST_READ]
        # By text, so that one pasted many times counts once.
        weight_of = {text[:LONGEST]: REPLY if reply else 1.0 for reply, _, text in reversed(read)}
        terms = self._story.terms_of(list(weight_of))
        weights = np.array(list(weight_of.values())) / np.maximum(np.diff(terms.offsets) / 20, 1)
        holders = np.bincount(terms.term, weights[row_of_each(terms.offsets)], len(terms.vocabulary))[columns]
        uptake: Floats = (
            np.log1p(holders / (0.002 * weights.sum() + 0.3)) * len(weights) / (len(weights) + FEW)
        )
        return uptake
