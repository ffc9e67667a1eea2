"""What an editor would strike out, or think less of, in a comment taken by itself."""

import re
from collections.abc import Container

from timeline.text.stopwords import ENGLISH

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
    \w*fuck\w* f[*#@]+\w* fck\w* fuk\w* f'?ing stfu gtfo wtf af (?:\w*bull|dip|horse|bat|ape)?shit\w*
    sh[*!]+t\w* cunts? bitch\w* (?:dumb|jack|smart|bad)?(?:ass|arse)(?:es|holes?|hats?|ed)? bastards?
    dick(?:heads?|s)? pricks? twats? wankers? pussy pussies piss\w* penis\w* blueball\w* whores? sluts?
    douche\w* cocks?(?:suckers?)? blyat suka cyka nahui nakhui idiots? idiotic moron\w* imbecil\w* cretins?
    retard(?:s|ed)? scum\w* dumbest stupid losers shut_up shills? (?:lib|trump|repub|conserva|demo)tards?
    nigg\w+ fag(?:got)?s? kikes? chinks spics? wetbacks? ragheads? towelheads? trann(?:y|ies) pakis? gooks?
    orcs? orks? ruzz\w+ russkies ruskies vatniks? putler khokhols? moskals? subhumans? vermin savages
    cockroaches (?:are|were)_(?:all_|just_)?(?:animals|pigs|parasites|filth|trash|garbage)
    kill_(?:yourself|them_all|'?em_all|all_(?:the|of_them)) kys (?:rot|burn)s?_in_hell go_to_hell
    deserves?_to_(?:die|hang|burn)
    (?:should|must|needs?_to|ought_to)_(?:all_|just_)?(?:die|hang|be_(?:shot|hanged|hung|killed|executed|lynched|exterminated|nuked|assassinated))
    hope_(?:\w+_){1,4}(?:dies?|burns?|rots?|chokes?|suffers?) (?:shoot|hang|nuke|exterminate)_(?:them|him|her)
    death_to six_feet_(?:deep|under)
""")
NAMES_SOMEONE = re.compile(r"@\w|\bu/\w|\b\d{3}[-. ]\d{3}[-. ]\d{4}\b")
ANSWERS_SOMEONE = re.compile(
    r"\W*(?:(?:yes|yeah?|yep|yup|nope|nah|agreed|exactly|ditto|same here|me too|lol|lmao|haha\w*)(?!\w)"
    r"|(?:no|this|true|right|correct|indeed|wrong|sure|same|thanks|thank you|ok|okay)\s*[,.!]"
    r"|you(?:'re| are) (?:\w+ )?(?:right|wrong|correct)|(?:good|fair) point|well said)"
)
REPLY_OPENING = _any_word(r"""
    ^\W*(?:and|but|or|so|because|also|well|oh|ah|eh|not|no|nonsense|good|then|plus|except|besides|which|that|it|its|thats|there|maybe|probably|only|even|still|don't_forget)
    he she they him her his them their this those these such that's it's too either though anyway instead
    agree disagree mean meant the_same
""")
"""In a reply's first sentence, these lean on a parent that the timeline will not show."""
SECOND_PERSON = _any_word("you your yours u ur op ^>")
SENTENCE_END = re.compile(r"[.!?]\s|\n")
POINTS_BACK = re.compile(r"(?:and|but|also|this|that|these|he|she|they)\b")
ABOUT_THE_FORUM = _any_word(r"""
    (?:this|the|new|last|previous|live|these)_(?:thread|sub|subreddit|comment_section)s? (?:up|down)vot\w+
    reddit\w* mods trolls? comment_(?:above|below) (?:above|previous|parent)_(?:comment|poster)
    your_(?:comment|post|reply) r/\w+ bots? post_history subs off.topic unrelated edit\s?\d?:
""")
CHAT = _any_word(r"""
    lol lmf?ao rofl ha(?:ha)+ duh meh guys y'all dudes? balls bro damn\w* crap\w* gonna gotta /s tweet\w*
    twitter telegram (?:does|has|did|can|could)_(?:any|some)(?:one|body)
    any(?:one|body)_(?:know|have|else|got) any_(?:news|updates?|word|idea|info)
    (?:just|only)_(?:woke|waking)_up just_curious (?:this|that)_(?:video|map|photo|picture|link|guy)
    unconfirmed rumou?rs?
""")
# A report pasted from elsewhere opens with a label, an agency or a siren.
PASTED = re.compile(
    r"^[^\w\"“'‘$£€¿¡.]|^[^\n.!?]{0,70}[:;]\s*\n|^(?:\S+ ){0,2}\S+: |\((?:cnn|ap|afp|reuters)\)"
    r"|^[a-z]+(?:,? [a-z]+)? (?:—|--) |^[^\n.!?]{30,120}\n|\nper \w|\bgmt\b"
    r"|\b(?:said|told|announced|says)(?: \w+){0,2} (?:mon|tues|wednes|thurs|fri|satur|sun)day\b"
    r"|\b(?:source|via|breaking|update):|\bfrom (?:the )?(?:cnn|bbc|guardian|reuters)\b|#[a-z]"
)
REPORTED = _any_word(
    "said says told announced reported reporting reports reportedly according_to stated confirmed"
)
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
    if is_reply and _leans_on_parent(plain, news):
        return None
    unlinked, n_links = LINK.subn(" ", plain)
    unquoted = QUOTED.sub(" ", unlinked)
    words, own_words = WORD.findall(unlinked), WORD.findall(unquoted)
    personal, pasted = OWN_VOICE.search(unquoted), PASTED.search(unlinked)
    relayed = not personal and REPORTED.search(unlinked)
    if (
        len(own_words) < max(FEWEST_WORDS, len(words) / 2)
        or (n_links and not (personal and len(own_words) >= FEWEST_WORDS_WITH_LINK))
        or (relayed and (pasted or unlinked.rstrip().endswith(('"', "”"))))
        or len(set(words)) < len(words) / 4
        or sum(map(str.isupper, text)) > len(text) / 2
        or plain.rstrip().endswith(":")
        or ANSWERS_SOMEONE.match(plain)
        or BOT_NAME.search(user or "")
        or any(rule.search(unlinked) for rule in (NAMES_SOMEONE, ABUSE, NOT_A_READER))
        or any(found not in news for found in ABOUT_THE_FORUM.findall(unlinked))
    ):
        return None
    return (
        0.6 * is_reply
        + 0.8 * bool(n_links)
        + 0.8 * bool(pasted)
        + 0.6 * any(found not in news for found in CHAT.findall(unlinked))
        + 0.6 * bool(relayed)
        + 0.3 * bool(POINTS_BACK.match(plain))
        + 0.4 * bool(MARKUP.search(text))
        + 0.3 * (len(own_words) < len(words))
        + 0.3 * plain.rstrip().endswith("?")
        + 0.2 * text[0].islower()
        + 0.1 * max(text.count("\n") - 2, 0)
        + max(15 - len(words), 0) / 20
        + max(len(text) - 400, 0) / 500
    )


def _leans_on_parent(reply: str, news: Container[str]) -> bool:
    """Whether a reply addresses someone, or opens without saying what it is about."""
    opening = SENTENCE_END.split(reply, maxsplit=1)[0]
    has_subject = any(word in news and word not in ENGLISH for word in WORD.findall(opening))
    return not has_subject or bool(REPLY_OPENING.search(opening) or SECOND_PERSON.search(reply))
