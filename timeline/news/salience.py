"""How well a sentence reports its day: the share of its words that a journalist's timeline would use."""

import re
from typing import NamedTuple

import numpy as np

from timeline.news.shortlist import Shortlist
from timeline.news.story import Floats, Rows, Story
from timeline.text.ragged import row_of_each
from timeline.text.terms import Terms

PADDING = 3
"""Added to each sentence's number of terms, so that the shortest do not win by default."""
STYLE = {
    "consensus": 0.0,
    "preview": 0.0,
    "other day": 0.0,
    "dated": 0.0,
    "position": 0.0,
    "voice": 0.0,
    "quote": 0.0,
    "colon": 0.0,
    "cop": 0.0,
    "mod": 0.0,
    "focus": 0.0,
    "late": 0.0,
    "vague": 0.0,
    "neg": 0.0,
    "kw": 0.0,
    "nn": 0.0,
    "len": 0.0,
}
"""What each trait adds to the logarithm of a sentence's salience."""

_TRAITS = {
    "voice": re.compile(r"\b(?:I|[Ww]e|you|our|my)\b"),
    "quote": re.compile(r'["“]|``'),
    "colon": re.compile(r":| - |--|[–—]"),
    "cop": re.compile(r"\b(?:is|are)\b"),
    "mod": re.compile(r"\b(?:would|could|may|might|should|if)\b"),
    "neg": re.compile(r"\b(?:not|no)\b|n't"),
}


class Salience(NamedTuple):
    """A shortlist's scores, relative to its best sentence."""

    scores: Floats
    repetition: Floats
    """For each pair, the part of their scores that comes from the words that they share."""


def salience(story: Story, shortlist: Shortlist, chances: Floats) -> Salience:
    """Score a shortlist, given the chance that a timeline would use each of its terms on that day."""
    held = shortlist.held
    style = sum(STYLE[name] * values for name, values in traits(story, shortlist).items())
    per_word = np.exp(style) / (np.diff(shortlist.terms.offsets) + PADDING)
    scores = (held * chances).sum(axis=1) * per_word + 1e-9
    shared = ((held * chances) @ held.T).round(9) * np.minimum.outer(per_word, per_word)
    return Salience(scores / scores.max(), shared / scores.max())


def traits(story: Story, shortlist: Shortlist) -> dict[str, Floats]:
    rows, day = shortlist.rows, shortlist.day
    dated, mentioned, _ = story.dated
    mentions = np.isin(rows, story.mentioning(day))
    found = {
        name: np.array([bool(trait.search(text)) for text in shortlist.texts])
        for name, trait in _TRAITS.items()
    }
    sim = (shortlist.vectors @ shortlist.vectors.T).toarray()
    sim[story.article[rows][:, None] == story.article[rows]] = 0
    return found | {
        "consensus": _consensus(story, shortlist),
        "preview": story.published[rows] < day,
        "other day": ~mentions & np.isin(rows, dated[mentioned < day]),
        "dated": mentions,
        "position": np.log1p(story.position[rows]) / 2,
        "focus": story.focus[story.article[rows]],
        "late": story.published[rows] > day + 1,
        "vague": np.isin(rows, story.mentions.row[story.mentions.precision != 0]),
        "kw": story.has_keyword[rows],
        "nn": np.sort(sim, 1)[:, -3:].mean(1) * 3,
        "len": np.log(np.diff(shortlist.terms.offsets) + PADDING),
    }


def _consensus(story: Story, shortlist: Shortlist) -> Floats:
    """How often the day's other sentences use a sentence's pairs of terms."""
    day = shortlist.day
    near = np.union1d(story.mentioning(day), story.published_in(day, day + 1))
    used = np.sort(_pairs(story.terms.take(near))[1])
    holder, pairs = _pairs(shortlist.terms)
    uses = np.searchsorted(used, pairs, "right") - np.searchsorted(used, pairs)
    sizes = np.diff(shortlist.terms.offsets) + PADDING
    mean: Floats = np.bincount(holder, np.log(np.maximum(uses, 1)), len(sizes)) / sizes
    return mean


def _pairs(terms: Terms) -> tuple[Rows, Rows]:
    row = row_of_each(terms.offsets)
    within = row[1:] == row[:-1]
    return row[1:][within], (terms.term[:-1].astype(np.int64) * len(terms.vocabulary) + terms.term[1:])[
        within
    ]
