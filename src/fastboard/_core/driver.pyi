from ..arrays import Cell, Costs, Grid, Integers
from .kernel import Kernel

def solve(kernel: Kernel, cells: Grid, start: Cell, goal: Cell, two_threads: bool) -> int: ...
def solve_stack(kernel: Kernel, stack: Grid, start: Cell, goal: Cell, costs: Integers) -> bool: ...
def sweep(
    kernel: Kernel,
    cells: Grid,
    starts: Integers,
    costs: Costs | None = None,
    goal: Cell | None = None,
    limit: int = -1,
) -> None: ...
