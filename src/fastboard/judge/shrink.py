"""Making a failing board small, with its lines kept in order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from ..board.arrays import Cell
from .case import Case
from .traps import small_cases
from .verdict import Run

MOST_RUNS = 600
_FEW_CELLS = 10
_LONGEST_SIDE_FOR_ALL_PAIRS = 8


def shrink(failure: Run, run: Callable[[Case], Run], most_runs: int = MOST_RUNS) -> Run:
    """The smallest failure with the same verdict that so many runs can find."""
    spares = [case for case in small_cases() if len(case.lines) <= _FEW_CELLS][: most_runs // 4]
    failure = _reduced(failure, run, most_runs - len(spares))
    if len(failure.case.lines) <= _FEW_CELLS:
        return failure
    # No cell of a long trail can go without cutting it, but a named case may show the fault.
    return next((other for other in map(run, spares) if other.verdict == failure.verdict), failure)


def _reduced(failure: Run, run: Callable[[Case], Run], most_runs: int) -> Run:
    tried: set[Case] = set()

    def take_first(candidates: Iterable[Case]) -> bool:
        nonlocal failure
        for candidate in candidates:
            if len(tried) == most_runs:
                break
            if candidate not in tried:
                tried.add(candidate)
                if (outcome := run(candidate)).verdict == failure.verdict:
                    failure = outcome
                    return True
        return False

    while True:
        before = failure
        while take_first(_windows(failure.case)):
            pass
        size = len(failure.case.lines)
        while size := size // 2:
            # Neighbours go together, whatever their place in the file.
            cells = sorted({line[:2] for line in failure.case.lines} - {(0, 0)}, reverse=True)
            for first in range(0, len(cells), size):
                take_first([_without(failure.case, set(cells[first : first + size]))])
        while take_first(closed_up(failure.case)):
            pass
        if failure is before:
            return failure


def _without(case: Case, cells: set[Cell]) -> Case:
    return case.with_lines(line for line in case.lines if line[:2] not in cells)


def _windows(case: Case) -> Iterator[Case]:
    """Square parts that begin on a coloured cell: from the start, or up to the goal."""
    corners = {line[:2] for line in case.lines}
    side = 1
    while side < case.side:
        near_goal = min(corners | {(0, 0)}, key=lambda cell: _off(cell, case.side - side))
        for top, left in (0, 0), near_goal:
            yield case.with_lines(
                (
                    (row - top, column - left, colour)
                    for row, column, colour in case.lines
                    if 0 <= row - top < side and 0 <= column - left < side
                ),
                side,
            )
        side += max(1, min(side // 2, (case.side - side) // 2))


def _off(cell: Cell, diagonal: int) -> tuple[int, Cell]:
    return abs(cell[0] - diagonal) + abs(cell[1] - diagonal), cell


def closed_up(case: Case) -> Iterator[Case]:
    """The board less one row and one column, never the start's."""
    indices = range(case.side - 1, 0, -1)
    small = case.side <= _LONGEST_SIDE_FOR_ALL_PAIRS
    for gone_row, gone_column in (
        product(indices, indices) if small else zip(indices, indices, strict=True)
    ):
        yield case.with_lines(
            (
                (row - (row > gone_row), column - (column > gone_column), colour)
                for row, column, colour in case.lines
                if row != gone_row and column != gone_column
            ),
            case.side - 1,
        )
