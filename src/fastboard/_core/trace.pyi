from ..arrays import Cell, Costs, Grid, Integers

def trace_route(
    cells: Grid, costs: Costs, start: Cell, goal: Cell
) -> tuple[Integers, Integers]: ...
