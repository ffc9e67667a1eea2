from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

NAMES: tuple[str, ...]

def describe(forms: Iterable[str]) -> NDArray[np.uint32]: ...
