"""Questions about a few cells of a large board, each beside the plainest way to ask it."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import fastboard
from fastboard.bench.contender import Contender
from fastboard.board.arrays import BLANK, RED, YELLOW, Array, Grid

from ..work import NOT_COMPARED, Call, Faster, Longer, Work
from .inputs import LARGE_SIDE, as_board, calling, coloured_cells, one_at_each_density

_SIDE, _MAPPED_SIDE, _LEAST_SIDE = 6325, 24_000, 512
_REACH, _HALF_WINDOW = 20, 100


def short(shrink: int) -> Iterator[Work]:
    yield from _close_ends(max(_LEAST_SIDE, _SIDE // shrink))
    yield from _with_a_limit(max(_LEAST_SIDE, LARGE_SIDE // shrink))
    yield from _views_of_a_file(max(_LEAST_SIDE, _MAPPED_SIDE // shrink))
    yield _in_little_address_space(16_384 // shrink)


def _costs(found: Any) -> list[int]:
    several = found if isinstance(found, list | np.ndarray) else [found]
    return [-1 if each is None else int(getattr(each, "cost", each)) for each in several]


def _beside(name: str, grid: Grid, calls: dict[str, Call], repeat: int = 15) -> Work:
    """The last call is the yardstick."""
    *others, last = calls
    ratios = [Longer(other, last) for other in others]
    return Work(f"{name}, {len(grid):,}²", [grid], calls, as_board, _costs, repeat, ratios=ratios)


def _close_ends(side: int) -> Iterator[Work]:
    middle = side // 2
    start, beside, near, walled, far = (
        *((middle, middle + across) for across in (0, 1, 3)),
        (middle + 12, middle + 12),
        (10, 10),
    )
    sea = np.array(fastboard.random_board(side, 0.8, yellow=0.1, seed=1))
    sea[middle - 3 : middle + 3, middle - 20 : middle + 20] = RED
    calls = {
        "routes": calling("routes", start, [beside]),
        "route": calling("route", start, beside),
        "solve": calling("solve", start, beside),
    }
    yield _beside("the next cell in a red region", sea, calls, repeat=3)

    grid = np.array(fastboard.random_board(side, 0.8, seed=1))
    grid[middle, middle : middle + 4] = YELLOW, RED, RED, YELLOW
    grid[middle + 10 : middle + 15, middle + 10 : middle + 15] = BLANK
    grid[walled] = grid[far] = RED
    goals = [near, walled]
    calls = {
        "routes": calling("routes", start, goals),
        "a loop of route": lambda package, board: [package.route(board, start, g) for g in goals],
    }
    yield _beside("two goals, one walled in", grid, calls)

    swapped = np.where(grid == BLANK, BLANK, 1 - grid).astype(np.int8)
    for name, cells in ("yellow", grid), ("red", swapped):
        calls = {
            "both starts": calling("solve", [start, far], near),
            "the near one": calling("solve", start, near),
        }
        yield _beside(f"solve from a near {name} start and a far one of the other", cells, calls)

    starts = coloured_cells(grid, 5, seed=1, margin=_REACH)
    pairs = list(zip(starts.tolist(), (starts + 3).tolist(), strict=True))
    calls = {
        "solve_pairs": calling("solve_pairs", starts, starts + 3),
        "a loop of solve": lambda package, board: [package.solve(board, *two) for two in pairs],
    }
    yield _beside("five pairs", grid, calls)


def _window(package: ModuleType, board: Any, row: int, column: int, **options: Any) -> Array:
    half = _HALF_WINDOW
    corners = row - half, column - half, row + half - 1, column + half - 1
    return package.cost_map(board, (row, column), limit=50, window=corners, **options)


def _with_a_limit(side: int) -> Iterator[Work]:
    def prepared(package: ModuleType, grid: Grid) -> dict[str, Any]:
        starts = coloured_cells(grid, 300, seed=1, margin=_HALF_WINDOW)
        goals = starts + np.random.default_rng(2).integers(-_REACH, _REACH + 1, starts.shape)
        pairs = list(zip(map(tuple, starts.tolist()), map(tuple, goals.tolist()), strict=True))
        return {"array": grid, "Board": package.Board(grid), "pairs": pairs}

    def asking(form: str, **options: Any) -> Call:
        return lambda package, given: [
            package.solve(given[form], *two, limit=60, **options) for two in given["pairs"]
        ]

    grids = one_at_each_density(side)
    calls = {"an unchecked array": asking("array", check_all=False), "a Board": asking("Board")}
    ratios = [Longer("an unchecked array", "a Board", 1.5)]
    yield Work(f"300 questions with a limit, {side:,}²", grids, calls, prepared, ratios=ratios)

    def window(package: ModuleType, given: dict[str, Any]) -> Array:
        return _window(package, given["Board"], *given["pairs"][0][0])

    def cut_from_the_whole(package: ModuleType, given: dict[str, Any]) -> Array:
        (row, column), half = given["pairs"][0][0], _HALF_WINDOW
        whole = package.cost_map(given["Board"], (row, column), limit=50, kernel="flat")
        return whole[row - half : row + half, column - half : column + half]

    full_solve = Contender(fastboard.solve, fastboard.Board, lambda *_: NOT_COMPARED)
    yield Work(
        f"a {2 * _HALF_WINDOW}² window of {side:,}², limit 50",
        grids,
        {"default": window},
        prepared,
        repeat=5,
        rivals={"the whole map": cut_from_the_whole, "a full solve": full_solve},
        ratios=[Faster("default", "a full solve", 30)],
    )


def _views_of_a_file(side: int) -> Iterator[Work]:
    with tempfile.TemporaryDirectory() as folder:
        path, middle = Path(folder, "board.npy"), side // 2
        fastboard.save(fastboard.random_board(side, coloured=[(middle, middle)], seed=0), path)

        def window(package: ModuleType, view: Grid, centre: int = middle) -> Array:
            return _window(package, view, centre, centre, check_all=False)

        calls: dict[str, Call] = {
            "m[1:, 1:]": lambda package, mapped: window(package, mapped[1:, 1:], middle - 1),
            "m.T": lambda package, mapped: window(package, mapped.T).T,
            "m": window,
        }
        yield Work(
            f"a window of a {side:,}² memory map",
            [path],
            calls,
            lambda _package, path: np.load(path, mmap_mode="r"),
            repeat=2,
            ratios=[Longer("m[1:, 1:]", "m"), Longer("m.T", "m")],
        )


def _in_little_address_space(side: int) -> Work:
    def limited(package: ModuleType, options: str) -> str:
        code = f"import fastboard; print(fastboard.solve_random({side}, seeds=range(2){options}))"
        words = "sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", sys.executable, "-P", "-c", code
        environment = os.environ | {"PYTHONPATH": os.path.dirname(package.__path__[0])}
        done = subprocess.run(words, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr.strip().rpartition("\n")[2])
        return done.stdout

    calls: dict[str, Call] = {
        "default": lambda package, _: limited(package, ""),
        "one thread": lambda package, _: limited(package, ", threads=1"),
    }
    name = f"a script's solve_random, 2 of {side:,}², in 1 GB of address space"
    return Work(name, [None], calls, repeat=2)
