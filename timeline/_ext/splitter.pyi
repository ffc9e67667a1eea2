from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

def split(texts: Iterable[str]) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...
