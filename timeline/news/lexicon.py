"""Small classes of English words, as stems. The scorers learn what each class is worth."""

import re

from Stemmer import Stemmer


def _stems(words: str) -> frozenset[str]:
    return frozenset(Stemmer("english").stemWords(words.split()))


CALENDAR = _stems(
    """monday tuesday wednesday thursday friday saturday sunday yesterday today tonight tomorrow
    january february march april may june july august september october november december
    jan feb apr aug sept oct nov dec"""
)
TITLES = _stems("mr mr. mrs mrs. ms ms. dr dr. sir sen. rep. gov. gen. president mayor senator minister")
HONORIFICS = re.compile(r"^(?:(?:Mrs?|Ms|Dr|Sir|Sen|Rep|Gov|Gen|President|Mayor|Senator|Judge) ?\.? )+")
SPEECH = _stems("said say told tell added according")

EVENTS = _stems(
    """elected election wins won victory sworn inaugurated appointed named nominated resigns resignation
    quit steps retire retirement sacked fired ousted suspended banned stripped
    arrested charged indicted pleaded plea guilty convicted sentenced jailed acquitted verdict released bail
    trial court judge ruled lawsuit sued filed settlement appeal
    died death killed dead born birth married wedding engaged divorce hospital surgery diagnosed
    announced confirmed declared signed approved voted launched"""
)
"""Words that mark a turn in a career, a court case, a life or a public affair."""

_PAST = """was were had has have will said told did began became broke brought built came chose cut drew fell
fled flew found gave got grew held hit kept knew laid led left lost made met paid put quit ran rose sank saw
sent set shot shut sold spoke stood struck took threw went withdrew won wrote born"""
IRREGULAR_PAST = frozenset(_PAST.split())
"""Verbs, as written, that tell of an event without ending in "-ed"."""
