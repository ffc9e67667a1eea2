"""Whether a sentence belongs to a day, and makes sense away from the article around it."""

import re
from collections import defaultdict

import numpy as np

from timeline.news.furniture import trim
from timeline.news.story import Flags, Rows, Story
from timeline.text.dates import Precision

FEWEST_WORDS, MOST_WORDS = 4, 70
ROUTINE = 4
"""A sentence printed on so many days is an outlet's standing text."""

_LEANING = re.compile(
    r"(?:He|She|They|His|Her|Their|Its|We|Our|I|My|You|Your|That|These|Those|Such|Both(?! [A-Z])"
    r"|This(?! (?:week|month|year|morning|afternoon|evening))"
    r"|It(?! (?:was|is|has been) (?:announced|revealed|confirmed|reported)| emerged)"
    r"|But|And|Or|So|Yet|Nor|However|Still|Instead|Also|Then|Nevertheless|Nonetheless|Moreover"
    r"|Furthermore|Indeed|Thus|Therefore|Otherwise|Others|Another|Neither|Nobody|Which|Because"
    r"|Here|Plus|Besides|Similarly|Likewise|Additionally|Meanwhile|Separately|Elsewhere|Asked"
    r"|As a result|At the same time|Even so|Now|In (?:addition|response|turn|fact|other words|contrast|that)"
    r"|For (?:example|instance)|Since then|After that|The latter"
    r"|The (?:move|comments|remarks|announcement|news|statement|backlash) (?:comes?|came|follow\w*))"
    r"\b(?![.-])"
)
_PRONOUN_LEADS = re.compile(
    r"^[^,]{0,40}, (?:he|she|they)\b| made the (?:comments|remarks)\b"
    r"|[,\"”'] ?(?:he|she|they|it) (?:also )?(?:said|says|told|added|wrote|asked|explained)\b[^,]{0,40}$"
)
_CONJUNCTION = re.compile(r"(?:But|And|Yet|However ?,|Meanwhile ?,?|Separately ?,|Elsewhere ?,) (?=[A-Z])")
_ENDING = re.compile(r"(?<!\.\.)(?<!\. )[.!。！।۔](?: ?(?:[\"”’')\]]|-RRB-))*$")
_PAIRS = ("“", "”"), ("``", "''"), ("(", ")"), ("-LRB-", "-RRB-"), ("[", "]")


class Editor:
    """Says what of a story may be shown.

    One that is not `strict` strikes out only furniture, for a story of which nothing else would be left.
    """

    def __init__(self, story: Story, most_words: float = np.inf, strict: bool = True) -> None:
        self._story, self._most_words, self._strict = story, most_words, strict
        self._alone = np.bincount(story.article)[story.article] == 1
        self._old_copy, self._first_named = _old_copy(story), _first_named(story)

    def __call__(self, row: int) -> str | None:
        """The span of a sentence that may be shown, if any."""
        text = self._story.text[row]
        span = excerpt(text, self._alone[row]) if self._strict else trim(text)
        return span if span and len(span.split()) <= self._most_words else None

    def candidates(self, day: int) -> Rows:
        """A day's candidates, less old copy and the news of another day, such as "X said yesterday"."""
        story = self._story
        rows = story.candidates(day)
        if not self._strict:
            return rows
        is_fresh = np.isin(rows, story.mentioning(day)) | ~self._old_copy[rows]
        return rows[np.flatnonzero(is_fresh & (self._first_named[rows] >= day))]


def excerpt(text: str, whole_article: bool = False) -> str | None:
    """Return the span of a sentence that can be read out of context, or None if there is none.

    Only the front is ever cut, so a claim keeps its attribution. A `whole_article`, such as a headline
    from a feed, needs no full stop.

    Examples
    --------
    >>> excerpt("But Amara said that the dam would be rebuilt.")
    'Amara said that the dam would be rebuilt.'
    >>> excerpt("He said that it would not happen again.") is None
    True
    """
    span = trim(text) if whole_article or _ENDING.search(text[-30:]) else None
    if span is None:
        return None
    if conjunction := _CONJUNCTION.match(span):
        span = span[conjunction.end() :]
    words = sum(word[0].isalnum() for word in span.split())
    unspaced = span[0].isalpha() and not span[0].isupper() and " " not in span[:10]
    fewest = 2 if whole_article else FEWEST_WORDS
    if not (fewest <= words <= MOST_WORDS or (unspaced and len(span) > 10)):
        return None
    if not span[0].isalnum() or span[:2].islower() or _LEANING.match(span) or _PRONOUN_LEADS.search(span):
        return None
    is_closed = span.count('"') % 2 == 0 and all(
        span.count(left) == span.count(right) for left, right in _PAIRS
    )
    return span if is_closed else None


def _first_named(story: Story) -> Rows:
    """The first day that each sentence names by "yesterday" or the like. Far ahead if it names none."""
    mentions = story.mentions
    exact = np.flatnonzero(mentions.precision == Precision.DAY)
    first = exact[np.unique(mentions.row[exact], return_index=True)[1]]
    first = first[~mentions.explicit[first]]
    named = np.full(len(story), np.iinfo(np.int64).max)
    named[mentions.row[first]] = mentions.day[first].astype(np.int64)
    return named


def _old_copy(story: Story) -> Flags:
    """Whether a sentence was printed on an earlier day, or on so many that it is an outlet's routine."""
    printed: dict[str, set[int]] = defaultdict(set)
    for text, day in zip(story.text, story.published.tolist(), strict=True):
        printed[text].add(day)
    first = {
        text: min(days) if len(days) < ROUTINE else None for text, days in printed.items() if len(days) > 1
    }
    return np.array(
        [first.get(text, day) != day for text, day in zip(story.text, story.published.tolist(), strict=True)]
    )
