from collections.abc import Iterator
from typing import final

from ..aliases import Array, Integers
from ..boards.sources import Source
from ..kernels.workspace import Workspace
from .batch import Job
from .query import Query

MOST_LANDMARKS: int
TILE_SIDE: int

def costs_of_each(
    space: Workspace, source: Source, query: Query, spans: Array | None = None
) -> Integers: ...

@final
class Pairs:
    def __init__(
        self,
        source: Source,
        starts: Integers,
        goals: Integers,
        limit: int,
        costs: Integers,
        landmarks: tuple[Array, Array, Integers] | None = None,
    ) -> None: ...
    @property
    def work(self) -> int: ...
    @property
    def boards_covered(self) -> float: ...
    def jobs(self) -> Iterator[Job]: ...
