"""Times the kernels and their peers against board size, and writes a table and a chart."""

import contextlib
import multiprocessing
import sys
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import geometric_mean

from matplotlib.figure import Figure

from fastboard import kernels, reference, solve
from fastboard.board.arrays import Grid
from fastboard.timing import Disagreement, best_times, processor_name

from .boards import MIX, solvable
from .peers import edsger_search, scipy_search

SIDES = (128, 256, 512, 1024, 2048)
LONGEST_REFERENCE_SIDE = 512
PEER_SECONDS = 30
PEERS = {"SciPy": scipy_search, "Edsger": edsger_search}
FLOOR = "one read of the array"


def time_boards(searches: list[Callable[[], int]]) -> tuple[float, list[int]]:
    """Seconds a board. Several take turns, or the processor would learn one's branches."""
    times, costs = best_times({"": lambda: [search() for search in searches]})
    return times[""] / len(searches), costs


def time_peer(name: str, grids: list[Grid], results: Connection) -> None:
    PEERS[name](solvable(16, 1, seed=0))  # its imports are not graph building
    began = time.perf_counter()
    searches = [PEERS[name](grid) for grid in grids]
    results.send(((time.perf_counter() - began) / len(grids), *time_boards(searches)))


def time_peer_apart(name: str, grids: list[Grid]) -> tuple[float, float, list[int]] | None:
    """In a process of its own, since a peer may hang or crash."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("spawn").Process(
        target=time_peer, args=(name, grids, sender)
    )
    process.start()
    sender.close()
    try:
        with contextlib.suppress(EOFError):
            if receiver.poll(PEER_SECONDS):
                return receiver.recv()
        print(f"{name} crashed or ran out of time, and is left out here", file=sys.stderr)
        return None
    finally:
        process.kill()
        process.join()


def measure(side: int, density: float) -> dict[str, float]:
    grids = [solvable(side, density, seed) for seed in range(max(1, 2**20 // side**2))]
    expected = [solve(grid) for grid in grids]
    times: dict[str, float] = {}

    def note(name: str, seconds: float, costs: list[int]) -> None:
        if costs != expected[: len(costs)]:
            raise Disagreement(f"{name} differs at side {side}, density {density}")
        times[name] = seconds

    if side <= LONGEST_REFERENCE_SIDE:
        note("reference", *time_boards([partial(reference.solve, grids[0])]))
    for name in PEERS:
        if timing := time_peer_apart(name, grids):
            note(f"{name}, search", *timing[1:])
            times[f"{name}, graph building"] = timing[0]
    for kernel in reversed(kernels()):
        note(
            kernel, *time_boards([partial(solve, grid, kernel=kernel, threads=1) for grid in grids])
        )
    note("default, two threads", *time_boards([partial(solve, grid, threads=2) for grid in grids]))
    times[FLOOR] = time_boards([grid.max for grid in grids])[0]
    return times


def table(results: dict[str, dict[int, float]]) -> str:
    lines = ["| Milliseconds | " + " | ".join(f"{side}²" for side in SIDES) + " |"]
    lines.append("|---|" + "--:|" * len(SIDES))
    for name, by_side in results.items():
        cells = (f"{float(f'{by_side[s] * 1e3:.3g}'):g}" if s in by_side else "–" for s in SIDES)
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def chart(results: dict[str, dict[int, float]]) -> Figure:
    figure = Figure((8, 4.2), layout="constrained")
    axes = figure.subplots()
    drawn = {name: by_side for name, by_side in results.items() if "building" not in name}
    for (name, by_side), marker in zip(drawn.items(), "sv^DoPx", strict=False):
        milliseconds = [seconds * 1e3 for seconds in by_side.values()]
        ours = name in kernels() or name.startswith("default")
        label = f"fastboard: {name}" if ours else name
        axes.loglog(list(by_side), milliseconds, "-" if ours else "--", marker=marker, label=label)
    axes.set_xticks(SIDES, [str(side) for side in SIDES])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set(xlabel="side of the board", ylabel="milliseconds (lower is better)")
    axes.set_title(f"Solvable random boards, {processor_name()}")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", frameon=False)
    return figure


def main(folder: Path) -> None:
    results: dict[str, dict[int, float]] = {}
    for side in SIDES:
        print(f"timing side {side}", file=sys.stderr)
        runs = [measure(side, density) for density in MIX]
        for name in runs[0]:
            if all(name in run for run in runs):
                results.setdefault(name, {})[side] = geometric_mean(run[name] for run in runs)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "speed.md").write_text(table(results), encoding="utf-8")
    chart(results).savefig(folder / "speed.png", dpi=100)
    print(f"{table(results)}\nThe table and the chart are in {folder}.")


if __name__ == "__main__":
    main(Path("build/bench"))
