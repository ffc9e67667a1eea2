"""The spellings of a person's handle."""

from unicodedata import normalize


def clean_handle(typed: str) -> str:
    """As it is shown: with no @, and with accents and full-width letters in one form."""
    return normalize("NFKC", typed).strip().removeprefix("@")


def handle_of(typed: str) -> str:
    """As it is compared."""
    return clean_handle(typed).casefold()
