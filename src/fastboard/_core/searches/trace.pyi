from typing import TypeAlias, final

from ..aliases import Integers
from ..boards.sources import Source
from ..kernels.workspace import Workspace
from .query import Query

_Fields: TypeAlias = tuple[int, Integers, Integers, Integers]

@final
class RouteSearch:
    def __init__(
        self,
        space: Workspace,
        source: Source,
        query: Query,
        to_each_goal: bool = False,
        unfenced: RouteSearch | None = None,
        margin: int = 0,
    ) -> None: ...
    @property
    def costs(self) -> int | Integers: ...
    def first_margin(self) -> int: ...
    def fenced(self, margin: int) -> RouteSearch: ...
    def finishes_within(self, margin: int) -> bool: ...
    def walks(self) -> list[_Fields]: ...
    def trees(self) -> list[tuple[Integers, RouteTree]]: ...

@final
class RouteTree:
    def __init__(self, space: Workspace, costs: Integers) -> None: ...
    def walk_to(self, row: int, column: int) -> _Fields: ...
