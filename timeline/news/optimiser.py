"""Alternating optimisation: hill-climb the sentences, then match the comments, until Z stops rising."""

import math
from typing import NamedTuple

import numpy as np

from timeline.news.comment_step import CommentChoice, choose_comments
from timeline.news.objective import Objective

LEAST_RISE = 1e-9
WORDS_A_SENTENCE, MOST_SENTENCES = 15, 100


class Budget(NamedTuple):
    """A day's limits."""

    sentences: float = math.inf
    words: float = math.inf
    max_comments: int = 0

    @property
    def room(self) -> int:
        """About how many sentences fit."""
        return max(int(min(self.sentences, self.words / WORDS_A_SENTENCE, MOST_SENTENCES)), 1)


class Summary(NamedTuple):
    """A day's solution."""

    sentences: list[int]
    comments: CommentChoice
    values: list[float]
    """Z at the start, and after each half-step."""


def optimise(objective: Objective, budget: Budget, alternate: bool = True) -> Summary:
    """Choose at least one sentence, if any fits the budget, and the comments that go with the choice."""
    sentences: list[int] = []
    while (best := _best_addition(objective, budget, sentences, [])) and (best[1] > 0 or not sentences):
        sentences.append(best[0])
    choice = _match(objective, budget, sentences)
    values = [objective.value(sentences, choice.comments.tolist())]
    while alternate:
        climbed = _climb(objective, budget, sentences, choice.comments.tolist())
        if climbed == sentences:
            break
        sentences = climbed
        values.append(objective.value(sentences, choice.comments.tolist()))
        choice = _match(objective, budget, sentences)
        values.append(objective.value(sentences, choice.comments.tolist()))
    return Summary(sentences, choice, values)


def _match(objective: Objective, budget: Budget, sentences: list[int]) -> CommentChoice:
    answers = objective.answers[sentences]
    return choose_comments(
        objective.comment_scores, answers, budget.max_comments, objective.preset.connectivity
    )


def _best_addition(
    objective: Objective, budget: Budget, sentences: list[int], comments: list[int]
) -> tuple[int, float] | None:
    """The sentence that fits the budget and adds the most, with its gain."""
    fits = objective.words <= budget.words - objective.words[sentences].sum()
    fits &= ~objective.clashes[sentences].any(axis=0)
    if len(sentences) >= budget.sentences or not fits.any():
        return None
    gains = np.where(fits, objective.gains(sentences, comments), -np.inf)
    return int(gains.argmax()), float(gains.max())


def _climb(objective: Objective, budget: Budget, sentences: list[int], comments: list[int]) -> list[int]:
    """Make the best single addition, removal or swap, for as long as one raises Z."""
    while True:
        current = objective.value(sentences, comments)
        moves = [(current + LEAST_RISE, sentences)]
        for kept in (sentences, *([row for row in sentences if row != out] for out in sentences)):
            value = objective.value(kept, comments)
            if kept:
                moves.append((value, kept))
            if best := _best_addition(objective, budget, kept, comments):
                moves.append((value + best[1], [*kept, best[0]]))
        better = max(moves, key=lambda move: move[0])[1]
        if better is sentences:
            return sentences
        sentences = better
