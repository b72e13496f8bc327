from typing_extensions import disjoint_base

from ..arrays import Ends

@disjoint_base
class Query:
    def __init__(self, starts: Ends, goals: Ends | None = None, limit: int = ...) -> None: ...
