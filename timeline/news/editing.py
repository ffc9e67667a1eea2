"""What an editor would strike out: page furniture, captions, and sentences that cannot stand alone.

The patterns accept raw text, and text that was tokenised in the manner of the Penn Treebank.
"""

import re

FEWEST_WORDS, MOST_WORDS = 5, 70
LONGEST_TEXT = 1500

_OPEN, _CLOSE = r"(?:\(|-LRB-) ?", r" ?(?:\)|-RRB-)"
_DASH = r"(?:--|[—–]|- )"
_PLACE = r"[A-Z][A-Z.'’-]+(?: [A-Z][A-Z.'’-]+){0,3}(?: ?, [A-Z][\w.]*(?: [A-Z\d][\w.]*){0,2} ?\.?){0,2}"
_AGENCY = rf"{_OPEN}[A-Z][\w.]*(?: [A-Z][\w.]*){{0,2}}{_CLOSE}"
_SPEECH = r"(?:said|says|told|tells|added|adds|wrote|writes|asked|asks|tweeted|continued|explained|noted)"

# Whatever comes before the end of one of these is not part of the sentence.
_PREAMBLE = re.compile(
    rf"""^(?:[A-Z][\w.,' ]{{0,40}})?{_AGENCY} ?(?:{_DASH}|:) ?
|^{_PLACE} ?(?:{_AGENCY} ?)?{_DASH} ?
|^[A-Z][a-z]+(?: [A-Z][a-z]+)?(?: ?, [A-Z][a-z]+\.?)? ?(?:--|—) ?(?=[A-Z][^—]*$)(?!.*--)
|^(?:{_OPEN}CNN{_CLOSE}|(?:NEW|UPDATED?|BREAKING|EXCLUSIVE|FIRST ON FOX|LATEST) ?:|[•*·▪►-]) ?
|{_OPEN}(?:CNN|AP|AFP|Reuters|UPI){_CLOSE} ?{_DASH} ?
|\b[A-Z]{{4,}}(?: [A-Z]{{3,}})?(?: , [A-Z][\w.]+(?: \.)?)? -- (?=[A-Z])
|\b\d\d?[.:]\d\d ?(?:[ap]m )?(?:BST|GMT|EDT|EST|ET) (?:{_OPEN}[^()]{{0,30}}?{_CLOSE} )?(?=[A-Z])
|\bPhoto(?:graph)? ?: (?:[\w.'-]+ ){{0,3}}[\w.'-]*(?:\\?/[\w.-]+)+ (?:Images )?(?=[A-Z])
|\bPhoto(?:graph)? ?: (?:AP|PA|AFP|EPA|Reuters|Getty Images) (?=[A-Z])""".replace("\n", "")
)
_FURNITURE = re.compile(
    r"""\bsign(?:ing)? up (?:for|to|here|now|using|today)\b.*(?:newsletter|e-?mail|inbox|alerts|briefing|free|our)
|^sign up|^subscribe|\bsubscribe (?:to our|now|today|here|for)|\b(?:our|this|free) (?:\w+ ){0,2}newsletter
|\byour (?:inbox|browser|story ideas|device|subscription)|\bclick (?:here|on|to|for)|\btap here|\bfollow us\b
|\bcontributed (?:to this|reporting)|\b(?:additional )?reporting by\b|\bediting by\b|all rights reserved|©
|^copyright|^advertisement|\b(?:we|site) uses? cookies|\bprivacy policy\b.*\bterms|\bget in touch
|^(?:read|see|watch|listen|learn|find out)(?: more| also| next| the full| live| now| ?:)|^follow (?:\w+ ){1,4}(?:on|at|here)
|^(?:related|more|also read|correction|editor ?['’] ?s note|updated?|video|analysis|opinion) ?:
|^this (?:article|story|report|post|live ?blog|video|page|is a developing)|^an? (?:earlier|previous) version
|^here(?: ?['’] ?s| is| are)\b|\bdownload (?:the|our) .{0,20}app\b|\bplease (?:use|share|include|contact|enable)
|\bsupport (?:our|independent) journalism|^share (?:this|on)|\blive updates\b|\bwhat we know\b
|https?:|www\.|pic\.twitter|\w@\w+\.\w|\ \|\ 
|\b(?:photo(?:graph)?s?|image|picture|caption|credit|illustration)(?: source| caption| credit)? ?:
|^(?:image|media) (?:source|caption)|\bgetty images|\bap photo|\bfile photo|^file ?[-–—:]|\bphoto by\b
|\bpictured\b|^in this .{0,60}(?:photo|image|picture)|^an? (?:\w+ )?(?:view|image|photo|picture) (?:of|from|shows|taken)
|(?:, |\(|-LRB- )(?:(?:far|second|third|top) (?:from )?)?(?:left|right|cent(?:er|re)|above|below) ?(?:,|\)|-RRB-)
|\b(?:is|are) (?:seen|shown) (?:in|on|at|during|after|near|outside)\b""".replace("\n", ""),
    re.IGNORECASE,
)
# Links to other stories in capitals, tweets, the speakers of a transcript, bylines and agencies' credits.
_SHOUTED = re.compile(
    r"(?:\b[A-Z][A-Z'’-]+[,:]? ){4}[A-Z]{2}|(?<!\w)[@#][A-Za-z]|^[A-Z][A-Z .'-]{3,30}:|^By [A-Z]\w+ [A-Z]\w+ [A-Z]"
    r"|/ ?(?:AP|AFP|Getty|Reuters|EPA)\b|\bREUTERS ?\\?/|\bNEW :"
)
# A broadcaster's blurb for a clip.
_TEASER = re.compile(
    r"\b(?:host|correspondent|contributor|anchor|panel|panelists|analyst)\b.{0,60}"
    r"\b(?:reports|discuss(?:es)?|reacts?|weighs? in|joins|has the latest|breaks down|provides|voices|explains)\b"
    r"|\b(?:weighs? in|reacts? to|discuss(?:es)?|joins|reports|latest|tells)\b.*\bon ['‘][A-Z][^'’]*(?:['’]\.?|\.['’]?)$"
)
_LEANING = re.compile(
    r"""(?:He|She|They|His|Her|Their|Its|We|Our|I|My|You|Your|That|These|Those|Such|Both(?! [A-Z])
|This(?! (?:week|month|year|morning|afternoon|evening))|It(?! (?:was|is|has been) (?:announced|revealed|confirmed|reported)| emerged)
|But|And|Or|So|Yet|Nor|However|Still|Instead|Also|Then|Nevertheless|Nonetheless|Moreover|Furthermore|Indeed|Thus
|Therefore|Otherwise|Others|Another|Neither|Which|Because|Here|Plus|Besides|Similarly|Likewise|Additionally
|In (?:addition|response|turn|fact|other words|contrast|that|his|her)|As a result|For (?:example|instance)|At the same time
|Even so|Since then|After that|The (?:latter|former(?= (?:is|was|has)))|Asked)\b(?![.-])""".replace("\n", "")
)
_PRONOUN_SPEAKS = re.compile(
    rf"^[^,]{{0,40}}, (?:he|she|they)\b|[,\"”'] ?(?:he|she|they|it) (?:also )?{_SPEECH}\b[^,]{{0,40}}$"
)
_CONJUNCTION = re.compile(r"(?:But|And|Yet|However ?,|Meanwhile ?,?|Separately ?,|Elsewhere ?,) (?=[A-Z])")
_RELAYED = re.compile(
    r" ?, (?:according to (?:the |a )?(?:[A-Z][\w.]* ?){1,4}(?:news agency ?)?"
    r"|(?:the )?(?:[A-Z][\w.]* ){1,4}(?:news agency )?report(?:ed|s) ?)\.$"
)
_ATTRIBUTED = re.compile(r"[^,\"“`]{3,80} (?:said|says|told|announced|claimed|warned|accused|denied)\b")
_ENDING = re.compile(r"(?<!\.\.)(?<!\. )[.!。！।۔](?: ?(?:[\"”’')\]]|-RRB-))*$")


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
    for preamble in reversed(list(_PREAMBLE.finditer(text))):
        text = text[preamble.end() :]
        break
    if conjunction := _CONJUNCTION.match(text):
        text = text[conjunction.end() :]
    # The outlet that passed a statement on may go. The one who made it always stays.
    if (relayed := _RELAYED.search(text)) and _ATTRIBUTED.match(text, 0, relayed.start()):
        text = text[: relayed.start()]
    if not text or _FURNITURE.search(text) or _SHOUTED.search(text) or _TEASER.search(text):
        return None
    return text


def excerpt(text: str, whole_article: bool = False) -> str | None:
    """Return the span of a sentence that can be read out of context, or None if there is none.

    A `whole_article`, such as a headline from a feed, needs no full stop.

    Examples
    --------
    >>> excerpt("He said that it would not happen again.") is None
    True
    """
    span = trim(text)
    if span is None or not (whole_article or _ENDING.search(text)):
        return None
    words = sum(word[0].isalnum() for word in span.split())
    unspaced = span[0].isalpha() and not span[0].isupper() and " " not in span[:20]
    if not (FEWEST_WORDS <= words <= MOST_WORDS or (unspaced and len(span) > 10)):
        return None
    if not span[0].isalnum() or span[0].islower() or _LEANING.match(span) or _PRONOUN_SPEAKS.search(span):
        return None
    return span if _is_balanced(span) else None


def _is_balanced(text: str) -> bool:
    """Whether every quotation and bracket that opens also closes."""
    pairs = ("“", "”"), ("``", "''"), ("(", ")"), ("-LRB-", "-RRB-"), ("[", "]")
    return text.count('"') % 2 == 0 and all(text.count(left) == text.count(right) for left, right in pairs)
