from ..board.arrays import Cell, Integers
from .kernel import Kernel

def trace_route(
    kernel: Kernel, start: Cell, goal: Cell, cost: int
) -> tuple[Integers, Integers]: ...
