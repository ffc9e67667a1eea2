from typing import Self, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

def whole_numbers(values: ArrayLike, name: str, limit: int, least: int = 0) -> NDArray[np.int32]: ...

@final
class Corpus:
    def __new__(
        cls, offsets: ArrayLike, words: ArrayLike, users: ArrayLike, weeks: ArrayLike, prior: ArrayLike
    ) -> Self: ...
