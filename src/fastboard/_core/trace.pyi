from ..board.arrays import Cell, Integers
from ..search.threads import Together
from .packed import PackedBoard
from .workspace import Workspace

def find_route(
    space: Workspace,
    board: PackedBoard,
    starts: Cell | Integers,
    colour: int,
    goals: Cell | Integers,
    needless_colour: int = ...,
    together: Together | None = None,
) -> tuple[Integers, Integers] | None: ...
