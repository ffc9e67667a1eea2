"""What an editor would strike out, or think less of, in a comment taken by itself."""

import re
from collections.abc import Container

SHORTEST, LONGEST = 30, 1200
"""In characters. A comment is shown whole."""
FEWEST_WORDS, FEWEST_WORDS_WITH_LINK = 6, 20


def _any_word(words: str) -> re.Pattern[str]:
    """Match any of some patterns, written with spaces between them and _ for a space, as whole words."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(words.split()).replace('_', ' ')})(?!\w)")


RUDE_SOUNDING_NAME = re.compile(r"\b(?:Dick|Pussy) (?=[A-Z][a-z])")
BOT_NAME = re.compile(
    r"(?i:automod|moderator|modteam|autotldr|(?<![a-z])bot(?![a-z]))|[a-z]Bot(?![a-z])|BOT$"
)
# The rest are matched against text in lower case, with straight apostrophes.
NOT_A_READER = _any_word(r"""
    (?<=\[)(?:deleted|removed|censored)
    (?:comment|post|message|submission)_(?:was|has_been|is)_(?:\w+_)?(?:deleted|removed|hidden)
    comment_(?:deleted|removed) (?:deleted|removed)_by_(?:a_|the_)?(?:mod\w*|user|author|admin\w*|reddit)
    awaiting_moderation mass_deleted i(?:_am|'m)_(?:just_)?an?_(?:\w+_)?bot
    (?:performed|generated|posted)_automatically beep,?_bo?op remindme auto-?generated
    automated_(?:message|reply|response|summary|comment) best_tl;dr contact_the_moderators
    click_(?:here|the_link|this|below) (?:promo|discount|coupon|referral)_code (?:buy|order|subscribe)_now
    (?:visit|check_out|follow|subscribe_to|join)_(?:my|our)_(?:\w+_)?(?:site|website|blog|channel|page|profile|group|shop)
    (?:dm|whatsapp|message|contact|follow)_me sign_up_(?:for_our|now|today) link_in_(?:my_)?bio
    free_(?:followers|bitcoin|crypto)
    (?:make|making|earn\w*|made)_(?:over_|up_to_)?[$£€][\d,]+k?\W*(?:a|per|every)_\w+_(?:\w+_)?(?:from_home|online)
    viagra payday_loans? online_casino
""")
ABUSE = _any_word(r"""
    \w*fuck\w* f[*#@]+\w* fck\w* fuk\w* f'?ing stfu gtfo wtf af (?:bull|dip|horse|bat|ape)?shit\w* sh[*!]+t\w*
    cunts? bitch\w* (?:dumb|jack|smart|bad)?(?:ass|arse)(?:es|holes?|hats?|ed)? bastards? dick(?:heads?|s)?
    pricks? twats? wankers? pussy pussies piss\w* whores? sluts? douche\w* cocks?(?:suckers?)? blyat suka cyka
    nahui nakhui idiots? idiotic moron\w* imbecil\w* cretins? retard(?:s|ed)? scum\w* dumbest stupid losers
    shut_up shills? (?:lib|trump|repub|conserva|demo)tards? nigg\w+ fag(?:got)?s? kikes? chinks spics?
    wetbacks? ragheads? towelheads? trann(?:y|ies) pakis? gooks? orcs? orks? ruzz\w+ russkies ruskies vatniks?
    putler khokhols? moskals? subhumans? vermin savages cockroaches
    (?:are|were)_(?:all_|just_)?(?:animals|pigs|parasites|filth|trash|garbage)
    kill_(?:yourself|them_all|'?em_all|all_(?:the|of_them)) kys (?:rot|burn)s?_in_hell go_to_hell
    deserves?_to_(?:die|hang|burn)
    (?:should|must|needs?_to|ought_to)_(?:all_|just_)?(?:die|hang|be_(?:shot|hanged|hung|killed|executed|lynched|exterminated|nuked|assassinated))
    hope_(?:\w+_){1,4}(?:dies?|burns?|rots?|chokes?|suffers?) (?:shoot|hang|nuke|exterminate)_(?:them|him|her)
    death_to
""")
NAMES_SOMEONE = re.compile(r"@\w|\bu/\w|\b\d{3}[-. ]\d{3}[-. ]\d{4}\b")
ANSWERS_SOMEONE = re.compile(
    r"\W*(?:(?:yes|yeah?|yep|yup|nope|nah|agreed|exactly|ditto|same here|me too|lol|lmao|haha\w*)(?!\w)"
    r"|(?:no|this|true|right|correct|indeed|wrong|sure|same|thanks|thank you|ok|okay)\s*[,.!]"
    r"|you(?:'re| are) (?:\w+ )?(?:right|wrong|correct)|(?:good|fair) point|well said)"
)
LEANS_ON_PARENT = re.compile(
    r"^\W*(?:and|but|or|so|because|also|well|oh|ah|not|no|then|plus|except|which|that|this|those|these|it"
    r"|they|he|she|his|her|their|its|thats|there|don't forget"
    r"|i (?:\w+ )?(?:agree|disagree|mean|meant|know|said|see))\b"
    r"|\b(?:you|your|yours|u|ur|op)\b|^>"
)
ABOUT_THE_FORUM = _any_word(r"""
    (?:this|the|last|previous|live|these)_(?:thread|sub|subreddit|comment_section)s? (?:up|down)vot\w+
    reddit\w* mods trolls? comment_(?:above|below) (?:above|previous|parent)_(?:comment|poster)
    your_(?:comment|post|reply) r/\w+ bots subs off.topic unrelated edit\s?\d?:
""")
CHAT = _any_word(r"""
    lol lmf?ao rofl ha(?:ha)+ duh meh guys y'all dude bro damn\w* crap\w* gonna gotta /s tweet\w* twitter
    telegram (?:does|has|did|can|could)_(?:any|some)(?:one|body) any(?:one|body)_(?:know|have|else|got)
    any_(?:news|updates?|word|idea|info) (?:just|only)_(?:woke|waking)_up just_curious
    (?:this|that)_(?:video|map|photo|picture|link|guy) unconfirmed rumou?rs?
""")
# A report pasted from elsewhere opens with a label, an agency or a siren.
PASTED = re.compile(
    r"^[^\w\"“'‘$£€¿¡.]|^[^\n.!?]{0,70}[:;]\s*\n|^(?:\S+ ){0,2}\S+: |\((?:cnn|ap|afp|reuters)\)"
    r"|\b(?:source|via|breaking|update):|\bfrom (?:the )?(?:cnn|bbc|guardian|reuters)\b|#[a-z]"
)
REPORTED = _any_word("said says told announced reported reports reportedly according_to stated confirmed")
OWN_VOICE = _any_word("i my me")
LINK = re.compile(r"https?://\S+|www\.\S+")
MARKUP = re.compile(r"\*\*|\]\(|^#|^[*-] |&\w+;|~~|\\\W|\|", re.MULTILINE)
QUOTED = re.compile(r'^\s*>.*|["“][^"“”]{20,}["”]', re.MULTILINE)
WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|\w[\w']*")


def blemish(text: str, user: str | None, is_reply: bool, news: Container[str] = ()) -> float | None:
    """Return how much to take off a comment's importance, or None if it must not be shown.

    `news` has the lower-case words of the day's sentences: a story about trolls gets comments about trolls.
    """
    plain = RUDE_SOUNDING_NAME.sub("name", text).lower().replace("’", "'")
    unlinked, n_links = LINK.subn(" ", plain)
    unquoted = QUOTED.sub(" ", unlinked)
    words, own_words = WORD.findall(unlinked), WORD.findall(unquoted)
    personal = OWN_VOICE.search(unquoted)
    if (
        len(own_words) < max(FEWEST_WORDS, len(words) / 2)
        or (n_links and not (personal and len(own_words) >= FEWEST_WORDS_WITH_LINK))
        or len(set(words)) < len(words) / 4
        or sum(map(str.isupper, text)) > len(text) / 2
        or plain.rstrip().endswith(":")
        or ANSWERS_SOMEONE.match(plain)
        or (is_reply and LEANS_ON_PARENT.search(plain))
        or BOT_NAME.search(user or "")
        or any(rule.search(unlinked) for rule in (NAMES_SOMEONE, ABUSE, NOT_A_READER))
        or any(found not in news for found in ABOUT_THE_FORUM.findall(unlinked))
    ):
        return None
    return (
        0.4 * is_reply
        + 0.8 * bool(n_links)
        + 0.8 * bool(PASTED.search(unlinked))
        + 0.6 * any(found not in news for found in CHAT.findall(unlinked))
        + 0.5 * bool(not personal and REPORTED.search(unlinked))
        + 0.4 * bool(MARKUP.search(text))
        + 0.3 * (len(own_words) < len(words))
        + 0.3 * plain.rstrip().endswith("?")
        + 0.2 * text[0].islower()
        + 0.1 * max(text.count("\n") - 2, 0)
        + max(15 - len(words), 0) / 20
        + max(len(text) - 400, 0) / 500
    )
