"""From a seed to its board, to its answer, and to a study's file."""

import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

import fastboard
from fastboard.bench.contender import Contender
from fastboard.bench.kinds import MIX
from fastboard.board.arrays import UNREACHABLE, Array

from ..work import Call, Faster, Longer, Work
from .inputs import LARGE_SIDE, SIDE, THREADS, calling, random_grid

_VAST_SIDE = 32_768
_BLOCKED_DENSITY = 0.27  # below the threshold, so hardly any board has a route


def _solving(side: int, count: int, **options: Any) -> Call:
    return lambda package, density: package.solve_random(
        side, density, seeds=range(count), **options
    )


def seeded(shrink: int) -> Iterator[Work]:
    """Solvable boards, since a blocked one would be answered with hardly any search."""
    for side, count, repeat, second_thread in (
        (100, 2000 // shrink, 15, None),
        (SIDE // shrink, 8, 15, None),
        (LARGE_SIDE // shrink, 1, 9, None),
        (_VAST_SIDE // shrink, 1, 5, 1.7),
    ):
        calls = {
            name: _solving(side, count, solvable=True, threads=threads)
            for name, threads in THREADS.items()
        }
        ratios = [Faster("two threads", "one thread", second_thread)]
        yield Work(
            f"solve_random, {count:,} of {side:,}²", MIX, calls, repeat=repeat, ratios=ratios
        )
    side = SIDE // shrink
    calls = {name: _solving(side, 200, threads=threads) for name, threads in THREADS.items()}
    name = f"solve_random, 200 of {side:,}² at density {_BLOCKED_DENSITY}"
    yield Work(name, [_BLOCKED_DENSITY], calls, repeat=7)


def _costs(result: Array) -> Array:
    """Of a sweep's rows, or as `solve_random` gives them."""
    return np.nan_to_num(result["cost"], nan=UNREACHABLE) if result.dtype.names else result


def studies(shrink: int) -> Iterator[Work]:
    with tempfile.TemporaryDirectory() as folder:

        def new_path() -> Path:
            return Path(folder, f"{uuid.uuid4()}.csv")

        def sweeping(side: int, count: int) -> Call:
            return lambda package, density: package.sweep(
                side, density, seeds=range(count), path=new_path()
            )

        for side, count in (100, 20_000 // shrink), (1024, 320 // shrink):
            yield Work(
                f"{count:,} boards of {side}²",
                MIX,
                {"sweep to a file": sweeping(side, count)},
                read=_costs,
                repeat=7,
                rivals={"solve_random": _solving(side, count)},
                ratios=[Longer("sweep to a file", "solve_random", 1.1)],
            )

        def finished_study(package: ModuleType, count: int) -> dict[str, Any]:
            study = {"sizes": 16, "seeds": range(count), "path": new_path()}
            package.sweep(**study)
            return study

        bare = Contender(lambda count: fastboard.solve_random(16, seeds=range(count)))
        for count in 10**5 // shrink, 10**6 // shrink:
            yield Work(
                f"a file of {count:,} rows",
                [count],
                {"resumed": lambda package, study: package.sweep(**study)},
                finished_study,
                _costs,
                repeat=3,
                rivals={"solve_random": bare},
                most_seconds=10,
            )


def making(shrink: int) -> Iterator[Work]:
    """Stored boards, drawn or read."""
    side, large = SIDE // shrink, LARGE_SIDE // shrink

    def whole_job(package: ModuleType, seed: int) -> int:
        return package.solve(package.random_board(large, solvable=True, seed=seed))

    def cells(board: Any) -> Array:
        return board.grid

    yield Work(f"solve of random_board, {large:,}², density 0.7", [0, 1], {"default": whole_job})
    drawing = {"one thread": calling("random_board", seed=0, threads=1)}
    yield Work(f"random_board, {side:,}²", [side], drawing, read=cells)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.in")
        fastboard.save(random_grid(side, 0.7), path)
        yield Work(f"load, {side:,}²", [path], {"default": calling("load")}, read=cells, repeat=7)
