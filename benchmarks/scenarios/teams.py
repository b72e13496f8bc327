"""What threads give one search: on a quiet machine, on a busy one, and in a model of a larger."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, geometric_mean
from types import ModuleType
from typing import Any

import numpy as np

import fastboard
from fastboard._core.boards.sources import ArraySource
from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.cores import usable_cores
from fastboard._core.runtime.team import Team
from fastboard.bench.answers import answer_of
from fastboard.board.arrays import RED, YELLOW, Grid
from fastboard.search.maps import map_of_starts

from ..racing import RaceFailed, best_seconds, checked_race, shrunk
from ..work import Call, Target, Work, against, measurement
from .boards import SIDE, one_at_each_density

_LARGE_SIDE, _MODEL_SIDE = 8192, 16_384
_VISITS_AN_EXCHANGE = 25
_GOAL_REACH = 16


def _searches(grid: Grid) -> dict[str, Any]:
    """Each takes the number of threads."""
    corner = np.subtract(grid.shape, _GOAL_REACH)
    near = grid[-_GOAL_REACH:, -_GOAL_REACH:]
    goals = np.concatenate([np.argwhere(near == colour)[-1:] + corner for colour in (RED, YELLOW)])
    goals = np.append(goals, [corner + _GOAL_REACH - 1], axis=0)  # which is sure to be reached
    return {
        "cost_map": lambda threads: fastboard.cost_map(grid, threads=threads),
        "solve to goals of both colours": lambda n: fastboard.solve(grid, goal=goals, threads=n),
        "solve between corners": lambda threads: fastboard.solve(grid, threads=threads),
        "route": lambda threads: fastboard.route(grid, threads=threads),
    }


@measurement
def shares(shrink: int) -> Iterator[Target]:
    """A team's throughput, as a share of that of as many independent one-thread calls.

    Cores that share a cache or a host give anything up to their number, so that is measured too.
    """
    cores, side = usable_cores(), _LARGE_SIDE // shrink
    bounds = {
        "cost_map": 0.85,
        "solve to goals of both colours": 0.85,
        "solve between corners": 1.05,
    }

    def work(name: str, grid: Grid) -> Work:
        search = _searches(grid)[name]

        def independent(_package: ModuleType, _grid: Grid) -> list[Any]:
            with ThreadPoolExecutor(cores) as pool:
                return list(pool.map(search, [1] * cores))

        calls: dict[str, Call] = {
            "alone": lambda _package, _grid: [search(1)],
            "team": lambda _package, _grid: [search(cores)],
            "independent": independent,
        }
        return Work(
            name, [grid], calls, read=lambda results: set(map(answer_of, results)), repeat=9
        )

    works = (work(name, grid) for grid in one_at_each_density(side) for name in bounds)
    for name, times in best_seconds(works, shrink).items():
        alone, team, each = times["alone"], times["team"], times["independent"] / cores
        detail = f"{against(team, each)} a call; {alone / team:.2f} × one thread"
        title = f"{name}, {side}², {cores} threads, share of independent calls"
        yield Target(title, each / team, bounds[name], False, detail)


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


@measurement
def busy(shrink: int) -> list[Target]:
    with _every_core_busy():
        return list(_stalls(shrink))


def _stalls(shrink: int) -> Iterator[Target]:
    """By the mean of the runs, since the best one would hide every stall."""
    # A run has enough calls to span many of the system's time slices.
    for side, calls_a_run in (_LARGE_SIDE // shrink, 1), (SIDE // shrink, 8), (100, 1000 // shrink):
        grids = list(one_at_each_density(side))
        for name in _searches(grids[0]):
            means = []
            for grid in grids:
                search = _searches(grid)[name]
                calls: dict[str, Call] = {
                    str(count): lambda _package, _grid, count=count, search=search: search(count)
                    for count in (1, 2, 16)
                }
                contenders = Work(name, [grid], calls).contenders()
                runs = checked_race(contenders, [grid] * calls_a_run, shrunk(5, shrink))
                means.append(list(map(fmean, runs.values())))
            one, *more = map(geometric_mean, zip(*means, strict=True))
            for count, time in zip((2, 16), more, strict=True):
                title = f"{name}, {side}², every core busy, time of threads={count} ÷ threads=1"
                yield Target(title, time / one, 1.3, True, against(time, one))


@measurement
def model(shrink: int) -> Iterator[Target]:
    """Counts, not times: the busiest member's visits in each round, and some for each exchange.

    It knows nothing of memory bandwidth, and leaves out the writing of the map.
    """
    side = _MODEL_SIDE // shrink
    bounds = {2: 1.9, 4: 3.4, 8: 5.7, 16: 5.7}
    counts: dict[int, list[tuple[float, ...]]] = {members: [] for members in bounds}
    for grid in one_at_each_density(side):
        right, alone, _ = _counted_map(grid, 1)
        for members in bounds:
            answer, work, sharing = _counted_map(grid, members)
            if answer != right:
                raise RaceFailed(f"{members} members gave another map")
            busiest = work - sharing["work"] + sharing["busiest_work"]
            exchanges = sharing["barriers"] or 1
            speed_up = alone / (busiest + _VISITS_AN_EXCHANGE * exchanges)
            counts[members].append((speed_up, busiest, exchanges))
    for members, bound in bounds.items():
        speed_up, busiest, exchanges = map(geometric_mean, zip(*counts[members], strict=True))
        detail = f"the busiest has {busiest:,.0f} visits; {exchanges:,.0f} exchanges"
        title = f"a model of one front, {side:,}², {members} members × one"
        yield Target(title, speed_up, bound, False, detail)


def _counted_map(grid: Grid, members: int) -> tuple[object, int, dict[str, int]]:
    with Team(members, eager=True) as team:
        space = KERNELS[fastboard.kernels()[0]](team)
        costs = map_of_starts(space, ArraySource(grid), (0, 0))
        return answer_of(costs), space.work_done, space.sharing[0]
