"""The boards that `check` runs and that `suite` writes, all within the contest's limits."""

from collections.abc import Iterable, Iterator

from ..formats.strict import LONGEST_SIDE, MOST_COLOURED
from ..generate.rng import Rng
from ..generate.seeds import seeded_rng
from . import trails, traps
from .case import Case
from .knots import knots, knotted_trail
from .random_cases import crowded_case, ending_in, random_case, telling_cases

# Batches of random boards: how many, their least and greatest side, and their most cells.
_SMALL = (400, 2, 4, 10), (2000, 5, 5, 10), (800, 4, 5, 22)
_MEDIUM = (300, 6, 10, 60), (150, 11, 20, 200)
_LARGE = (30, 21, 99, MOST_COLOURED), (50, LONGEST_SIDE, LONGEST_SIDE, MOST_COLOURED)
_UNPLANNED_ONE_IN = 6


def check_cases(seed: int) -> Iterator[Case]:
    """Small boards first. At each size, the named cases come before the random ones.

    The seed's suite is among them, so a program that loses points there fails here too.
    """
    rng = seeded_rng(seed)
    medium, large = _seeded_tiers(rng)
    yield from sorted([*traps.small_cases(), *knots()], key=lambda case: case.side > 5)
    yield from telling_cases(_random_cases(rng, _SMALL))
    yield from medium
    yield from _random_cases(rng, _MEDIUM)
    edge = trails.round_the_edge(rng)
    yield from (edge, edge.transposed(), *large)
    yield trails.many_paths(rng, LONGEST_SIDE, 31)
    yield from (case.transposed() for case in large)
    yield from _random_cases(rng, _LARGE)


def suite_cases(seed: int) -> list[Case]:
    """Twenty cases in the contest's tiers: six of side 5 or less, six of 20, eight of 100."""
    small = traps.START_IS_GOAL, traps.FIRST_LINE, traps.FAR_BLANK_GOAL, traps.FIRST_SIGHT
    medium, large = _seeded_tiers(seeded_rng(seed))
    return [*small, *traps.ties()[:2], *medium, *large]


def _seeded_tiers(rng: Rng) -> tuple[list[Case], list[Case]]:
    endings = [traps.TWO_APPROACHES, traps.TWO_APPROACHES.transposed(), *traps.ties()[2:]]
    medium = [
        trails.long_way_round(rng),
        trails.many_paths(rng, 20, 14),
        *(ending_in(rng, ending, 20, 200) for ending in endings),
    ]
    large = [
        knotted_trail(rng),
        trails.far_edges(rng),
        trails.long_trail(rng),
        trails.many_edges(rng),
        *trails.spell_trails(rng),
        trails.many_detours(rng),
        crowded_case(rng, LONGEST_SIDE, MOST_COLOURED),
    ]
    return medium, large


def _random_cases(rng: Rng, batches: Iterable[tuple[int, int, int, int]]) -> Iterator[Case]:
    for count, shortest, longest, most_cells in batches:
        for _ in range(count):
            side = shortest + rng.below(longest - shortest + 1)
            yield random_case(rng, side, most_cells, rng.below(_UNPLANNED_ONE_IN) != 0)
