"""A short label for an event: the phrase of its post that says what happened."""

import html
import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeline.people.life import Life
from timeline.people.ranking.networks import KINDS, Floats, ShippedReader

LONGEST_LABEL = 80
_LONGEST_TEXT = 1000

_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"
_ABBREVIATIONS = "[A-Z] [DJMS]r Mrs Ms [SMF]t Sen Rep Gov Gen Prof Rev Sgt Col Lt Capt Pres Amb vs ft feat"
_FULL_STOP = "".join(rf"(?<!\b{word})" for word in _ABBREVIATIONS.split()) + r"(?<![ap]\.m)\.(?=\s|$)"
_BREAK = re.compile(
    rf"(?:https?://|www\.|pic\.twitter\.com)\S*|[\r\n|]+|[{_EMOJI}]+(?=\s*[^\sa-z]|\s*$)|\.{{2,}}|…"
    r"|(?<=[!?])\s|(?<=[.!?][\"”)])\s|[:;]-?[()DP](?!\w)"
    rf"|(?!(?<=\b[A-Z]\w\w)\. \d|(?<=\b[Nn]o)\. \d|(?<=Sept)\. \d){_FULL_STOP}"
)
_NOISE = re.compile(
    rf"[{_EMOJI}\ufe0f\u200b-\u200f\u202a-\u202e\u2060-\u2069\x00-\x08\x0e-\x1f\x7f-\x9f]|<3(?!\d)"
)
_ADDRESSEES = re.compile(r"^(?:@[\w.@-]+[\s,:]+)+")
_TRAILING_TAGS = re.compile(r"(?:\s+(?:via |cc:? )?[#@]\w+)+\W*$")
_JOINING_WORDS = (
    "a an the and or but of to in on at for with by from as about during my our your his her their its this "
    "that these is are was were be been am i i'm we so very who which when if have has had will & - – —"
)
_JOINING = frozenset(_JOINING_WORDS.split())
_PREAMBLE = re.compile(
    r"(?:(?:omg|wow|well|so|ok|okay|oh|and|but|also|anyway|guys|y['’]all|yes|yay|welp|folks|friends|hey)[,!]"
    r"|omg|welp|and|but|anyway|icymi:?|(?:ok |okay )?so(?= (?:i|we|my)\b)"
    r"|(?:(?:some|big|huge|exciting|good|great|sad|personal|life|quick|breaking|health) )*"
    r"(?:news|update|announcement|breaking|new|watch)(?: release)?\s?[:,–—-]|it['’]?s official\s?[:,–—-]"
    r"|(?:(?:i['’]?m|i am|we['’]re|we are) )?(?:(?:also|so+|very|super|really|beyond|incredibly) )*"
    r"(?:(?:\w+ (?:and|&) )?(?:excited|thrilled|happy|proud|pleased|delighted|honou?red|sad)"
    r"|i can (?:finally|now))(?: to)?(?: finally| officially)? (?:announce|confirm|share|say|report|tell you)"
    r"(?: today)?(?: that\b|:|,|(?= (?:i|we)\b)))\s+",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(
    r"[;:]\s|\s[-–—(]|—|,\s(?=(?:and|so|where|who|I|we)\b)"
    r"|\s(?=(?:but|because|which|while)\s|(?:and|&|so) (?:I|we|my|it|now)\b)"
)
_PHRASE_END = re.compile(r",\s|\s(?=(?:and|to|for|with|in|at|on|after|about|that|as|from|by|when)\s)")


class Phrase(NamedTuple):
    """A sentence of a post: tidied, and its span in the post's text."""

    text: str
    start: int
    end: int


def label_event(life: Life, shown: int, support: NDArray[np.intp]) -> str:
    """Return a label in the person's own words. Behind a content warning, it is the warning."""
    texts = [life.posts.text[shown]]
    category = int(ShippedReader().sift(texts)[0, KINDS].argmax())
    return label_of(life, shown, support, key_phrases(texts, [category])[0])


def label_of(life: Life, shown: int, support: NDArray[np.intp], phrase: Phrase) -> str:
    """Make the label from the shown post's key phrase."""
    posts = life.posts
    if posts.warning[shown]:
        return _shorten(" ".join(posts.warning[shown].split()))
    if not phrase.text:
        open_rows = [
            row for row in support if life.own[row] and not posts.repost[row] and not posts.warning[row]
        ]
        phrase = next((found for row in open_rows for found in _sentences(posts.text[row])), phrase)
    label = _shorten(phrase.text) or "A post without words"
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def key_phrases(texts: Sequence[str], categories: Sequence[int]) -> list[Phrase]:
    """Return the sentence of each text that reads most like an event of its category."""
    choices = [_sentences(text) or [Phrase("", 0, 0)] for text in texts]
    contested = [_shorten(phrase.text) for phrases in choices if len(phrases) > 1 for phrase in phrases]
    readings = iter(ShippedReader().sift(contested) if contested else ())

    def merit(phrase: Phrase, category: int) -> float:
        reading: Floats = next(readings)
        # "Best day of my life" reads like an event, but does not say which.
        fit = reading[KINDS][category] - np.logaddexp.reduce(reading[KINDS])
        return float(reading[0] + fit) + 0.5 * min(len(phrase.text.split()), 6) - 0.008 * phrase.start

    return [
        max(phrases, key=partial(merit, category=category)) if len(phrases) > 1 else phrases[0]
        for phrases, category in zip(choices, categories, strict=True)
    ]


def _sentences(text: str) -> list[Phrase]:
    text = text[:_LONGEST_TEXT]
    edges = [0, *(edge for gap in _BREAK.finditer(text) for edge in gap.span()), len(text)]
    phrases = (Phrase(_tidy(text[a:b], a == 0), a, b) for a, b in zip(edges[::2], edges[1::2], strict=True))
    return [phrase for phrase in phrases if any(map(str.isalpha, phrase.text))]


def _tidy(sentence: str, opens_post: bool) -> str:
    sentence = " ".join(_NOISE.sub(" ", html.unescape(sentence)).split())
    if opens_post:
        sentence = _ADDRESSEES.sub("", sentence)
    while preamble := _PREAMBLE.match(sentence):
        sentence = sentence[preamble.end() :]
    if tags := _TRAILING_TAGS.search(sentence):
        # One tag may be the sentence's last word, as in "I moved to #Leeds"; the rest are decoration.
        sentence = (
            f"{sentence[: tags.start()]} {'' if tags[0].split()[0] in ('via', 'cc') else tags[0].split()[0]}"
        )
    return re.sub(r"(?<!\w)#(?=[^\W\d])", "", sentence).lstrip(" .,:;-–—").rstrip(" .,:;!-–—")


def _shorten(text: str) -> str:
    """Cut at the end of a clause if one fits, else between phrases or words, and mark such a cut."""
    if len(text) <= LONGEST_LABEL:
        return text
    for pattern, shortest, mark in (
        (_CLAUSE_END, 36, ""),
        (_PHRASE_END, 52, "…"),
        (re.compile(r"\s"), 30, "…"),
    ):
        ends = [
            gap.start()
            for gap in pattern.finditer(text[: LONGEST_LABEL + 10])
            if shortest <= gap.start() < LONGEST_LABEL
        ]
        if ends:
            words = text[: ends[-1]].split()
            while len(words) > 1 and words[-1].lower() in _JOINING:
                words.pop()
            return " ".join(words).rstrip(",;:") + mark
    return text[: LONGEST_LABEL - 1] + "…"
