from typing import Self, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeline._ext.corpus import Corpus

@final
class Likelihood:
    def __new__(cls, corpus: Corpus, n_topics: int) -> Self: ...

def log_likelihoods(corpus: Corpus, topics: ArrayLike, post: int) -> NDArray[np.float64]: ...
