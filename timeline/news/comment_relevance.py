"""Whether a comment is on the point, and which of a day's sentences it answers."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from timeline.news.group_vectors import Floats
from timeline.text.terms import all_words
from timeline.text.tfidf import tfidf
from timeline.text.tokens import Tokens, tokenize

ON_TOPIC, ANSWER = 0.07, 0.08
"""Cosines: with the day's closest sentence, and with a sentence that a comment answers."""
CLOSEST = 0.3
"""A higher cosine comes from retelling a sentence, and earns no more."""
FEWEST_NEW_TERMS = 2
EVERYDAY = """
    actually add amid announce ask back begin best big call continue country day early end face far find first
    friday give good government great happen help high hour include keep know large last late leader leave
    little local long look lot major mean minister monday month morning move national need new news next night
    number official part people place point president prime put report right saturday see seem start state
    stop sunday take tell think three thursday time today told try tuesday turn two united use want way
    wednesday week work world year yesterday
"""
"""Words that two texts on any subjects may share."""


class Relevance(NamedTuple):
    """What `relate` finds, for each comment."""

    vectors: csr_array
    similarity: Floats
    """By sentence and comment: their cosine, or 0 where the one does not answer the other."""
    closest: Floats
    on_point: NDArray[np.bool_]
    """Whether it is about the story, and adds to it."""


def relate(tokens: Tokens, linked: NDArray[np.bool_]) -> Relevance:
    """Compare the comments, which come first in `tokens`, with the sentences after them.

    `linked` tells which were posted under one of the story's articles, and so need less to be on topic.
    """
    terms, n = all_words(tokens), len(linked)
    every = terms.counts().sign()
    held = every[:, np.array([stem not in _everyday_stems() for stem in terms.vocabulary], bool)]
    # Steeper than the usual idf, so that the story's own name joins nothing. The 10 steadies a quiet day.
    rarity = np.log((len(tokens) + 10) / held.sum(axis=0).clip(1)).astype(np.float32)
    vectors = tfidf(held, idf=rarity).astype(np.float64)
    comments, sentences = held[:n], held[n:]
    cosine, shared = (vectors[n:] @ vectors[:n].T).toarray(), (sentences @ comments.T).toarray()
    surprise = ((sentences * rarity) @ comments.T).toarray()
    # The shared terms together must be rarer than chance would make them among this many texts.
    answers = (shared >= 2) & (cosine >= ANSWER) & (surprise >= 1.1 * np.log(len(tokens)))

    closest = cosine.max(axis=0).clip(max=CLOSEST)
    telling, any_kind = (each[:n] @ each[n:].sum(axis=0).clip(max=1) for each in (held, every))
    on_topic = np.where(linked, (telling >= 1) & (any_kind >= 2), (telling >= 2) & (closest >= ON_TOPIC))
    adds = every[:n].sum(axis=1) - (every[n:] @ every[:n].T).toarray().max(axis=0) >= FEWEST_NEW_TERMS
    return Relevance(vectors[:n], cosine.clip(max=CLOSEST) * answers, closest, on_topic & adds)


@cache
def _everyday_stems() -> frozenset[str]:
    return frozenset(all_words(tokenize([EVERYDAY])).vocabulary)
