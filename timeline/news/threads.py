"""Threads: chains of chosen sentences, at most one a day, about one entity."""

import re
from dataclasses import dataclass, field

import numpy as np
from scipy.sparse import csr_array, vstack

from timeline.news.headlines import outlet
from timeline.news.lexicon import HONORIFICS
from timeline.news.story import Floats, Story
from timeline.text.entities import Label, find_entities
from timeline.text.tfidf import unit_rows
from timeline.text.tokens import tokenize

LEAST_COHESION = 0.05
RECURRING = 4
"""A name in fewer of the story's sentences is unlikely to be chosen twice."""
MOST_OPEN, MOST_RECALLED = 40, 12
"""Only so many of the latest threads go on, each judged by so many of its latest sentences."""

_TRIMMINGS = re.compile(r"^[Tt]he |(?<=\w)(?: [a-z]+)+$")
_DEMONYM = re.compile(r"\w+(?:ian|ean|can|ish|ese)s?")
_SHORT_FORMS: dict[tuple[str, ...], tuple[str, ...]] = {
    ("united", "states"): ("us",),
    ("united", "kingdom"): ("uk",),
    ("britain",): ("uk",),
    ("united", "nations"): ("un",),
    ("european", "union"): ("eu",),
}

Place = tuple[int, int]
"""A sentence's day, and its index within the day."""


@dataclass(frozen=True)
class Name:
    """An entity, as one sentence writes it."""

    text: str
    words: tuple[str, ...]
    is_person: bool

    def matches(self, other: "Name") -> bool:
        """ "Obama", "Barack Obama" and "President Obama" are one entity, and "Michelle Obama" another."""
        short, long = sorted((self, other), key=lambda name: len(name.words))
        if not (long.is_person and _same_surname(short.words[-1], long.words[-1])):
            return short.words == long.words
        return short.words[:-1] in ((), long.words[-len(short.words) : -1], long.words[:1])


@dataclass(eq=False)
class Chain:
    """A thread in the making."""

    names: list[Name]
    """The entities that it may be about: all of its first sentence's, until a second joins."""
    places: list[Place] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """Its sentences, among all those chosen so far."""


class Threads:
    """The threads of a timeline whose days are added in order."""

    def __init__(self, story: Story) -> None:
        self._story = story
        hosts = filter(None, set(map(outlet, story.articles.url)))
        parts = (part for host in hosts for part in host.split(".")[:-1] if len(part) > 2)
        self._outlets = {part.removeprefix("the") for part in parts}
        self._chosen = csr_array((0, story.counts.shape[1]), dtype=np.float32)
        self._chains: list[Chain] = []
        self._open: list[Chain] = []

    def cohesion(self, counts: csr_array) -> Floats:
        """By sentence and open thread: the least term-frequency cosine with the thread's sentences."""
        if not self._open:
            return np.zeros((counts.shape[0], 0))
        recalled = [chain.rows[-MOST_RECALLED:] for chain in self._open]
        members, starts = self._chosen[np.concatenate(recalled)], np.cumsum([0, *map(len, recalled[:-1])])
        cosines = (members @ unit_rows(counts).T).toarray().astype(np.float64)
        return np.minimum.reduceat(cosines, starts).T

    def add(self, day: int, texts: list[str], counts: csr_array) -> None:
        """Put each of a day's sentences in the most cohesive thread that shares an entity, or start one."""
        cohesion, candidates, first_row = self.cohesion(counts), list(self._open), self._chosen.shape[0]
        self._chosen = vstack([self._chosen, unit_rows(counts)], format="csr")
        for index, names in enumerate(self._names(texts)):
            links = [
                (closeness + _claim(chain, shared, names), chain, shared)
                for chain, closeness in zip(candidates, cohesion[index], strict=True)
                if closeness > LEAST_COHESION
                and chain.places[-1][0] < day
                and (shared := self._shared(chain, names))
            ]
            if links:
                _, chain, shared = max(links, key=lambda link: link[0])
                chain.names = [shared]
                if chain in self._open:
                    self._open.remove(chain)
            elif names:
                self._chains.append(chain := Chain(names))
            else:
                continue
            chain.places.append((day, index))
            chain.rows.append(first_row + index)
            self._open.append(chain)
        while len(self._open) > MOST_OPEN:
            self._open.remove(
                next((chain for chain in self._open[:-10] if len(chain.places) == 1), self._open[0])
            )

    def finished(self) -> list[tuple[str, list[Place]]]:
        """The threads of two or more sentences, by their first day: each one's label and sentences."""
        return [(chain.names[0].text, chain.places) for chain in self._chains if len(chain.places) > 1]

    def _shared(self, chain: Chain, names: list[Name]) -> Name | None:
        """An entity that a thread and a sentence share and no other thread has, in its fuller spelling."""
        for name in names:
            for own in filter(name.matches, chain.names):
                rivals = (other for other in self._chains if other is not chain and len(other.places) > 1)
                if not any(other.names[0].matches(own) for other in rivals):
                    return max(own, name, key=lambda each: len(each.text))
        return None

    def _names(self, texts: list[str]) -> list[list[Name]]:
        """What each text may be followed by: its people, else its other names, else the story's subject."""
        story, tokens = self._story, tokenize(texts)
        entities = find_entities(tokens)
        written = entities.names(tokens)
        terms = story.terms_of(written)
        found: list[list[tuple[int, Name]]] = [[] for _ in texts]
        for mention, (row, label) in enumerate(zip(entities.row, entities.label, strict=True)):
            text = _TRIMMINGS.sub("", HONORIFICS.sub("", written[mention]))
            words = tuple(re.findall(r"\w+", text.casefold().replace(".", "")))
            own, is_person = terms.take([mention]).term, label == Label.PER
            is_adjective = label == Label.MISC or (not is_person and _DEMONYM.fullmatch(text))
            is_outlet = not self._outlets.isdisjoint(["".join(words), "".join(words).removesuffix("news")])
            is_common = story.is_common[own].all()
            if (
                not (words and len(own))
                or is_adjective
                or is_outlet
                or (is_common and (found[row] or not is_person))
            ):
                continue
            recurs = story.frequency[own[-1]] >= RECURRING
            tier = 2 if not recurs or story.keyword_terms[own].all() else 0 if is_person else 1
            found[row].append((tier, Name(text, _SHORT_FORMS.get(words, words), is_person)))
        return [[name for tier, name in each if tier == min(tier for tier, _ in each)] for each in found]


def _claim(chain: Chain, shared: Name, names: list[Name]) -> float:
    """What is added to cohesion: a sentence is chiefly about its first name."""
    return 0.3 * shared.matches(names[0]) + 0.05 * (len(chain.places) > 1)


def _same_surname(first: str, second: str) -> bool:
    """Outlets differ over how a long name ends: Zelensky, Zelenskyy, Zelenskiy."""
    return first == second or (
        min(len(first), len(second)) >= 7 and first.rstrip("iy") == second.rstrip("iy")
    )
