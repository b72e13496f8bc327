"""Measures each speed and memory target. Name groups as arguments to run only those."""

import compileall
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

import fastboard
from fastboard import solve
from fastboard.families import FAMILIES
from fastboard.generate.boards import counted_board
from fastboard.timing import best_times, processor_name

from .boards import MIX, solvable
from .peers import scipy_search

SIDE = 2048
SEEDS = range(8)


class Row(NamedTuple):
    work: str
    figure: float
    target: float
    at_most: bool = False
    detail: str = ""


def in_turns(contenders: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Every contender gets the same number of runs."""
    return best_times(contenders, seconds=0, least_rounds=rounds)[0]


def mix() -> Iterator[Row]:
    targets = {
        "solve, one thread": (75, partial(solve, threads=1)),
        "solve, two threads": (130, partial(solve, threads=2)),
        "solve, flat, one thread": (15, partial(solve, kernel="flat", threads=1)),
        "cost_map": (25, lambda grid: int(fastboard.cost_map(grid)[-1, -1])),
        "route": (15, lambda grid: getattr(fastboard.route(grid), "cost", None)),
    }
    runs = []
    for density in MIX:
        for seed in SEEDS:
            grid = solvable(SIDE, density, seed)
            ours = {name: partial(call, grid) for name, (_, call) in targets.items()}
            runs.append(in_turns({"SciPy": scipy_search(grid), **ours}, rounds=3))
    mean = {name: geometric_mean(times[name] for times in runs) for name in runs[0]}
    for name, (target, _) in targets.items():
        detail = f"{mean[name] * 1e3:.1f} ms against {mean['SciPy'] * 1e3:.0f} ms"
        yield Row(f"{name}, 2048², × SciPy", mean["SciPy"] / mean[name], target, detail=detail)


def small() -> Iterator[Row]:
    def each(searches: list[Callable[[], int]]) -> list[int]:
        return [search() for search in searches]

    runs = []
    for density in MIX:
        grids = [solvable(100, density, seed) for seed in range(200)]
        theirs, ours = list(map(scipy_search, grids)), [partial(solve, grid) for grid in grids]
        runs.append(in_turns({"SciPy": partial(each, theirs), "ours": partial(each, ours)}, 7))
    theirs_mean, ours_mean = (geometric_mean(run[name] for run in runs) / 200 for name in runs[0])
    detail = f"{ours_mean * 1e6:.0f} µs against {theirs_mean * 1e6:.0f} µs"
    yield Row("solve, 100², many in turn, × SciPy", theirs_mean / ours_mean, 35, detail=detail)


def nearby() -> Iterator[Row]:
    large = fastboard.random_board(8192, seed=0)
    ratios = []
    for corner in range(0, 7800, 400):
        part = fastboard.Board(large.grid[corner : corner + 256, corner : corner + 256])
        start, goal = np.array([118, 118]), np.array([128, 128])
        if solve(part, start, goal) >= 0:
            on_large = partial(solve, large, (start + corner).tolist(), (goal + corner).tolist())
            on_small = partial(solve, part, start.tolist(), goal.tolist())
            times = in_turns({"large": on_large, "small": on_small}, rounds=20)
            ratios.append(times["large"] / times["small"])
    yield Row("a goal 20 cells away, time on 8192² ÷ on 256²", geometric_mean(ratios), 5, True)


def families() -> Iterator[Row]:
    grids = {name: np.array(make(SIDE, seed=0)) for name, make in FAMILIES.items()}
    grids["2×2,000,000 strip"] = solvable((2, 2_000_000), 0.7, seed=0)
    for name, grid in grids.items():
        calls = {"default": partial(solve, grid), "flat": partial(solve, grid, kernel="flat")}
        times = in_turns(dict(calls), rounds=9)
        detail = f"{times['default'] * 1e3:.1f} ms"
        yield Row(
            f"{name}, default time ÷ flat", times["default"] / times["flat"], 1.3, True, detail
        )


def batch() -> Iterator[Row]:
    stack = np.array([solvable(100, MIX[seed % 4], seed) for seed in range(10_000)])

    def costs(threads: int) -> bytes:
        return fastboard.solve_many(stack, threads=threads).tobytes()

    times = in_turns({"one": partial(costs, 1), "two": partial(costs, 2)}, rounds=15)
    work = "solve_many, 10,000 of 100², two threads × one"
    yield Row(work, times["one"] / times["two"], 1.8, detail=f"{times['two'] * 1e3:.0f} ms")


def files() -> Iterator[Row]:
    def load(path: Path) -> int:
        return int(np.count_nonzero(fastboard.load(path).grid >= 0))

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.in")
        fastboard.save(solvable(SIDE, 0.7, seed=0), path)
        times = in_turns(
            {
                "load": partial(load, path),
                "loadtxt": lambda: len(np.loadtxt(path, np.int32, skiprows=1)),
            },
            rounds=7,
        )
        detail = f"{times['load'] * 1e3:.0f} ms for {path.stat().st_size / 1e6:.0f} MB"
        yield Row("load, 2048², × np.loadtxt", times["loadtxt"] / times["load"], 4, detail=detail)

        fastboard.save(solvable(6477, 0.7, seed=0), tenfold := Path(folder, "tenfold.in"))
        growth = tenfold.stat().st_size / path.stat().st_size
        seconds = in_turns({"load": partial(load, tenfold)}, rounds=3)["load"]
        memory = peak_bytes(partial(fastboard.load, tenfold))
        memory /= peak_bytes(partial(fastboard.load, path))
        detail = f"{growth:.1f} times the bytes, {memory:.1f} times the memory"
        work = "load of ten times the cells, time a byte ÷ at 2048²"
        yield Row(work, seconds / times["load"] / growth, 1.5, True, detail)


def generation() -> Iterator[Row]:
    shape = 4096, 4096

    def with_numpy() -> tuple[int, ...]:
        generator = np.random.default_rng(0)
        colours = generator.integers(0, 2, shape, np.int8)
        mask = generator.random(shape, np.float32) < 0.7
        return np.broadcast_shapes(colours.shape, mask.shape)

    make = partial(fastboard.random_board, shape, seed=0)
    times = in_turns({"NumPy": with_numpy, "ours": lambda: make().shape}, rounds=9)
    detail = f"{times['ours'] * 1e3:.0f} ms"
    yield Row("random_board, 4096², × NumPy", times["NumPy"] / times["ours"], 3, detail=detail)
    yield Row("random_board, peak bytes a cell", peak_bytes(make) / 4096**2, 1.25, True)


def memory() -> Iterator[Row]:
    grids = [solvable(SIDE, density, seed=0) for density in MIX]
    for name, kernel, target in ("default", None, 1), ("flat", "flat", 1.25):
        peak = max(peak_bytes(partial(solve, grid, kernel=kernel)) for grid in grids)
        yield Row(f"solve, {name}, 2048², peak bytes a cell", peak / SIDE**2, target, True)


def start_up() -> Iterator[Row]:
    def run(*command: str | Path) -> int:
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=True).returncode

    compileall.compile_dir(Path(fastboard.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "contest.in")
        fastboard.save(counted_board(100, 1000, solvable=True, seed=0)[0], path)
        ours = partial(run, Path(sys.executable).with_name("fastboard"), "solve", path)
        times = in_turns(
            {"ours": ours, "NumPy": partial(run, sys.executable, "-c", "import numpy")}, 30
        )
    detail = f"{times['ours'] * 1e3:.0f} ms"
    yield Row(
        "fastboard solve, time ÷ import numpy", times["ours"] / times["NumPy"], 1.5, True, detail
    )


def huge() -> Iterator[Row]:
    """Needs 6 GB of memory."""
    per_cell = []
    for side in 50_000, SIDE:
        grid = fastboard.random_board(side, solvable=True, seed=0).grid
        calls = {name: partial(solve, grid, kernel=name, threads=1) for name in fastboard.kernels()}
        times = in_turns(dict(calls), rounds=2 if side > SIDE else 9)
        per_cell.append({name: seconds / grid.size for name, seconds in times.items()})
    for name, seconds in per_cell[0].items():
        work = f"solve, {name}, one thread, time a cell at 50,000² ÷ at 2048²"
        yield Row(work, seconds / per_cell[1][name], 2, True, f"{seconds * 50_000**2:.1f} s")


def peak_bytes(call: Callable[[], object]) -> float:
    """The kernels and NumPy both allocate where tracemalloc sees it."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(names: list[str]) -> None:
    groups = mix, small, nearby, families, batch, files, generation, memory, start_up, huge
    by_name = {group.__name__: group for group in groups}
    if unknown := set(names) - set(by_name):
        sys.exit(f"no group {', '.join(unknown)}; choose from {', '.join(by_name)}")
    print(f"{processor_name()}\n\n| Work | Measured | Target | | Detail |\n|---|---|---|---|---|")
    for name in names or by_name:
        for work, figure, target, at_most, detail in by_name[name]():
            met = figure <= target if at_most else figure >= target
            bound = f"{'≤' if at_most else '≥'} {target}"
            verdict = "met" if met else "MISSED"
            print(f"| {work} | {figure:.3g} | {bound} | {verdict} | {detail} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
