"""What is on a page but is not news: datelines, captions, trailers, credits and appeals to the reader.

The patterns accept raw text, and text that was tokenised in the manner of the Penn Treebank.
"""

import re

from timeline.news.lexicon import IRREGULAR_PAST

LONGEST_TEXT = 1500

_OPEN, _CLOSE = r"(?:\(|-LRB-) ?", r" ?(?:\)|-RRB-)"
_DASH = r"(?:--|[—–]|- )"
_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’-]+){0,3}"
_REGION = r"(?: ?, [A-Z][\w.]*(?: [A-Z\d][\w.]*){0,2} ?\.?)"
_AGENCY = rf"{_OPEN}[A-Z][\w.]+(?: [A-Z][\w.]*){{0,2}}{_CLOSE}"
_WIRE = rf"{_OPEN}(?:CNN|AP|AFP|Reuters|UPI){_CLOSE}"
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* ?\.?"
_OPENS = r" ?(?=[A-Z\d\"“`])"


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# What comes before the end of one of these is no part of the sentence. None may swallow a speaker's name.
_PREAMBLE = _any_of(
    rf"^(?:[A-Z][\w.,' ]{{0,40}})?{_AGENCY} ?{_DASH}{_OPENS}",
    rf"^(?=\S{{3}}){_CAPITALS}{_REGION}{{0,2}} ?{_DASH}(?![^,]{{0,60}}(?:--|[—–])){_OPENS}",
    rf"^{_CAPITALS}{_REGION}{{0,2}} ?{_WIRE} ?:{_OPENS}",
    rf"^[A-Z][a-z]+(?: [A-Z][a-z]+)?{_REGION} ?(?:--|—)(?!.*(?:--|—)){_OPENS}",
    rf"^{_MONTH} \d\d? - ",
    rf"^(?:{_WIRE}|(?:NEW|UPDATED?|BREAKING|EXCLUSIVE|FIRST ON FOX|LATEST) ?:|[•*·▪►-]){_OPENS}",
    rf"{_WIRE} ?{_DASH}{_OPENS}",
    r"\b[A-Z]{5,}(?: [A-Z]{3,})?(?: , [A-Z][\w.]+(?: \.)?)? -- (?=[A-Z])(?!.*--)",
    r"(?:20\d\d|updated at) \d\d?[.:]\d\d ?(?:[ap]m )?(?:BST|GMT|EDT|EST|ET) (?=[A-Z])",
    r"Photo(?:graph)? ?: (?:[\w.'-]+ ){0,3}[\w.'-]*(?:\\?/[\w.-]+)+ (?:Images )?(?=[A-Z])",
    r"Photo(?:graph)? ?: (?:AP|PA|AFP|EPA|Reuters|Getty Images) (?=[A-Z])",
    # A heading glued to the sentence after it, but not "type A flu".
    r"(?= (?:The|An?) [a-z\d])(?<=[a-z]{3})(?<!said|says|type|enza|plan|amin|lass|itis|roup|rade|gory|erie) ",
)

