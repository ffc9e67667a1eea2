"""Build the taggers' lexicon from the model-written tagger_words.txt and the corpora's use of capitals."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from timeline._ext.traits import describe
from timeline.text.labeller import BASE, CASE, Lexicon
from timeline.text.tokens import Kind, Tokens

WORD_CLASSES = (
    *("noun", "plural", "verb", "verb+s", "verb+ed", "verb+ing", "adjective", "adverb"),
    *("preposition", "pronoun", "interjection", "number"),
)
NAME_CLASSES = (
    *("place", "people", "first name", "surname", "organisation"),
    *("organisation head", "place head", "title", "time"),
)


def read_lists() -> dict[str, str]:
    _, *parts = re.split(
        r"\[(.+)\]\n", Path(__file__).with_name("tagger_words.txt").read_text(encoding="utf-8")
    )
    return dict(zip(parts[::2], parts[1::2], strict=True))


def inflect(word: str, ending: str) -> list[str]:
    """The ways in which an ending might be added. Those that are no words do no harm."""
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return [word[:-1] + ("ies" if ending == "s" else "i" + ending)]
    if ending == "s":
        return [word + ("es" if re.search("(s|x|z|ch|sh|go)$", word) else "s")]
    if ending == "ly":
        return [re.sub("(?<=[bp])le$", "", re.sub("ic$", "ical", word)) + ending]
    if word.endswith("e") and not (ending == "ing" and word.endswith("ee")):
        return [re.sub("ie$", "ye", word)[:-1] + ending if ending == "ing" else word[:-1] + ending]
    if re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word):
        return [word + word[-1] + ending]
    return [word + ending, word + word[-1] + ending][: 1 + bool(re.search("[^aeiou][aeiou][lprt]$", word))]


def word_lists() -> dict[str, list[str]]:
    """The words of each class, with their inflections."""
    written = read_lists()
    lists = {name: words.split() for name, words in written.items()}
    irregular = [verb.split() for verb in written["irregular"].split(";")]

    def all_with(name: str, *endings: str) -> list[str]:
        return [form for word in lists[name] for ending in endings for form in inflect(word, ending)]

    lists["verb+ed"] = all_with("verb", "ed") + [form for verb in irregular for form in verb[1:]]
    lists["verb"] += [verb[0] for verb in irregular]
    lists["verb+s"], lists["verb+ing"] = all_with("verb", "s"), all_with("verb", "ing")
    lists["verb+ing"] += [word[:-1] for word in lists["verb+ing"]]
    lists["plural"] = all_with("noun", "s")
    lists["adjective"] += lists["gradable"]
    lists["adverb"] += all_with("adjective", "ly")
    lists["adjective"] += all_with("gradable", "er", "est")
    lists["people"] += all_with("people", "s")
    return lists


def build_lexicon(tokens: Tokens) -> Lexicon:
    """Each word's classes as bits, and whether the corpora often write it in lower case."""
    entries: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    lists = word_lists()
    for column, names in enumerate([WORD_CLASSES, NAME_CLASSES]):
        for bit, name in enumerate(names):
            for key in describe(lists[name])[:, BASE].tolist():
                entries[key][column] |= 1 << bit

    traits = describe(tokens.forms)[tokens.form[tokens.form_kind[tokens.form] == Kind.WORD]]
    seen, lower = Counter(traits[:, BASE].tolist()), Counter(traits[traits[:, CASE] == 1, BASE].tolist())
    for key, count in lower.items():
        # A word seen once must stay unknown, or training would meet no unknown words.
        if count > 1:
            entries[key][2] = 1 + (2 * count > seen[key])
    keys = sorted(entries)
    return Lexicon(np.array(keys, np.uint32), np.array([entries[key] for key in keys], np.uint16))
