from ..boards.sources import Source
from ..kernels.workspace import Workspace
from .query import Query

def least_cost(space: Workspace, source: Source, query: Query) -> int: ...
