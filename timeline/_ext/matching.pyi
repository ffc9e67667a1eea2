import numpy as np
from numpy.typing import ArrayLike, NDArray

def match(array: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.intp]]: ...
