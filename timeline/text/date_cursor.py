"""Matching one pattern of tokens at many places at once."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from timeline.text.date_words import Role, roles_of
from timeline.text.tokens import Tokens

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]
Days = NDArray[np.datetime64]

ANCHORS = Role.MONTH | Role.WEEKDAY | Role.YEAR | Role.FULL_DATE | Role.NEAR_DAY | Role.SHIFT | Role.AGO
# How many tokens away a verb gives a date its tense firmly, and at all.
FIRM_REACH, REACH = 9, 30


class Context:
    """The roles of a batch's tokens, and the words that show tense."""

    def __init__(self, tokens: Tokens, days: Days) -> None:
        self.tokens, self.days = tokens, days
        form_roles, self.form_values = roles_of(tokens)
        self.roles = form_roles.take(tokens.form)
        cues = self._find(form_roles, Role.PAST | Role.FUTURE | Role.INTENT | Role.STOP)
        # "Will be held", "the damaged plant", "Sept. 3" and a man called Will show no tense and end nothing.
        idle = cues.has(Role.PAST) & (cues - 1).has(Role.BE | Role.DETERMINER)
        idle |= cues.has(Role.STOP) & (cues - 1).has(Role.SHORT)
        idle |= cues.has(Role.FUTURE) & cues.has(Role.CAPITAL) & (cues + 1).has(Role.CAPITAL)
        idle |= cues.has(Role.INTENT) & ~(cues + 1).has(Role.RANGE | Role.OF)
        self.cues = np.concatenate([[-1], cues.at[~idle], [len(self.roles)]])
        self.anchors = self._find(form_roles, ANCHORS)

    def _find(self, form_roles: NDArray[np.uint32], role: Role) -> "Cursor":
        at = np.flatnonzero((form_roles & role.value != 0).take(self.tokens.form))
        row = np.searchsorted(self.tokens.offsets, at, side="right") - 1
        return Cursor(self, at, row, self.tokens.offsets[row], self.tokens.offsets[row + 1])


@dataclass(frozen=True)
class Cursor:
    """Places among the tokens. One that has moved outside its text sees nothing."""

    context: Context
    at: Numbers
    row: Numbers
    low: Numbers
    high: Numbers

    def __add__(self, steps: int | NDArray[Any]) -> "Cursor":
        return replace(self, at=self.at + steps)

    def __sub__(self, steps: int | NDArray[Any]) -> "Cursor":
        return replace(self, at=self.at - steps)

    def has(self, role: Role) -> Flags:
        """Whether each token has any of these roles."""
        found: Flags = self.context.roles.take(self.at, mode="clip") & role.value != 0
        return found & (self.at >= self.low) & (self.at < self.high)

    def only(self, role: Role) -> "Cursor":
        """The places that have any of these roles."""
        keep = self.has(role)
        return Cursor(self.context, self.at[keep], self.row[keep], self.low[keep], self.high[keep])

    def skip(self, role: Role, step: int = 1) -> "Cursor":
        """Step over an optional token."""
        return self + step * self.has(role)

    def where(self, condition: Flags, other: "Cursor") -> "Cursor":
        """These places where the condition holds, and the others elsewhere."""
        return replace(self, at=np.where(condition, self.at, other.at))

    @property
    def value(self) -> Numbers:
        """The number that each token stands for."""
        return self.context.form_values[self.context.tokens.form.take(self.at, mode="clip")].astype(np.int64)

    @property
    def today(self) -> Days:
        """The day on which each text was written."""
        return self.context.days[self.row]

    def tense(self) -> Numbers:
        """From -2, firmly past, to 2, firmly future: by the last verb before each place, or else the next."""
        index = np.searchsorted(self.context.cues, self.at)
        before, after = (replace(self, at=self.context.cues[index + side]) for side in (-1, 0))
        earlier, later = (
            (cue.has(Role.FUTURE | Role.INTENT).astype(np.int64) - cue.has(Role.PAST))
            * np.minimum(np.digitize(abs(cue.at - self.at), [REACH, FIRM_REACH]), 2 - cue.has(Role.HEDGED))
            for cue in (before, after)
        )
        # "She split on Monday and will ..." is another clause.
        later *= ~(after - 1).has(Role.RANGE)
        # "He said the vote on Monday will ..." and "He said Monday's vote will ..."
        owner = self.has(Role.POSSESSIVE) | (self + 1).has(Role.POSSESSIVE)
        subject = (later > 0) & (after.at - self.at <= 1 + 2 * owner)
        tense: Numbers = np.where(subject | (earlier == 0), later, earlier)
        # "Until Friday" looks ahead unless a verb close by says otherwise.
        tense[(self - 1).has(Role.HEDGED) & (abs(tense) < 2)] = 1
        return tense
