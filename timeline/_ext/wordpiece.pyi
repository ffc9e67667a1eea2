from typing import Self, final

import numpy as np
from numpy.typing import NDArray

@final
class Splitter:
    def __new__(cls, pieces: str) -> Self: ...
    def split(self, texts: str, most: int) -> tuple[NDArray[np.int32], NDArray[np.intp]]: ...
