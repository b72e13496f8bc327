"""fastboard bench"""

import itertools
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click
import numpy as np
from rich import box
from rich.console import Console
from rich.table import Column, Table

from .. import reference
from .._core import kernels
from ..board.arguments import board_shape, probability
from ..generate.boards import random_board
from ..search import solve
from ..search.threads import usable_cores
from ..timing import best_times, processor_name
from .inputs import seed_option
from .progress import progress

_LONGEST_REFERENCE_SIDE = 512  # a few seconds


@click.command("bench")
@click.option(
    "--size",
    "sizes",
    type=click.IntRange(min=1),
    multiple=True,
    default=(256, 2048, 8192),
    show_default=True,
    metavar="N",
    help="A board's side; may be repeated.",
)
@click.option(
    "--density",
    "densities",
    type=float,
    multiple=True,
    default=(1.0, 0.7, 0.5, 0.35),
    show_default=True,
    metavar="P",
    help="The share of coloured cells; may be repeated.",
)
@seed_option(default=0)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a row.")
def command(sizes: tuple[int, ...], densities: tuple[float, ...], seed: int, as_json: bool) -> None:
    """Time each kernel on solvable random boards, with answers checked."""
    boards = list(itertools.product(sizes, densities))
    for size, density in boards:  # refuse before any waiting
        board_shape(size)
        probability("density", density)
    rows: list[dict[str, Any]] = []
    with progress("timing") as update:
        for number, (size, density) in enumerate(boards, 1):
            update(f"board {number} of {len(boards)}: side {size}, density {density}")
            rows += _measure(size, density, seed)
    if as_json:
        for row in rows:
            print(json.dumps({**row, "processor": processor_name()}))
    else:
        print(f"{processor_name()}; cores: {usable_cores()}; seed {seed}; best of several runs")
        Console(highlight=False).print(_table(rows))
        print("On each board, every run of every solver gave the same cost.")


def _measure(size: int, density: float, seed: int) -> Iterator[dict[str, Any]]:
    grid = np.asarray(random_board(size, density, solvable=True, seed=seed))
    contenders: dict[str, Callable[[], int]] = {}
    if size <= _LONGEST_REFERENCE_SIDE:
        contenders["reference"] = partial(reference.solve, grid)
    for kernel in reversed(kernels()):
        contenders[kernel] = partial(solve, grid, kernel=kernel, threads=1)
    if usable_cores() > 1 and size > _LONGEST_REFERENCE_SIDE:
        contenders[f"{kernels()[0]}, 2 threads"] = partial(solve, grid, threads=2)
    times, cost = best_times(contenders, seconds=0.2)
    baseline = next(iter(times))
    for solver, seconds in times.items():
        yield {
            "size": size,
            "density": density,
            "seed": seed,
            "cost": cost,
            "solver": solver,
            "seconds": seconds,
            "cells_per_second": grid.size / seconds,
            "speed_up": times[baseline] / seconds,
            "baseline": baseline,
        }


def _table(rows: list[dict[str, Any]]) -> Table:
    titles = "side", "density", "cost", "solver", "ms", "M cells/s", "speed-up"
    columns = (Column(title, justify="left" if title == "solver" else "right") for title in titles)
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for row in rows:
        first = row["solver"] == row["baseline"]
        table.add_row(
            *(str(row[key]) if first else "" for key in ("size", "density", "cost")),
            row["solver"],
            f"{row['seconds'] * 1e3:,.3f}",
            f"{row['cells_per_second'] / 1e6:,.1f}",
            "baseline" if first else f"{row['speed_up']:,.1f}×",
        )
    return table
