from typing import Self, final

import numpy as np

from timeline._ext.chain import Chain
from timeline._ext.corpus import Corpus

@final
class MultilevelSampler(Chain):
    def __new__(cls, corpus: Corpus, seed: int | np.random.SeedSequence, *, eta: float = 20) -> Self: ...
