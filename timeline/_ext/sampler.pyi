from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeline._ext.corpus import Corpus

@final
class Sampler:
    def __new__(
        cls,
        corpus: Corpus,
        seed: int | np.random.SeedSequence,
        topics: ArrayLike,
        types: ArrayLike,
        *,
        n_fixed: int = 0,
        eta: Sequence[float] = ...,
        concentrations: Sequence[float] = ...,
        fixed_concentrations: bool = False,
        slots: int = 8,
    ) -> Self: ...
    def sweep(self, record: bool = False) -> None: ...
    @property
    def topics(self) -> NDArray[np.int32]: ...
    @property
    def types(self) -> NDArray[np.int32]: ...
    @property
    def type_scores(self) -> NDArray[np.float32]: ...
    @property
    def log_likelihood(self) -> float: ...
    @property
    def concentrations(self) -> tuple[float, float, float, float]: ...
