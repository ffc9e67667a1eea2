"""What an editor would strike out, or think less of, in a comment taken by itself."""

import re

SHORTEST, LONGEST = 30, 1200
"""In characters. A comment is shown whole."""
FEWEST_WORDS = 6


def _any_word(words: str) -> re.Pattern[str]:
    """Match any of some patterns, written with spaces between them and _ for a space, as whole words."""
    return re.compile(rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})(?!\w)")


# All but `BOT_NAME` are matched against text in lower case, with straight apostrophes.
BOT_NAME = re.compile(
    r"(?i:automod|moderator|modteam|autotldr|(?<![a-z])bot(?![a-z]))|[a-z]Bot(?![a-z])|BOT$"
)
NOT_A_READER = _any_word(r"""
    (?<=\[)(?:deleted|removed|censored)  (?:comment|post|message|submission)_(?:was|has_been|is)_(?:\w+_)?(?:deleted|removed|hidden)
    comment_(?:deleted|removed)  (?:deleted|removed)_by_(?:a_|the_)?(?:mod\w*|user|author|admin\w*|reddit)
    awaiting_moderation  community_(?:standards|guidelines)  mass_deleted
    i(?:_am|'m)_(?:just_)?an?_(?:\w+_)?bot  (?:performed|generated|posted)_automatically  beep,?_bo?op  remindme
    auto-?generated  automated_(?:message|reply|response|summary|comment)  best_tl;dr  contact_the_moderators
    click_(?:here|the_link|this|below)  (?:promo|discount|coupon|referral)_code  (?:buy|order|subscribe)_now
    (?:visit|check_out|follow|subscribe_to|join)_(?:my|our)_(?:\w+_)?(?:site|website|blog|channel|page|profile|group|shop)
    (?:dm|whatsapp|message|contact|follow)_me  sign_up_(?:for_our|now|today)  link_in_(?:my_)?bio  free_(?:followers|bitcoin|crypto)
    (?:make|making|earn\w*|made)_(?:over_|up_to_)?[$£€][\d,]+k?\W*(?:a|per|every)_\w+_(?:\w+_)?(?:from_home|online)
    viagra  payday_loans?  online_casino
""")
ABUSE = _any_word(r"""
    \w*fuck\w*  f[*#@]+\w*  fck\w*  fuk\w*  f'?ing  stfu  gtfo  wtf  af  (?:bull|dip|horse|bat|ape)?shit\w*  sh[*!]+t\w*  cunts?  bitch\w*
    (?:dumb|jack|smart|bad)?(?:ass|arse)(?:es|holes?|hats?|ed)?  bastards?  dick(?:heads?|s)  pricks?  twats?  wankers?  pussy  pussies
    piss\w*  whores?  sluts?  douche\w*  cocks?(?:suckers?)?  blyat  suka  cyka  nahui  nakhui
    idiots?  idiotic  moron\w*  imbecil\w*  cretins?  retard\w*  scum\w*  dumbest  stupid  losers  shut_up  shills?  \w{3,}tards?(?<!mustard)(?<!custard)
    nigg\w+  fag(?:got)?s?  kikes?  chinks  spics?  wetbacks?  ragheads?  towelheads?  trann(?:y|ies)  pakis?  gooks?
    orcs?  orks?  ruzz\w+  russkies  ruskies  vatniks?  putler  khokhols?  moskals?  subhumans?  vermin  savages  cockroaches
    (?:are|were)_(?:all_|just_)?(?:animals|pigs|parasites|filth|trash|garbage)
    kill_(?:yourself|them_all|'?em_all|all_(?:the|of_them))  kys  (?:rot|burn)s?_in_hell  go_to_hell  deserves?_to_(?:die|hang|burn)
    (?:should|must|needs?_to|ought_to)_(?:all_|just_)?(?:die|hang|be_(?:shot|hanged|hung|killed|executed|lynched|exterminated|nuked|assassinated))
    hope_(?:\w+_){1,4}(?:dies?|burns?|rots?|chokes?|suffers?)  (?:shoot|hang|nuke|exterminate)_(?:them|him|her)  death_to
""")
NAMES_SOMEONE = re.compile(r"@\w|\bu/\w|\b\d{3}[-. ]\d{3}[-. ]\d{4}\b")
ANSWERS_SOMEONE = re.compile(
    r"\W*(?:(?:yes|yeah?|yep|yup|nope|nah|agreed|exactly|ditto|same here|me too|lol|lmao|haha\w*|source\?)(?!\w)"
    r"|(?:no|this|true|right|correct|indeed|wrong|sure|same|thanks|thank you|ok|okay)\s*[,.!]"
    r"|you(?:'re| are) (?:\w+ )?(?:right|wrong|correct)|(?:good|fair) point|well said)"
)
LEANS_ON_PARENT = re.compile(
    r"^\W*(?:and|but|or|so|because|also|well|oh|ah|not|no|then|plus|except|which|that|this|those|these|it|they|he|she"
    r"|his|her|their|its|thats|there|i (?:\w+ )?(?:agree|disagree|mean|meant|know|said|see))\b"
    r"|\b(?:you|your|yours|u|ur|op)\b|^>"
)
ABOUT_THE_FORUM = _any_word(r"""
    (?:this|the|last|previous|live|these)_(?:thread|sub|subreddit|comment_section)s?  (?:up|down)vot\w+  reddit\w*  mods  trolls?
    comment_(?:above|below)  (?:above|previous|parent)_(?:comment|poster)  your_(?:comment|post|reply)  r/\w+  edit\s?\d?:
""")
LINK = re.compile(r"https?://\S+|www\.\S+")
MARKUP = re.compile(r"\*\*|\]\(|^#|^[*-] |&\w+;|~~|\\\W|\|", re.MULTILINE)
QUOTED = re.compile(r'^\s*>.*|["“][^"“”]{20,}["”]', re.MULTILINE)
WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|\w[\w']*")


def blemish(text: str, user: str | None, is_reply: bool) -> float | None:
    """Return how much to take off a comment's importance, or None if it must not be shown."""
    plain = text.lower().replace("’", "'")
    unlinked = LINK.sub(" ", plain)
    words, own_words = WORD.findall(unlinked), WORD.findall(QUOTED.sub(" ", unlinked))
    if (
        len(own_words) < max(FEWEST_WORDS, len(words) / 2)
        or len(set(words)) < len(words) / 3
        or sum(map(str.isupper, text)) > len(text) / 2
        or ANSWERS_SOMEONE.match(plain)
        or (is_reply and LEANS_ON_PARENT.search(plain))
        or BOT_NAME.search(user or "")
        or any(rule.search(unlinked) for rule in (NAMES_SOMEONE, ABOUT_THE_FORUM, ABUSE, NOT_A_READER))
    ):
        return None
    return (
        0.6 * is_reply
        + 1.0 * (unlinked != plain)
        + 0.5 * bool(MARKUP.search(text))
        + 0.5 * (len(own_words) < len(words))
        + 0.15 * max(text.count("\n") - 2, 0)
        + max(len(text) - 400, 0) / 500
    )
