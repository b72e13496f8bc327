from typing_extensions import disjoint_base

from ..aliases import Ends

@disjoint_base
class Query:
    def __init__(self, starts: Ends, goals: Ends | None = None, limit: int = ...) -> None: ...
