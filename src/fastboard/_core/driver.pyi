from ..board.arrays import Cell, Costs, Grid, Integers
from .kernel import Kernel

def solve(
    kernel: Kernel,
    cells: Grid,
    start: Cell,
    goal: Cell,
    two_threads: bool = False,
    needless_colour: int = -1,
) -> int: ...
def solve_stack(kernel: Kernel, stack: Grid, start: Cell, goal: Cell, costs: Integers) -> bool: ...
def sweep(
    kernel: Kernel, cells: Grid, starts: Integers, costs: Costs | None = None, limit: int = -1
) -> None: ...
def solve_for_tracing(kernel: Kernel, cells: Grid, start: Cell, goal: Cell) -> int: ...
