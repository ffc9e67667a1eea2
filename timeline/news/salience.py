"""How well a sentence reports its day: the share of its words that a journalist's timeline would use."""

import re

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from timeline.news.furniture import is_present
from timeline.news.headlines import is_opinion
from timeline.news.ranker import Features
from timeline.news.shortlist import Shortlist
from timeline.news.story import Floats, Rows, Story
from timeline.news.weights import NewsWeights
from timeline.text.dates import Precision
from timeline.text.ragged import row_of_each
from timeline.text.terms import Terms

PADDING = 6
"""Added to each sentence's number of terms, so that the shortest do not win by default."""
PARTICULAR = 0.2
"""How strongly a word of that day is preferred to one that runs through the whole story."""
DICTION = 1.0
"""How strongly a word that other timelines favour is preferred."""
STYLE = {
    "names the day": 0.2,
    "names an earlier day": -0.2,
    "names a longer period": -0.1,
    "written beforehand": -0.3,
    "far down its article": -0.05,
    "corroborated": 0.3,
    "shared phrases": 0.18,
    "holds a keyword": -0.1,
    "personal": -0.15,
    "present tense": -0.3,
    "describes a state": -0.15,
    "opinion": -0.4,
    "nothing particular": -0.2,
}
"""What each trait adds to the logarithm of a sentence's salience."""

_PERSONAL = re.compile(r"\b(?:I|[Ww]e|you|our|my)\b")


def salience(shortlist: Shortlist, weights: NewsWeights, features: Features, uptake: Floats) -> Floats:
    """By sentence and term of a shortlist, what the term adds to the sentence. The best row sums to 1.

    `uptake` is what readers' comments add to the logarithm of each term's worth.
    """
    stems = [shortlist.terms.vocabulary[column] for column in shortlist.columns.tolist()]
    favour = DICTION * weights.diction.favour(stems) * (1 - features["capitalised"])
    particular = PARTICULAR * np.log(features["particular to the day"] + 0.05)
    worth = expit(weights.words.score(features)) * np.exp(favour + particular + uptake)
    style = sum(STYLE[name] * values for name, values in _traits(shortlist.story, shortlist).items())
    per_word = np.exp(style) / (np.diff(shortlist.terms.offsets) + PADDING)
    parts: Floats = shortlist.held * worth * per_word[:, None]
    return parts / (parts.sum(axis=1).max() or 1.0)


def _traits(story: Story, shortlist: Shortlist) -> dict[str, NDArray[np.float64 | np.bool_]]:
    rows, day, verbs = shortlist.rows, shortlist.day, shortlist.verbs
    names_day = np.isin(rows, story.mentioning(day))
    cosines = (shortlist.particulars @ shortlist.particulars.T).toarray()
    cosines[story.article[rows][:, None] == story.article[rows]] = 0
    dated, mentioned, _ = story.dated
    return {
        "names the day": names_day,
        "names an earlier day": ~names_day & np.isin(rows, dated[mentioned < day]),
        "names a longer period": np.isin(rows, story.mentions.row[story.mentions.precision != Precision.DAY]),
        "written beforehand": story.published[rows] < day,
        "far down its article": np.log1p(story.position[rows]),
        "corroborated": np.sort(cosines, axis=1)[:, -3:].mean(axis=1),
        "shared phrases": _shared_phrases(story, shortlist),
        "holds a keyword": story.has_keyword[rows],
        "personal": np.array([bool(_PERSONAL.search(text)) for text in shortlist.texts]),
        # News is told in the past tense, and captions and trailers in the present.
        "present tense": np.array([is_present(verb) for verb in verbs]),
        "opinion": np.array(
            [
                is_opinion(story.articles.title[article], story.articles.url[article])
                for article in story.article[rows]
            ]
        ),
        "nothing particular": story.is_common.any() & (np.diff(shortlist.particulars.indptr) < 7),
        "describes a state": np.isin(verbs, ["is", "are"]),
    }


def _shared_phrases(story: Story, shortlist: Shortlist) -> Floats:
    """How often the day's other sentences use a sentence's pairs of terms."""
    used = np.sort(_pairs(story.terms.take(story.around(shortlist.day)))[1])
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
