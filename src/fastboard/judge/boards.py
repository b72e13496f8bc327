"""The boards that `check` runs and that `suite` writes, all within the contest's limits."""

from collections.abc import Iterator

from ..board.arrays import BLANK, UNREACHABLE, Cell
from ..formats.strict import LONGEST_SIDE, MOST_COLOURED
from ..generate.boards import seeded_rng
from ..generate.rng import Rng
from ..search import solve
from . import traps
from .case import Case

# For each tier of `check`: how many random boards, their least and greatest side, and most cells.
_RANDOM_RUNS = (
    ((150, 2, 4, 10), (500, 5, 5, 10), (250, 4, 5, 22)),
    ((400, 6, 10, 60), (300, 11, 20, 200)),
    ((100, 21, 99, MOST_COLOURED), (100, LONGEST_SIDE, LONGEST_SIDE, MOST_COLOURED)),
)
_UNPLANNED_ONE_IN = 6
_MOST_TURNS = 6


def check_cases(seed: int) -> Iterator[Case]:
    """Small boards first. At each size, the named cases come before the random ones."""
    rng = seeded_rng(seed)
    medium = [traps.many_paths(rng, 20, 14), traps.long_way_round(rng)]
    makers = traps.every_move, traps.far_edges, traps.long_trail, traps.many_edges
    large = [make(rng) for make in makers]
    large += [case.transposed() for case in large]
    for named, runs in zip((traps.small_cases(), medium, large), _RANDOM_RUNS, strict=True):
        yield from named
        for count, shortest, longest, most_cells in runs:
            for _ in range(count):
                side = shortest + rng.below(longest - shortest + 1)
                yield random_case(rng, side, most_cells, rng.below(_UNPLANNED_ONE_IN) != 0)


def suite_cases(seed: int) -> list[Case]:
    """Twenty cases in the contest's tiers: six of side 5 or less, six of 20, eight of 100."""
    rng = seeded_rng(seed)
    return [
        traps.START_IS_GOAL,
        traps.FIRST_LINE,
        traps.FAR_BLANK_GOAL,
        traps.PAINT_FADES,
        traps.FIRST_SIGHT,
        traps.BACKWARDS,
        traps.long_way_round(rng),
        traps.many_paths(rng, 20, 14),
        *(_crowded_case(rng, 20, 200, way_in) for way_in in (None, "above", None, "the left")),
        traps.every_move(rng),
        traps.far_edges(rng),
        traps.long_trail(rng),
        traps.many_edges(rng),
        traps.many_paths(rng, LONGEST_SIDE, 31),
        *(
            _crowded_case(rng, LONGEST_SIDE, MOST_COLOURED, way_in)
            for way_in in (None, "above", "the left")
        ),
    ]


def random_case(rng: Rng, side: int, most_cells: int, planned: bool) -> Case:
    """A planned board has a winding route to the goal. Stray cells then add other ways."""
    colours = {(0, 0): rng.below(2)}
    change_one_in = 2 + rng.below(3)
    while planned:
        trail = _winding_trail(rng, side)
        if len(trail) <= most_cells:
            colour = colours[0, 0]
            for cell in trail[1:]:
                colour ^= rng.below(change_one_in) == 0
                colours[cell] = colour
            break
    cells = list(colours)
    for _ in range(rng.below(most_cells - len(colours) + 1)):
        # Most strays land within a jump of a coloured cell, where they matter.
        row, column = cells[rng.below(len(cells))]
        row, column = row + rng.below(5) - 2, column + rng.below(5) - 2
        if 0 <= row < side and 0 <= column < side and (row, column) not in colours:
            colours[row, column] = rng.below(2)
            cells.append((row, column))
    kind = "with a winding route" if planned else "with cells strewn about"
    return Case.shuffled(f"a random board {kind}", side, colours, rng)


def _crowded_case(rng: Rng, side: int, most_cells: int, way_in: str | None) -> Case:
    """With `way_in`, the goal is blank, and that is the cheaper of two neighbours in reach."""
    while True:
        case = random_case(rng, side, most_cells, planned=True)
        if len(case.lines) <= most_cells // 2:
            continue
        if way_in is None:
            return case
        board = case.board
        above, left = (
            solve(board, goal=cell) if board.grid[cell] != BLANK else UNREACHABLE
            for cell in ((-2, -1), (-1, -2))
        )
        cheaper, dearer = (above, left) if way_in == "above" else (left, above)
        if board.grid[-1, -1] == BLANK and 0 <= cheaper < dearer:
            return Case(
                f"a random board whose blank goal is cheaper from {way_in}", side, case.lines
            )


def _winding_trail(rng: Rng, side: int) -> list[Cell]:
    """The coloured cells of a walk through random turns, with no two blanks in a row."""
    turns = [(rng.below(side), rng.below(side)) for _ in range(rng.below(_MOST_TURNS))]
    row = column = 0
    trail = {(row, column): None}
    on_blank = False
    blank_one_in = 1 + rng.below(4)
    for turn_row, turn_column in *turns, (side - 1, side - 1):
        while left := abs(turn_row - row) + abs(turn_column - column):
            if rng.below(left) < abs(turn_row - row):
                row += 1 if turn_row > row else -1
            else:
                column += 1 if turn_column > column else -1
            on_blank = not on_blank and rng.below(blank_one_in) == 0
            if not on_blank:
                trail[row, column] = None
    return list(trail)
