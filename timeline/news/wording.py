"""Features of a word on a day, from which to learn whether a journalist's timeline would use it."""

import numpy as np

from timeline.news.lexicon import CALENDAR, EVENTS, SPEECH
from timeline.news.shortlist import Shortlist
from timeline.news.story import LEAD, Floats, Rows, Story
from timeline.text.ragged import row_of_each


class Wording:
    """A story's words: what holds of them throughout, and how each day uses them."""

    def __init__(self, story: Story) -> None:
        self._story = story
        dated, _, explicit = story.dated
        kinds = {
            "leads": np.flatnonzero(story.position < LEAD),
            "keyword sentences": np.flatnonzero(story.has_keyword),
            "dated sentences": dated,
            "explicitly dated sentences": dated[explicit],
            "quotations": np.flatnonzero(['"' in text or "“" in text or "``" in text for text in story.text]),
        }
        spellings = story.terms.spelling
        self._fixed = {
            "frequency": np.log(story.frequency / len(story) + 1e-4),
            "capitalised": np.array([word[:1].isupper() for word in spellings], np.float64),
            "number": np.array([word[:1].isdigit() for word in spellings], np.float64),
            "past tense": np.array([word.endswith("ed") for word in spellings], np.float64),
            "letters": np.array([len(word) for word in spellings], np.float64).clip(max=12),
            "calendar": story.flag_terms(CALENDAR),
            "event": story.flag_terms(EVENTS),
            "keyword": story.keyword_terms,
            "speech": story.flag_terms(SPEECH),
        }
        for name, rows in kinds.items():
            holders, share = story.holders(rows), (len(rows) + 1) / (len(story) + 1)
            self._fixed[f"share of {name}"] = np.sqrt(holders / (len(rows) + 1))
            self._fixed[f"lift in {name}"] = np.log((holders / share + 2) / (story.frequency + 2))

    def features(self, shortlist: Shortlist) -> dict[str, Floats]:
        """Return each feature's value for each of a shortlist's terms."""
        story, day, columns = self._story, shortlist.day, shortlist.columns
        features = {name: values[columns] for name, values in self._fixed.items()}
        usual = story.frequency[columns] / len(story)
        for name, (rows, weights) in self._contexts(day).items():
            holders, total = story.holders(rows, weights[rows])[columns], weights[rows].sum()
            features[f"share of {name}"] = np.sqrt(holders / (total + 0.5))
            features[f"count in {name}"] = np.log1p(holders)
            features[f"lift in {name}"] = np.log((holders + 0.3) / (total * usual + 0.3))
            if name in ("mentions", "day"):
                features[f"size of {name}"] = np.full(len(columns), np.log1p(total))

        near = story.around(day)
        terms, width = story.terms.take(near), len(story.terms.vocabulary)
        cells = np.unique(np.repeat(story.article[near], np.diff(terms.offsets)) * width + terms.term)
        articles = np.bincount(cells % width, minlength=width)[columns]
        features["articles"] = np.log1p(articles)
        features["share of articles"] = articles / (len(np.unique(story.article[near])) + 1)
        features["particular to the day"] = story.holders(near)[columns] / (story.frequency[columns] + 1)
        return features | _company(shortlist, features)

    def _contexts(self, day: int) -> dict[str, tuple[Rows, Floats]]:
        """Sets of sentences around a day, each with the weights that its sentences count by."""
        story, relevance, prominence = self._story, self._story.relevance, self._story.prominence
        mentions = story.mentioning(day)
        gap = story.published[mentions] - day
        today, tomorrow = story.published_in(day, day), story.published_in(day + 1, day + 1)
        earlier, later = story.published_in(day - 40, day - 5), story.published_in(day + 8, day + 60)
        return {
            "mentions": (mentions, relevance),
            "early-placed mentions": (mentions, prominence),
            "prompt mentions": (mentions[(gap == 0) | (gap == 1)], relevance),
            "later mentions": (mentions[gap > 1], relevance),
            "previews": (mentions[gap < 0], relevance),
            "day": (today, relevance),
            "day's leads": (today, prominence),
            "next day": (tomorrow, relevance),
            "next day's leads": (tomorrow, prominence),
            "reports' leads": (story.reporting(day), prominence),
            "week after": (story.published_in(day + 2, day + 7), relevance),
            "days before": (story.published_in(day - 4, day - 1), prominence),
            "weeks before": (earlier[story.position[earlier] < 2 * LEAD], relevance),
            "weeks after": (later[story.position[later] < 2 * LEAD], relevance),
        }


def _company(shortlist: Shortlist, features: dict[str, Floats]) -> dict[str, Floats]:
    """Where a word stands in the shortlist's sentences, and how good and how new those sentences are."""
    held, terms = shortlist.held, shortlist.terms
    column = np.searchsorted(shortlist.columns, terms.term)
    place = np.arange(len(column)) - terms.offsets[row_of_each(terms.offsets)]
    company = {
        "place in sentence": np.bincount(column, np.log1p(place)) / np.bincount(column),
        "rank of first holder": np.log1p(held.argmax(axis=0)),
        "share of shortlist": np.sqrt((held / (2 + np.arange(len(held)))[:, None]).sum(axis=0)),
    }
    sizes = held.sum(axis=1) + 3
    for name in (
        "particular to the day",
        "lift in days before",
        "lift in week after",
        "event",
        "lift in leads",
    ):
        means = (held * features[name]).sum(axis=1) / sizes
        company[f"holders' {name}"] = (held * (means - means.mean())[:, None]).sum(axis=0) / (
            held.sum(axis=0) + 1
        )
    return company
