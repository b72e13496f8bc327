from typing_extensions import disjoint_base

from ..errors import BoardError

class BothColours(BoardError): ...

@disjoint_base
class CellStore:
    def __init__(self, side: int, promised: int, sparse: bool | None) -> None: ...
