"""A board for each known mistake."""

from collections.abc import Iterable
from itertools import pairwise, product

from ..board.arrays import Cell
from ..formats.strict import LONGEST_SIDE, MOST_COLOURED
from ..generate.rng import Rng
from .case import Case

_LAST = LONGEST_SIDE - 1
_TWO_UP = "R....../......./R..Y.YY/......./RR.Y..R/......./......R"
_UP_AND_LEFT = "R..Y.Y.Y/......../R..Y...R/....R.../R......R/....R.../R.Y.Y..Y/.......R"

START_IS_GOAL = Case.drawn("the start is the goal, at cost 0", "R")
BLANK_GOAL = Case.drawn("a blank goal is reached by a spell", "RR/..")
FIRST_LINE = Case(
    "the first cell listed is not the start, and the goal is blank", 2, ((0, 1, 1), (0, 0, 0))
)
WIDE_GAP = Case.drawn(
    "two blanks in a row: no second spell from a painted cell", "RRRR/..../..../...R"
)
FAR_BLANK_GOAL = Case.drawn("a blank goal two cells away would take two spells in a row", "R./..")
COLOUR_AFTER_SPELL = Case.drawn(
    "leaving a painted cell for the other colour costs 1", "RRR/.../..Y"
)
# The next two mislead a search whatever the order of its four directions.
PAINT_FADES = Case.drawn("jumps round corners, and paint fades once it is left", "Y../.R./..R")
FIRST_SIGHT = Case.drawn("the first way found to a cell is not its cheapest", "Y../YRR/..R")
BACKWARDS = Case.drawn("the route must move up as well", "Y..../.R.../...YY/.YY../....R")
TWO_APPROACHES = Case.drawn("a blank goal is entered from its cheaper neighbour", "Y../..Y/YR.")


def small_cases() -> list[Case]:
    """In an order in which a mistake first shows on the case made for it."""
    return [
        START_IS_GOAL,
        BLANK_GOAL,
        FIRST_LINE,
        WIDE_GAP,
        FAR_BLANK_GOAL,
        COLOUR_AFTER_SPELL,
        PAINT_FADES,
        FIRST_SIGHT,
        BACKWARDS,
        TWO_APPROACHES,
        TWO_APPROACHES.transposed(),
        *single_moves(),
    ]


def single_moves() -> list[Case]:
    """For each of the twelve moves, a small board whose answer needs it."""
    cases = [Case.drawn("the route needs a jump down and right", "R./.Y")]
    cases.append(Case.drawn("the route needs a jump up and left", _UP_AND_LEFT))
    for move, mirrored, rows in (
        ("a step right", "a step down", "RR./..R/..R"),
        ("a step up", "a step left", "R..../..R.Y/Y.Y../....R/...YR"),
        ("a jump two down", "a jump two right", "Y../.../RRR"),
        ("a jump up and right", "a jump down and left", "Y..../.R.../...YY/.YY../....R"),
        ("a jump two up", "a jump two left", _TWO_UP),
    ):
        cases.append(Case.drawn(f"the route needs {move}", rows))
        cases.append(Case.drawn(f"the route needs {mirrored}", rows).transposed())
    return cases


def every_move(rng: Rng) -> Case:
    """The boards of `single_moves`, strung along the diagonal."""
    colours: dict[Cell, int] = {}
    corner = 0
    for case in single_moves():
        colours |= {(corner + row, corner + column): colour for row, column, colour in case.lines}
        corner += case.side
    colours |= _painted(_diagonal(corner, LONGEST_SIDE), rng)
    return Case.shuffled("the route needs all twelve moves", LONGEST_SIDE, colours, rng)


def long_trail(rng: Rng) -> Case:
    turns = []
    for lap in range(19):
        ends = [(4 * lap, 0), (4 * lap, _LAST - 1)]
        turns += ends[::-1] if lap % 2 else ends
    trail = [*_joined([*turns, (_LAST - 1, _LAST - 1)], stride=2), (_LAST, _LAST)]
    # Filling some gaps of the first lap makes n the contest's limit.
    for gap in range(MOST_COLOURED - len(trail)):
        trail.insert(2 * gap + 1, (0, 2 * gap + 1))
    colours = {cell: index % 2 for index, cell in enumerate(trail)}
    purpose = "a winding trail of nearly 2,000 steps, at a cost of nearly 3,000"
    case = Case.shuffled(purpose, LONGEST_SIDE, colours, rng)
    # The last line is a cell that the route needs, for arrays that are one too short.
    return case.with_lines(sorted(case.lines, key=lambda line: line[:2] == trail[len(trail) // 2]))


def far_edges(rng: Rng) -> Case:
    near, far = 30 + rng.below(10), 60 + rng.below(10)
    turns = [(0, 0), (_LAST, 0), (_LAST, near), (far, near), (far, far), (0, far), (0, _LAST)]
    colours = _painted(_joined([*turns, (_LAST, _LAST)], stride=1), rng)
    purpose = "the route runs along the last row and the last column at full size"
    return Case.shuffled(purpose, LONGEST_SIDE, colours, rng)


def many_edges(rng: Rng) -> Case:
    block = product(range(31), range(30))
    colours = _painted([*block, *_diagonal(30, LONGEST_SIDE)], rng)
    purpose = "a solid block, with over 10,000 directed edges between its cells"
    return Case.shuffled(purpose, LONGEST_SIDE, colours, rng)


def many_paths(rng: Rng, side: int, block_side: int) -> Case:
    """With no route, not even a bound on the best answer can cut a search short."""
    block = product(range(block_side), range(block_side))
    colours = _painted([*block, (side - 1, side - 1)], rng)
    purpose = "countless paths and no route: a search must prune to end in time"
    return Case.shuffled(purpose, side, colours, rng)


def long_way_round(rng: Rng) -> Case:
    turns = [(0, 0), (0, 19), (3, 19), (3, 0), (6, 0), (6, 19), (9, 19), (9, 0), (19, 0), (19, 19)]
    colours = _painted(_joined(turns, stride=1), rng)
    purpose = "walls two blanks thick: no second spell, so the route goes round"
    return Case.shuffled(purpose, 20, colours, rng)


def _joined(turns: list[Cell], stride: int) -> list[Cell]:
    """Straight lines through the turns, with a cell every `stride`."""
    cells = [turns[0]]
    for (row, column), (next_row, next_column) in pairwise(turns):
        length = abs(next_row - row) + abs(next_column - column)
        down, across = (next_row - row) // length, (next_column - column) // length
        steps = range(stride, length + 1, stride)
        cells += [(row + down * step, column + across * step) for step in steps]
    return cells


def _diagonal(first: int, stop: int) -> list[Cell]:
    return [(index, index) for index in range(first, stop)]


def _painted(cells: Iterable[Cell], rng: Rng) -> dict[Cell, int]:
    return {cell: rng.below(2) for cell in cells}
