"""The part that each spelling can play in the mention of a date."""

import re
from enum import IntEnum, IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from timeline.text.tokens import Tokens


class Precision(IntEnum):
    """The length of the period that a mention names."""

    DAY = 0
    WEEK = 1
    MONTH = 2
    YEAR = 3


class Role(IntFlag):
    """A word may have several roles, and one value, which the comments give."""

    MONTH = auto()  # 1 to 12.
    DOUBTFUL = auto()  # A month that may be a name or a verb.
    SHORT = auto()  # A month that may take a full stop.
    WEEKDAY = auto()  # Monday is 0.
    DAY_NUMBER = auto()
    ORDINAL = auto()
    YEAR = auto()
    FULL_DATE = auto()  # YYYYMMDD.
    COUNT = auto()
    UNIT = auto()  # A Precision.
    NEAR_DAY = auto()  # Days from today.
    SHIFT = auto()  # Last, this and next: -1, 0 and 1.
    DAY_PART = auto()
    AGO = auto()
    LEAD = auto()  # Says that a time follows.
    WEAK_LEAD = auto()
    COUNTED = auto()  # Says that the number before it is no date.
    DETERMINER = auto()
    PAST = auto()
    FUTURE = auto()
    INTENT = auto()  # Future, if "to" or "of" follows.
    HEDGED = auto()  # Only hints at the future.
    BE = auto()
    STOP = auto()
    COMMA = auto()
    OF = auto()
    THE = auto()
    RANGE = auto()
    CAPITAL = auto()
    POSSESSIVE = auto()
    HABIT = auto()  # Makes the weekday after it no particular day.
    BEFORE_AFTER = auto()


MONTHS = "january february march april may june july august september october november december"
COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
PLAIN_ROLES = {
    Role.DAY_PART: "night morning afternoon evening",
    Role.AGO: "ago",
    Role.LEAD: """in since until till during early late mid through throughout spring summer autumn fall
        winter""",
    Role.WEAK_LEAD: "of from by to and between before after for around the a his her their its",
    Role.COUNTED: """people men women children troops soldiers civilians workers others more jobs homes cases
        deaths miles km kilometres kilometers metres meters feet ft tons tonnes barrels gallons acres pounds
        dollars euros percent per % million billion times years months weeks days hours minutes words votes
        points gmt bst hrs""",
    Role.DETERMINER: "the a an his her their its our my your every each",
    Role.PAST: """was were had did said told met won lost took came went gave made left began held found saw
        fell broke spoke wrote sent shot struck became got ran led rose flew sank threw brought fought paid
        sold heard knew thought caught drew withdrew swore stood sought spent quit hit since""",
    Role.FUTURE: """will 'll wo won't shall gonna scheduled due slated upcoming i'll we'll he'll she'll
        they'll it'll would could should postponed adjourned delayed begins starts opens resumes returns
        heads""",
    Role.INTENT: "is are expected expect expects plan plans planned planning set likely hopes going ahead",
    Role.HEDGED: "would could should delayed until till",
    Role.BE: "be being is are",
    Role.STOP: ". ! ? ;",
    Role.COMMA: ",",
    Role.OF: "of",
    Role.THE: "the",
    Role.RANGE: "to and through until - – --",
    Role.POSSESSIVE: "'s",
    Role.HABIT: "every each a any black good easter palm bloody super cyber ash",
    Role.BEFORE_AFTER: "before after",
}
NUMBER = re.compile(r"([0-9]{1,4})(st|nd|rd|th)?(?:-[0-9]{1,4}(?:st|nd|rd|th)?)?")
YEAR_FIRST = re.compile(r"([12][0-9]{3})([-/.])([01]?[0-9])\2([0-3]?[0-9])(?:t[0-9].*)?")
YEAR_LAST = re.compile(r"([0-3]?[0-9])([-/.])([0-3]?[0-9])\2([12][0-9]{3})")


def _build_lexicon() -> dict[str, tuple[int, int]]:
    lexicon: dict[str, tuple[int, int]] = {}

    def add(words: str, role: Role, value: int = 0) -> None:
        for word in words.split():
            roles, old = lexicon.get(word, (0, 0))
            lexicon[word] = roles | role.value, value or old

    for role, words in PLAIN_ROLES.items():
        add(words, role)
    for number, month in enumerate(MONTHS.split(), 1):
        add(month, Role.MONTH, number)
        add(f"mid-{month}", Role.MONTH | Role.LEAD, number)
        if month != "may":
            add(month[:3] + " sept" * (number == 9), Role.MONTH | Role.SHORT | Role.DOUBTFUL, number)
    add("may march august", Role.DOUBTFUL)
    for number, stem in enumerate(["mon", "tues", "wednes", "thurs", "fri", "satur", "sun"]):
        add(f"{stem}day", Role.WEEKDAY, number)
        add(f"{stem}day's", Role.WEEKDAY | Role.POSSESSIVE, number)
    for number, count in enumerate(COUNTS.split(), 1):
        add(count, Role.COUNT, number)
    add("a", Role.COUNT, 1)
    add("twenty", Role.COUNT, 20)
    for unit in Precision:
        add("{0} {0}s {0}'s".format(unit.name.lower()), Role.UNIT, unit)
    for shift, word, day in [(-1, "last", "yesterday"), (0, "this", "today"), (1, "next", "tomorrow")]:
        add(word, Role.SHIFT, shift)
        add(f"{day} {day}'s", Role.NEAR_DAY, shift)
    add("tonight tonight's", Role.NEAR_DAY)
    add("night's morning's afternoon's evening's", Role.DAY_PART)
    return lexicon


LEXICON = _build_lexicon()
NO_ROLE = 0, 0
REGULAR_PAST = Role.PAST.value, 0


def roles_of(tokens: Tokens) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """The roles and the value of each form."""
    roles = np.zeros(len(tokens.forms), np.uint32)
    values = np.zeros(len(tokens.forms), np.int32)
    for form, word in enumerate(tokens.folded):
        if word in LEXICON:
            roles[form], values[form] = LEXICON[word]
        elif "0" <= word < ":":
            roles[form], values[form] = _read_number(word)
        elif word.endswith("ed") and len(word) > 3 and word[-3] != "e" and tokens.forms[form].islower():
            roles[form], values[form] = REGULAR_PAST
    capital = np.array([form[0].isupper() for form in tokens.forms], bool)
    roles[capital] |= Role.CAPITAL.value
    return roles, values


def _read_number(word: str) -> tuple[int, int]:
    if match := NUMBER.fullmatch(word):
        number = int(match[1])
        if len(match[1]) == 4:
            return (Role.YEAR.value, number) if 1800 <= number < 2100 and not match[2] else NO_ROLE
        roles = Role.ORDINAL.value if match[2] else Role.COUNT.value if word.isdigit() else 0
        return roles | (Role.DAY_NUMBER.value if 1 <= number <= 31 else 0), number
    if match := YEAR_FIRST.fullmatch(word):
        year, month, day = int(match[1]), int(match[3]), int(match[4])
    elif match := YEAR_LAST.fullmatch(word):
        day, month, year = int(match[1]), int(match[3]), int(match[4])
        if month > 12:
            day, month = month, day
        elif day <= 12 and day != month and match[2] != ".":
            return NO_ROLE  # 3/4/2005 is March to some writers and April to others.
    else:
        return NO_ROLE
    return Role.FULL_DATE.value, year * 10000 + month * 100 + day
