"""What a format's module provides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from timeline.readers.rows import Reason, Row, WrongKind
from timeline.readers.streams import Opened

Json = dict[str, Any]
Found = Row | Reason | list[Any] | None
"""A record; why it is left out; the objects within a page; or None if the object is not this format's."""


def attempt(convert: Callable[..., Any], *arguments: Any) -> Any:
    """Formats read their fields without checking each: any of these errors means a broken record."""
    try:
        return convert(*arguments)
    except KeyError as error:
        return f"it has no {error}"
    except (AttributeError, IndexError, TypeError, ValueError, OverflowError):
        return "a field has the wrong type"


@dataclass(frozen=True, eq=False)
class JsonFormat:
    name: str
    kind: str
    keys: tuple[str, ...]
    """An object is offered to `convert` if it has all of these."""
    convert: Callable[[Json], Found]
    columns: tuple[str, ...] = ()
    """For a format that people also save as a table, the other keys that it reads."""
    caution: str = ""

    @property
    def family(self) -> str:
        """Reddit's comments and its submissions are one family."""
        return self.name.split()[0]

    def read(self, value: Json) -> Any:
        return attempt(self.convert, value)

    def recognise(self, value: Json) -> Found:
        return self.read(value) if all(key in value for key in self.keys) else None

    def check_kind(self, file: str, kind: str) -> None:
        if kind != self.kind:
            raise WrongKind(f"{file}: holds {self.kind} ({self.name}), not {kind}", self.family)


@dataclass(frozen=True)
class XmlFormat:
    name: str
    kinds: tuple[str, ...]
    roots: tuple[str, ...]
    read: Callable[[Opened, str], Iterator[tuple[int, Row | Reason]]]
    """Yield the records of a kind, each after its line."""
    mark: bytes = b""
    """A pattern that must occur before the first item."""
