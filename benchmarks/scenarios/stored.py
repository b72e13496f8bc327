"""One search of one stored board, and the memory that a search adds."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np

import fastboard
from fastboard.bench.kinds import MIX, BoardKind
from fastboard.families import FAMILIES

from ..work import Call, Faster, Weighing, Work
from .inputs import (
    SIDE,
    THREADS,
    calling,
    contest_trails,
    on_each,
    on_threads,
    one_at_each_density,
    random_grid,
)


def _answers(results: list[Any]) -> Any:
    return np.array([getattr(result, "cost", result) for result in results])


def searches(shrink: int) -> Iterator[Work]:
    grids, count = one_at_each_density(SIDE // shrink), 200 // shrink
    small = [[random_grid(100, density, seed) for seed in range(count)] for density in MIX]
    for search in "solve", "route", "cost_map":
        name, ratios = f"{search}, {SIDE // shrink:,}²", [Faster("two threads", "one thread")]
        yield Work(name, grids, on_threads(search), repeat=21, ratios=ratios)
        calls = {"default": on_each(search)}
        yield Work(f"{search}, {count} of 100² in turn", small, calls, read=_answers, repeat=21)
    yield Work(
        "solve, 20 contest boards in turn", [contest_trails()], {"default": on_each("solve")}
    )


def kernels(shrink: int) -> Iterator[Work]:
    side = SIDE // shrink
    calls = {kernel: calling("solve", kernel=kernel, threads=1) for kernel in fastboard.kernels()}
    yield Work(f"solve, one thread, {side:,}²", one_at_each_density(side), calls)
    default = {"default": calling("solve")}
    for family in FAMILIES:
        yield Work(f"solve, {family}", [BoardKind((side, side), family).board(0)], default)
    shapes = [(rows, side**2 // rows) for rows in (2, 8, 32)]
    strips = [BoardKind(shape, density=0.7).board(0) for shape in shapes]
    yield Work("solve, strips of 2, 8 and 32 rows", strips, default)


def memory(shrink: int) -> Iterator[Weighing]:
    def seeded(threads: int) -> Call:
        def cost(package: ModuleType, side: int) -> int:
            (found,) = package.solve_random(side, seeds=[0], coloured=[(-1, -1)], threads=threads)
            if found < 0:
                raise ValueError("the board has no route, so its search shows nothing")
            return found

        return cost

    side = 131_072 // shrink
    calls = {name: seeded(threads) for name, threads in THREADS.items()}
    yield Weighing(f"solve_random, {side:,}², density 0.7", side, calls, 200)
    grid = random_grid(16_384 // shrink, 0.7)
    for kind, array in ("a transposed", grid.T), ("an int64", grid.astype(np.int64)):
        calls = {"default": calling("solve"), "one thread": calling("solve", threads=1)}
        yield Weighing(f"solve, {kind} array of {len(grid):,}²", array, calls, 50)
