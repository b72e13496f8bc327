from ..aliases import Cell, Costs
from ..boards.sources import Source
from ..kernels.workspace import Workspace
from .query import Query

def fill_map(
    space: Workspace, source: Source, query: Query, costs: Costs, corner: Cell
) -> None: ...
