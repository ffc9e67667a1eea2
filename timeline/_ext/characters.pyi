from collections.abc import Iterable
from typing import Self

from typing_extensions import disjoint_base

@disjoint_base
class Reader:
    def __new__(cls, texts: Iterable[str]) -> Self: ...
