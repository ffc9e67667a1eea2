from typing import Self, final

from timeline._ext.corpus import Corpus

@final
class Proposal:
    def __new__(cls, corpus: Corpus) -> Self: ...
