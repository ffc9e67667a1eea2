from typing import Self, final

import numpy as np
from numpy.typing import NDArray

@final
class Batch:
    def __new__(
        cls,
        offsets: NDArray[np.int64],
        form: NDArray[np.int32],
        traits: NDArray[np.uint32],
        styles: NDArray[np.uint8],
        templates: NDArray[np.int32],
    ) -> Self: ...
    def features(self) -> NDArray[np.uint32]: ...

@final
class Model:
    def __new__(
        cls, keys: NDArray[np.uint32], weights: NDArray[np.int8], transitions: NDArray[np.int8]
    ) -> Self: ...
    def predict(self, batch: Batch) -> NDArray[np.uint8]: ...

def learn(
    offsets: NDArray[np.int64],
    features: NDArray[np.int32],
    allowed: NDArray[np.uint16],
    order: NDArray[np.int64],
    weights: NDArray[np.int8],
    lags: NDArray[np.int64],
    clock: int,
    margin: int,
) -> int: ...
