from typing import Self, final

@final
class Counts:
    def __new__(cls, n_rows: int) -> Self: ...
