"""Columns by which a table says that a row was never public, or no longer is."""

from collections.abc import Callable
from functools import partial
from typing import Any

from timeline.readers.cells import is_nothing, to_flag, to_string
from timeline.readers.names import simplify
from timeline.readers.rows import Skip

RECIPIENTS = {"recipient", "recipients", "recipientid", "recipientscreenname"}

_FLAGS = {
    **dict.fromkeys(("private", "protected", "direct", "dm", "directmessage", "followersonly"), Skip.PRIVATE),
    **dict.fromkeys(("draft", "unpublished", "scheduled", "hidden"), Skip.PRIVATE),
    **dict.fromkeys(("deleted", "removed", "trash"), Skip.DELETED),
    **dict.fromkeys(("spam", "pending", "unapproved", "rejected", "blocked"), Skip.MODERATED),
}
_STATES = _FLAGS | dict.fromkeys(
    ("followers", "friends", "closefriends", "onlyme", "specified", "limited", "autodraft", "future"),
    Skip.PRIVATE,
)


def _by_state(value: Any) -> Skip | None:
    return _STATES.get(simplify(to_string(value)))


def _by_flag(hiding: bool, reason: Skip, value: Any) -> Skip | None:
    return reason if to_flag(value) is hiding else None


def _if_filled(reason: Skip, value: Any) -> Skip | None:
    return None if is_nothing(value) else reason


def _unless_approved(value: Any) -> Skip | None:
    return None if value == "approved" else _by_flag(False, Skip.MODERATED, value)


JUDGES: dict[str, Callable[[Any], Skip | None]] = {
    **dict.fromkeys(("visibility", "privacy", "audience", "status", "poststatus", "state"), _by_state),
    **{
        prefix + flag: partial(_by_flag, True, reason)
        for flag, reason in _FLAGS.items()
        for prefix in ("", "is", "user", "author")
    },
    **dict.fromkeys(("public", "ispublic", "ispublished"), partial(_by_flag, False, Skip.PRIVATE)),
    **dict.fromkeys(("approved", "isapproved", "commentapproved"), _unless_approved),
    **dict.fromkeys(
        ("password", "postpassword", "dmconversationid", *RECIPIENTS), partial(_if_filled, Skip.PRIVATE)
    ),
    "eventtype": lambda value: Skip.PRIVATE if value == "MessageCreate" else None,
    "deletedat": partial(_if_filled, Skip.DELETED),
}
"""By a column's simple name: why its value keeps a row out, if it does."""