# These two are matched against lower-case text.
_OPENS_FURNITURE = _any_of(
    r"sign up|subscribe|copyright ?(?:\d|\(|-lrb)|advertisement\b",
    r"share (?:this|on)\b|follow (?:\w+ ){1,4}(?:on|at|here)",
    r"(?:read|see|watch|listen|learn|find out)(?: more| also| next| the full| live| now| ?:)",
    r"(?:get|receive|join|support|download|send|tell|donate|register) (?:the|our|us|your|all|breaking|now)\b",
    r"(?:related|more|also read|correction|editor ?['’] ?s note|updated?|video|analysis|opinion|subject) ?:",
    r"this (?:article|story|post|live ?blog|video|page|is a developing)|an? (?:earlier|previous) version",
    r"here(?: ?['’] ?s| is| are)\b|(?:image|media) (?:source|caption)|file ?[-–—:]",
    r"in this .{0,60}(?:photo|image|picture)",
    r"(?:an? |this )?(?:\w+ ){0,2}(?:view|image|photo|picture) (?:of|from|shows|taken|released|provided)\b",
)
_HOLDS_FURNITURE = _any_of(
    r"sign up (?:for|to|here|now|using|today)\b.*\b(?:newsletter|e-?mail|inbox|alerts|briefing|our)\b",
    r"subscribe (?:to our|now|today|here)|our (?:\w+ ){0,2}newsletter|follow us\b|get in touch",
    r"your (?:inbox|browser|story ideas|device|subscription)|click here|tap here",
    r"contributed (?:to this (?:report|story|article)|reporting)",
    r"reporting by\b.*editing by|additional reporting",
    r"all rights reserved|©|we use cookies|site uses cookies|privacy policy\b.*\bterms",
    r"download (?:the|our) .{0,20}app\b|please (?:use|share|include|contact|enable)",
    r"live updates|what we know",
    r"https?:|www\.|pic\.twitter|@\w| \| ",
    r"(?:photo(?:graph)?s?|image|picture|caption|credit|illustration) ?:",
    r"getty images|ap photo|file photo|photo by\b|(?:, |\(|-lrb- |is |are )pictured\b",
    r"(?:, |\(|-lrb- )(?:(?:far|second|third|top) (?:from )?)?"
    r"(?:left|right|cent(?:er|re)|above|below) ?(?:,|\)|-rrb-)",
    r"poses? for (?:a )?(?:photo|picture)",
    r" (?:is|are) (?:seen|shown) (?:in|on|at|during|after|near|outside)\b",
)
# Links in capitals, the speakers of a transcript, bylines, agencies' credits and the stumps of lost links.
_LAYOUT = _any_of(
    r"(?:\b[A-Z][A-Z'’-]+:? ){4}[A-Z]{2}",
    r"^[A-Z][A-Z .'-]{3,30}:|^By [A-Z]\w+ [A-Z]\w+ [A-Z]|NEW :",
    r"/ ?(?:AP|AFP|Getty|Reuters|EPA)\b|REUTERS ?\\?/",
    r", ?:|\. :|, ,|\( ?\)|\bthe [,.]| (?:of|on|to|told) ['’]s |^On [^,]{5,20}, [a-z]+ed it\b",
    r"^[A-Z][a-z]+: [A-Z][a-z]+ed (?:on|it|that|in)\b",
    rf", [A-Z][a-z]+ ?, (?:{_WEEKDAY} ?, )?{_MONTH} \d\d? ?, \d{{4}} ?\.$",
    rf", [A-Z][a-z]+ ?, (?:on )?{_WEEKDAY} ?, {_MONTH} \d\d? ?\.$",
    rf"^{_MONTH} \d\d?(?: ?, \d{{4}})? ?:",
)
_CAPTION_DATE = re.compile(rf"{_MONTH} \d\d? ?, \d{{4}}")
_DAY = re.compile(rf"{_WEEKDAY}|{_MONTH} \d")
# A broadcaster's blurb for a clip.
_TRAILER = _any_of(
    r"(?:host|correspondent|contributor|anchor|panel|panelists|analyst)\b.{0,60}"
    r" (?:reports|discuss(?:es)?|reacts?|joins|has (?:the latest|more|details)"
    r"|provides|voices|says|explains)\b",
    r" (?:discusses|weighs? in|reacts to|reflects on|sounds off|breaks down)\b",
    r" (?:shares (?:his|her)|reports (?:live|from))\b",
    r" News (?:host|contributor) ",
    r" (?:on|joins|tells) ['‘][A-Z]",
    r"^(?:[\w.'’-]+ ){0,7}[A-Z][\w.'’-]+, [DR]-[\w.]+, on (?![A-Z][a-z]+day)",
)


def trim(text: str) -> str | None:
    """Return the span of a sentence that is news, or None if it is a caption or page furniture.

    Examples
    --------
    >>> trim("ELDERMOUTH (Vale Wire) — Three sirens failed.")
    'Three sirens failed.'
    >>> trim("Sign up for our newsletter.") is None
    True
    """
    if len(text) > LONGEST_TEXT:
        return None
    text = text[max((preamble.end() for preamble in _PREAMBLE.finditer(text)), default=0) :]
    lower = text.lower()
    if _OPENS_FURNITURE.match(lower) or _HOLDS_FURNITURE.search(lower) or _LAYOUT.search(text):
        return None
    return None if _TRAILER.search(text) else text or None


def is_caption(text: str, verb: str) -> bool:
    """Whether a sentence, given its first verb, tells of a dated scene in the present tense."""
    if _CAPTION_DATE.search(text):
        return not is_past(verb)
    return is_present(verb) and bool(_DAY.search(text))


def is_present(verb: str) -> bool:
    """Whether a verb is in the simple present, other than those in which news is told."""
    return verb.endswith("s") and verb not in (
        "is",
        "was",
        "has",
        "says",
        "does",
        "plans",
        "remains",
        "begins",
    )


def is_past(verb: str) -> bool:
    return verb.endswith("ed") or verb in IRREGULAR_PAST
