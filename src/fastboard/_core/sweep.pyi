from ..board.arrays import Array, Cell, Costs, Integers
from .packed import PackedBoard
from .workspace import Workspace

def sweep(
    space: Workspace,
    board: PackedBoard,
    starts: Integers,
    colour: int,
    limit: int,
    costs: Costs,
    costs_are_new: bool,
) -> bool: ...
def sweep_to(
    space: Workspace,
    board: PackedBoard,
    starts: Cell | Integers,
    goals: Integers,
    costs: Integers,
    most_blocks: int = ...,
    for_routes: bool = False,
    spans: Array | None = None,
) -> bool: ...
def work_ahead(space: Workspace, board: PackedBoard, row: int, costs: Costs) -> None: ...
def write_costs(space: Workspace, first: int, stop: int) -> None: ...
