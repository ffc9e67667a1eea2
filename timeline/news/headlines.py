"""What an article's headline and address tell: its outlet, whether it is opinion, and a day's label."""

import re

from timeline.news.story import LEAD, Story

_HOST = re.compile(r"https?://(?:[^/@]*@)?(?:www\.)?([^/:?#]+)", re.IGNORECASE)
_OPINION_ADDRESS = re.compile(r"/(?:opinions?|commentisfree|columnists?|editorials?|letters|transcripts?)/")
_OPINION_HEADLINE = re.compile(
    r"(?:^(?:Opinion|Editorial|Comment|Letters?|Op-ed) ?[:|])|\| (?:Opinion|Letters)$"
)
_NAMES_NO_EVENT = re.compile(
    r"\blive\b(?: updates| blog|:|$)|\bupdates\b|\bwhat (?:we know|happened|you need)|\bas it happened"
    r"|\bround-?up\b|\bbriefing\b|\blatest\b|\bin (?:maps|pictures|photos)\b|\?"
    r"|\b(?:slams|rips|blasts)\b|^(?:how|why|what|who)\b",
    re.IGNORECASE,
)


def outlet(url: str | None) -> str | None:
    host = _HOST.match(url or "")
    return host[1].lower() if host else None


def is_opinion(title: str | None, url: str | None) -> bool:
    return bool(_OPINION_ADDRESS.search(url or "") or _OPINION_HEADLINE.search(title or ""))


def headline_over(story: Story, day: int, row: int, text: str) -> str | None:
    """The headline above a sentence, if it came out promptly and tells of the same event."""
    article = story.article[row]
    title: str | None = story.articles.title[article]
    if not title or title == text or not 0 <= story.published[row] - day <= 1:
        return None
    if _NAMES_NO_EVENT.search(title) or is_opinion(title, story.articles.url[article]):
        return None
    terms = story.terms_of([title, text])
    headline = {stem for stem in terms.of(0) if not story.keyword_terms[story.column[stem]]}
    shared = len(headline.intersection(terms.of(1)))
    return title if shared >= max(2, len(headline) * (0.3 if story.position[row] < LEAD else 0.5)) else None
