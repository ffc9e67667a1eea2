"""Sentences in the manner of news, which none of the corpora that may train shipped weights holds.

They are the model-written frames of tagger_frames.txt, filled with names from the corpora.
"""

import random
import re
from itertools import groupby
from pathlib import Path

from tagger_data import LABELS, Sentence
from tagger_lexicon import read_lists


def collect_names(sentences: list[Sentence]) -> dict[str, list[str]]:
    """The distinct, properly capitalised names of each label."""
    names: dict[str, set[str]] = {"PER": set(), "LOC": set(), "ORG": set()}
    for sentence in sentences:
        for tag, pairs in groupby(sentence, key=lambda pair: pair[1][2:]):
            words, tags = zip(*pairs, strict=True)
            name = " ".join(words)
            single = sum(each[0] == "B" for each in tags) == 1
            if tag and single and re.fullmatch(r"[A-Z][\w.-]+( of)?( [A-Z][\w.-]+){0,3}", name):
                names.get(LABELS[tag].name, set()).add(name)
    names["MISC"] = {word.title() for word in read_lists()["people"].split()}
    return {label: sorted(found) for label, found in names.items()}


def invent_news(sentences: list[Sentence], copies: int = 10) -> list[Sentence]:
    """Fill each frame several times."""
    frames = Path(__file__).with_name("tagger_frames.txt").read_text(encoding="utf-8").splitlines()
    names, chance = collect_names(sentences), random.Random(0)
    full_names = [name for name in names["PER"] if " " in name]
    # News gives a person's name in full once, and the surname after that.
    names["PER"] = full_names + [name.split()[-1] for name in full_names]
    invented = []
    for frame in frames * copies:
        sentence = []
        for piece in re.findall(r"-[LR]RB-|``|''|n't|'?\w[\w,]*\w|'?\w|\S", frame):
            words = chance.choice(names[piece]).split() if piece in names else []
            sentence += [(word, ("I-" if i else "B-") + piece) for i, word in enumerate(words)] or [
                (piece, "O")
            ]
        invented.append(sentence)
    return invented
