"""Large boards, each made to pass the size of an array, a count of rounds or the time limit."""

from collections.abc import Iterable
from itertools import pairwise, product

from ..board.arrays import RED, YELLOW, Cell
from ..formats.strict import LONGEST_SIDE, MOST_COLOURED
from ..generate.rng import Rng
from ..language import N_
from .case import Case

_LAST = LONGEST_SIDE - 1
_ALONG_THE_EDGE = N_("the route runs along the last row or column at full size")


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
    purpose = N_("a winding trail of nearly 2,000 steps, at a cost of nearly 3,000")
    case = Case.shuffled(purpose, LONGEST_SIDE, colours, rng)
    # The last line is a cell that the route needs, for arrays that are one too short.
    return case.with_lines(sorted(case.lines, key=lambda line: line[:2] == trail[len(trail) // 2]))


def spell_trails(rng: Rng) -> list[Case]:
    """A red trail along one diagonal, and a yellow one along the other.

    A search that tries the other paint first reaches the kth cell with k ever better offers.
    Sweeps that go there and back gain only two jumps a round on one of the two diagonals.
    """
    falling = [(0, 0), (0, 44)]
    for lap, offset in enumerate(range(40, -1, -4)):
        ends = [(4, 4 + offset), (_LAST - 1 - offset, _LAST - 1)]
        falling += ends[::-1] if lap % 2 else ends
    rising = [(0, 0)]
    for lap, reach in enumerate(range(4, 81, 4)):
        ends = [(0, reach), (reach, 0)]
        rising += ends[::-1] if lap % 2 else ends
    rising += [(0, _LAST - 1), (_LAST - 1, _LAST - 1)]
    purpose = N_(
        "a long trail of spells in one colour, on which a queue can pass a million entries"
    )
    cases = []
    for colour, turns in (RED, falling), (YELLOW, rising):
        trail = [*_joined(turns, stride=2), (_LAST, _LAST)]
        colours = dict.fromkeys(trail, colour)
        for _ in range(1 + rng.below(8)):  # so that the answer changes with the seed
            colours[trail[rng.below(len(trail))]] = 1 - colour
        cases.append(Case.shuffled(purpose, LONGEST_SIDE, colours, rng))
    return cases


def many_detours(rng: Rng) -> Case:
    """A square wave in one colour. A spell cuts each bend short, but the bend is free."""
    width, laps = 88, 7
    turns = []
    for lap in range(laps):
        wave = [
            (4 * lap + below, first + beside)
            for first in range(0, width, 4)
            for below, beside in ((0, 0), (1, 0), (1, 2), (0, 2))
        ] + [(4 * lap, width)]
        turns += wave[::-1] if lap % 2 else wave
    tail = _joined([turns[-1], (turns[-1][0], _LAST - 1), (_LAST - 1, _LAST - 1)], stride=2)
    colours = painted([*tail, (_LAST, _LAST)], rng)
    colours |= dict.fromkeys(_joined(turns, stride=1), rng.below(2))
    purpose = N_("some 150 detours, each cheaper than its short cut, so costs keep falling")
    return Case.shuffled(purpose, LONGEST_SIDE, colours, rng)


def round_the_edge(rng: Rng) -> Case:
    """So few cells that, if a program fails here, the side of the board must be the cause."""
    colours = painted(_joined([(0, 0), (0, _LAST), (_LAST, _LAST)], stride=1), rng)
    return Case.shuffled(_ALONG_THE_EDGE, LONGEST_SIDE, colours, rng)


def far_edges(rng: Rng) -> Case:
    """It has no gaps, so a search that jumps finds ever cheaper ways by shorter moves."""
    turns = []
    for lap, column in enumerate([0, *(12 * lap + rng.below(8) for lap in range(1, 8)), _LAST]):
        ends = [(0, column), (_LAST, column)]
        turns += ends[::-1] if lap % 2 else ends
    colours = painted(_joined(turns, stride=1), rng)
    return Case.shuffled(_ALONG_THE_EDGE, LONGEST_SIDE, colours, rng)


def many_edges(rng: Rng) -> Case:
    block = product(range(31), range(30))
    colours = painted([*block, *diagonal(30, LONGEST_SIDE)], rng)
    purpose = N_("a solid block, with over 10,000 directed edges between its cells")
    return Case.shuffled(purpose, LONGEST_SIDE, colours, rng)


def many_paths(rng: Rng, side: int, block_side: int) -> Case:
    """With no route, not even a bound on the best answer can cut a search short."""
    block = product(range(block_side), range(block_side))
    colours = painted([*block, (side - 1, side - 1)], rng)
    purpose = N_("countless paths and no route: a search must prune to end in time")
    return Case.shuffled(purpose, side, colours, rng)


def long_way_round(rng: Rng) -> Case:
    turns = [(0, 0), (0, 19), (3, 19), (3, 0), (6, 0), (6, 19), (9, 19), (9, 0), (19, 0), (19, 19)]
    colours = painted(_joined(turns, stride=1), rng)
    purpose = N_("walls two blanks thick: no second spell, so the route goes round")
    return Case.shuffled(purpose, 20, colours, rng)


def diagonal(first: int, stop: int) -> list[Cell]:
    return [(index, index) for index in range(first, stop)]


def painted(cells: Iterable[Cell], rng: Rng) -> dict[Cell, int]:
    return {cell: rng.below(2) for cell in cells}


def _joined(turns: list[Cell], stride: int) -> list[Cell]:
    """Straight or diagonal lines through the turns, with a cell every `stride` steps."""
    cells = [turns[0]]
    for (row, column), (next_row, next_column) in pairwise(turns):
        down, across = next_row - row, next_column - column
        length = abs(down) + abs(across)
        steps = range(stride, length + 1, stride)
        cells += [(row + down * step // length, column + across * step // length) for step in steps]
    return cells
