from typing import Self, final

@final
class Hierarchy:
    def __new__(cls, n_topics: int) -> Self: ...
