"""A fast, exact solver for the coloured-board puzzle (NOIP 2017, Luogu P3956).

A board's cells are red, yellow or blank. A step costs 0 to the same colour and 1 to the other. A
step onto a blank costs 2, and paints it while you stand there. No step leads from blank to blank.

`solve` gives the least cost, `route` a cheapest walk, and `cost_map` the cost of every cell.
`random_board` makes a board, `solve_random` solves many, and `draw` shows one. `sweep` is a whole
study of sizes and densities, kept in a file.

>>> solve(Board.from_rows(["RR.", ".YY"]))
1
"""

import importlib
from typing import TYPE_CHECKING

from ._core.kernels import kernels
from .board import Board, SparseBoard
from .board.arrays import BLANK, RED, UNREACHABLE, YELLOW
from .board.graph import to_graph
from .errors import BoardError, InputError
from .formats import dumps, load, loads, save
from .generate import RandomBoard, random_board
from .picture import draw
from .search import (
    Route,
    components,
    cost_map,
    nearest_start,
    route,
    routes,
    solve,
    solve_many,
    solve_pairs,
    solve_random,
)

__all__ = [
    "BLANK",
    "RED",
    "UNREACHABLE",
    "YELLOW",
    "Board",
    "BoardError",
    "InputError",
    "RandomBoard",
    "Route",
    "SparseBoard",
    "bench",
    "classic",
    "components",
    "cost_map",
    "draw",
    "dumps",
    "families",
    "kernels",
    "load",
    "loads",
    "nearest_start",
    "random_board",
    "reference",
    "route",
    "routes",
    "save",
    "solve",
    "solve_many",
    "solve_pairs",
    "solve_random",
    "sweep",
    "to_graph",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if TYPE_CHECKING:
    from . import bench, classic, families, reference
    from .study import sweep

    __version__: str
else:

    def __getattr__(name: str) -> object:
        """These are imported on first use, or they would slow every program's start."""
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version("fastboard-solver")
        if name == "sweep":
            return importlib.import_module(".study", __name__).sweep
        if name not in ("bench", "classic", "families", "reference"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f".{name}", __name__)
