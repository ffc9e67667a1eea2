"""What the two models share: scikit-learn's parameter protocol, and checks of their settings."""

import datetime
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from numbers import Integral
from typing import Any, Self

from timeline.errors import InputError

Progress = Callable[[str, float, float], None]
"""Called with a stage's name, the work done and the stage's total work."""


def no_progress(stage: str, done: float, total: float) -> None:
    """The default `Progress`, which shows nothing."""


@dataclass(eq=False)
class Estimator:
    """Base of dataclasses whose fields are their parameters. Importing scikit-learn's costs a second."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the constructor's arguments by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change constructor arguments, and return the model."""
        for name, value in params.items():
            check_choice("a parameter", name, self.get_params())
            setattr(self, name, value)
        return self


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def check_count(name: str, value: object, least: int = 1) -> None:
    """Accept None, or a whole number of at least `least`."""
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")


def check_day(name: str, value: datetime.date | str | None) -> datetime.date | None:
    try:
        return None if value is None else datetime.datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        raise InputError(f"{name} must be a day such as 2022-03-31, not {value!r}") from None
