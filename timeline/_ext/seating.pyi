from typing_extensions import disjoint_base

from timeline._ext.chain import Chain

@disjoint_base
class Seating(Chain): ...
