from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

def scan(
    texts: Iterable[str], handles_only: bool = False
) -> tuple[
    NDArray[np.int64], NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], list[str], NDArray[np.uint8]
]: ...
