"""Whether a sentence makes sense alone, away from the article around it."""

import re

from timeline.news.furniture import trim

FEWEST_WORDS, MOST_WORDS = 5, 70

_LEANING = re.compile(
    r"(?:He|She|They|His|Her|Their|Its|We|Our|I|My|You|Your|That|These|Those|Such|Both(?! [A-Z])"
    r"|This(?! (?:week|month|year|morning|afternoon|evening))"
    r"|It(?! (?:was|is|has been) (?:announced|revealed|confirmed|reported)| emerged)"
    r"|But|And|Or|So|Yet|Nor|However|Still|Instead|Also|Then|Nevertheless|Nonetheless|Moreover"
    r"|Furthermore|Indeed|Thus|Therefore|Otherwise|Others|Another|Neither|Nobody|Which|Because"
    r"|Here|Plus|Besides|Similarly|Likewise|Additionally|Meanwhile|Separately|Elsewhere|Asked"
    r"|As a result|At the same time|Even so|Now|In (?:addition|response|turn|fact|other words|contrast|that)"
    r"|For (?:example|instance)|Since then|After that|The latter"
    r"|The (?:move|comments|remarks|announcement|news|statement) (?:comes?|came|follow\w*))"
    r"\b(?![.-])"
)
_PRONOUN_LEADS = re.compile(
    r"^[^,]{0,40}, (?:he|she|they)\b"
    r"|[,\"”'] ?(?:he|she|they|it) (?:also )?(?:said|says|told|added|wrote|asked|explained)\b[^,]{0,40}$"
)
_CONJUNCTION = re.compile(r"(?:But|And|Yet|However ?,|Meanwhile ?,?|Separately ?,|Elsewhere ?,) (?=[A-Z])")
_ENDING = re.compile(r"(?<!\.\.)(?<!\. )[.!。！।۔](?: ?(?:[\"”’')\]]|-RRB-))*$")
_PAIRS = ("“", "”"), ("``", "''"), ("(", ")"), ("-LRB-", "-RRB-"), ("[", "]")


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
    if not (FEWEST_WORDS <= words <= MOST_WORDS or (unspaced and len(span) > 10)):
        return None
    if not span[0].isalnum() or span[:2].islower() or _LEANING.match(span) or _PRONOUN_LEADS.search(span):
        return None
    is_closed = span.count('"') % 2 == 0 and all(
        span.count(left) == span.count(right) for left, right in _PAIRS
    )
    return span if is_closed else None
