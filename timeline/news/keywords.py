"""What a story is about: the keywords that the user gives, or else the names that its articles share."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError
from timeline.news.lexicon import CALENDAR, TITLES
from timeline.records import Articles
from timeline.text.ragged import row_of_each
from timeline.text.terms import Terms
from timeline.text.tokens import Tokens

MOST_GUESSED, MOST_IN_TITLE = 4, 3


def split_keywords(keywords: str | Sequence[str] | None) -> list[str]:
    """Return the keywords that have any letters or digits, each once."""
    listed = keywords.split(",") if isinstance(keywords, str) else [] if keywords is None else keywords
    if not isinstance(listed, Collection) or not all(isinstance(keyword, str) for keyword in listed):
        raise InputError(f"keywords must be a string or a list of strings, not {keywords!r}")
    return list(dict.fromkeys(keyword.strip() for keyword in listed if _phrases([keyword])))


def subject_of(keywords: Sequence[str], sentences: Sequence[str]) -> str:
    """A title for the story: the names in which its sentences most often use the keywords."""
    sample = "\n".join(sentences[:: len(sentences) // 1000 + 1])
    names: list[str] = []
    for keyword in keywords:
        uses = re.findall(rf"\b((?:[A-Z][a-z]+ )*?)((?i:{re.escape(keyword)}))\b((?: [A-Z][a-z]+)*)", sample)
        spellings = Counter(word for _, word, _ in uses)
        name = max(spellings, key=spellings.__getitem__, default=keyword)
        fuller = Counter("".join(use).removeprefix("The ") for use in uses if use[0] or use[2])
        name = next((full for full, count in fuller.most_common(1) if count > 0.4 * len(uses)), name)
        names.append(name)
    # "Ukrainian" adds nothing to "Ukraine", nor "Brown" to "Chris Brown".
    kept: list[str] = []
    for name in sorted(names, key=lambda name: (" " not in name, len(name))):
        if not any(name.casefold()[:5] in other.casefold() for other in kept):
            kept.append(name)
    *others, last = sorted(kept, key=names.index)[:MOST_IN_TITLE] or ["News"]
    title = f"{', '.join(others)} and {last}" if others else last
    return title[0].upper() + title[1:]


def articles_about(articles: Articles, keywords: Sequence[str]) -> Articles:
    """Keep the articles whose headline or text holds a keyword."""
    phrases = [[(word, _pattern(word)) for word in words] for words in _phrases(keywords)]

    def is_about(title: str | None, text: str) -> bool:
        text = f"{title or ''} {text}".casefold()
        return any(all(word in text and whole.search(text) for word, whole in phrase) for phrase in phrases)

    wanted = np.fromiter(map(is_about, articles.title, articles.text), bool, len(articles))
    if not wanted.any():
        raise InputError(f"no article holds any of the keywords: {', '.join(keywords)}")
    return articles.take(wanted)


def keyword_share(tokens: Tokens, keywords: Sequence[str]) -> NDArray[np.float64]:
    """The share of the keywords that each text holds. A phrase's words may come in any order."""

    def holds(word: str) -> NDArray[np.bool_]:
        whole = _pattern(word)
        return (
            tokens.total(np.array([word in form and bool(whole.search(form)) for form in tokens.folded])) > 0
        )

    share = np.zeros(len(tokens))
    for words in _phrases(keywords):
        share += np.all([holds(word) for word in words], axis=0) / len(keywords)
    return share


def guess_keywords(terms: Terms, article: NDArray[np.int64], is_lead: NDArray[np.bool_]) -> tuple[str, ...]:
    """The capitalised words that the most articles hold, counting twice where they are in the lead."""
    named = [
        word[:1].isupper() and stem not in CALENDAR and stem not in TITLES
        for stem, word in zip(terms.vocabulary, terms.spelling, strict=True)
    ]
    # A capital proves nothing on a word that is only ever first, unless that happens again and again.
    uses = np.bincount(terms.term, minlength=len(named))
    first = np.bincount(terms.term[terms.offsets[:-1][np.diff(terms.offsets) > 0]], minlength=len(named))
    kept = (np.array(named, bool) & ((uses > first) | (uses > 2)))[terms.term]
    sentence, size = row_of_each(terms.offsets)[kept], max(len(named), 1)
    cells = article[sentence] * size + terms.term[kept]
    spread = sum(
        np.bincount(np.unique(held) % size, minlength=size) for held in (cells, cells[is_lead[sentence]])
    )
    spread = np.asarray(spread)
    best = np.argsort(-spread, kind="stable")[:MOST_GUESSED]
    return tuple(terms.spelling[term] for term in best if spread[term] > 0.6 * spread[best[0]])


def _phrases(keywords: Sequence[str]) -> list[list[str]]:
    return [words for keyword in keywords if (words := re.findall(r"\w+", keyword.casefold()))]


def _pattern(word: str) -> re.Pattern[str]:
    """A whole word with its plain endings. Scripts that leave no spaces have no word boundaries to find."""
    if word[0] >= "\u0e00":
        return re.compile(word)
    # With the word first, the search can skip to where it occurs.
    return re.compile(rf"{word}(?<!\w{word})(?:e?s|e?d|ing)?\b")
