from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import ArrayLike

from timeline._ext.corpus import Corpus
from timeline._ext.seating import Seating

@final
class Sampler(Seating):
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
