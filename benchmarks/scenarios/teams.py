"""What threads give one search: on a quiet machine, on a busy one, and in a model of a larger."""

import contextlib
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import geometric_mean
from types import ModuleType
from typing import Any

import numpy as np

import fastboard
from fastboard._core.boards.sources import ArraySource
from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.cores import usable_cores
from fastboard._core.runtime.team import Team
from fastboard.bench.answers import condensed, plain_answer
from fastboard.bench.estimates import Estimate
from fastboard.board.arrays import RED, YELLOW, Grid
from fastboard.search.maps import map_of_starts

from ..work import Call, Faster, Figure, Longer, RaceFailed, Work
from .inputs import LARGE_SIDE, SIDE, one_at_each_density

_MODEL_SIDE = 16_384
_VISITS_A_BARRIER = 25
_GOAL_REACH = 16


def _to_both_colours(package: ModuleType, grid: Grid) -> Callable[..., int]:
    corner = np.subtract(grid.shape, _GOAL_REACH)
    near = grid[-_GOAL_REACH:, -_GOAL_REACH:]
    goals = np.concatenate([np.argwhere(near == colour)[-1:] + corner for colour in (RED, YELLOW)])
    goals = np.append(goals, [corner + _GOAL_REACH - 1], axis=0)  # which is sure to be reached
    return partial(package.solve, grid, goal=goals)


# Each prepares a function that takes `threads`.
_SEARCHES: dict[str, Call] = {
    "solve between corners": lambda package, grid: partial(package.solve, grid),
    "solve to goals of both colours": _to_both_colours,
    "cost_map": lambda package, grid: partial(package.cost_map, grid),
}


def _repeated(threads: int, count: int = 1) -> Call:
    return lambda _package, search: [search(threads=threads) for _ in range(count)]


def _answers(results: list[Any]) -> set[object]:
    return {condensed(plain_answer(result)) for result in results}


def threads(shrink: int) -> Iterator[Work]:
    """Cores that share a cache or a host give anything up to their number, so a team is also set
    beside as many independent calls."""
    cores, large = usable_cores(), LARGE_SIDE // shrink

    def independent(_package: ModuleType, search: Callable[..., Any]) -> list[Any]:
        with ThreadPoolExecutor(cores) as pool:
            return list(pool.map(lambda _: search(threads=1), range(cores)))

    grids, team = one_at_each_density(large), f"a team of {cores}"
    rivals = {"one thread": _repeated(1), "independent calls": independent}
    ratios = [Faster(team, "one thread"), Faster(team, "independent calls", scale=1 / cores)]
    for name, prepare in _SEARCHES.items():
        calls = {team: _repeated(cores)}
        yield Work(f"{name}, {large:,}²", grids, calls, prepare, _answers, 3, rivals, ratios)

    # Each run spans many of the system's time slices, so even a fast one has its share of stalls.
    with _every_core_busy():
        for side, count in (SIDE // shrink, 8), (100, 1000 // shrink):
            grids = one_at_each_density(side)
            rivals = {f"threads={most}": _repeated(most, count) for most in (1, 2, 16)}
            stalls = [Longer(f"threads={most}", "threads=1", 1.3) for most in (2, 16)]
            for name in "solve between corners", "cost_map":
                title = f"{name}, {count:,} times on {side:,}², every core busy"
                yield Work(title, grids, {}, _SEARCHES[name], _answers, 3, rivals, stalls)


@contextlib.contextmanager
def _every_core_busy() -> Iterator[None]:
    # Each ends by itself if this process is killed.
    code = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"
    others = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(usable_cores())]
    try:
        yield
    finally:
        for other in others:
            other.kill()
            other.wait()


def model(shrink: int) -> Iterator[Figure]:
    """Counts, not times: the busiest thread's visits in each round, and some for each barrier.

    It knows nothing of memory bandwidth, and leaves out the writing of the map.
    """
    side = _MODEL_SIDE // shrink
    bounds = {2: 1.9, 4: 3.4, 8: 5.7, 16: 5.7}
    speed_ups: dict[int, list[float]] = {size: [] for size in bounds}
    for grid in one_at_each_density(side):
        right, alone, _ = _counted_map(grid, 1)
        for size in bounds:
            answer, work, sharing = _counted_map(grid, size)
            if answer != right:
                raise RaceFailed(f"a team of {size} gave another map")
            busiest = work - sharing["work"] + sharing["busiest_work"]
            speed_ups[size].append(alone / (busiest + _VISITS_A_BARRIER * sharing["barriers"]))
    for size, bound in bounds.items():
        title = f"a model of one front, {side:,}², {size} threads over one"
        yield Figure(title, Estimate(geometric_mean(speed_ups[size])), least=bound)


def _counted_map(grid: Grid, size: int) -> tuple[object, int, dict[str, int]]:
    with Team(size, eager=True) as team:
        space = KERNELS[fastboard.kernels()[0]](team)
        costs = map_of_starts(space, ArraySource(grid), (0, 0))
        return condensed(costs), space.work_done, space.sharing[0]
