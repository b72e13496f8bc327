"""A fast, exact solver for the coloured-board puzzle (NOIP 2017, Luogu P3956).

>>> solve(Board.from_rows(["RR.", ".YY"]))
1
"""

from . import classic, families, reference
from ._core import kernels
from .board import Board, SparseBoard
from .board.arrays import BLANK, RED, UNREACHABLE, YELLOW
from .errors import BoardError
from .formats import dumps, load, loads, save
from .generate import random_board
from .picture import draw
from .search import Route, cost_map, route, solve, solve_many

__all__ = [
    "BLANK",
    "RED",
    "UNREACHABLE",
    "YELLOW",
    "Board",
    "BoardError",
    "Route",
    "SparseBoard",
    "classic",
    "cost_map",
    "draw",
    "dumps",
    "families",
    "kernels",
    "load",
    "loads",
    "random_board",
    "reference",
    "route",
    "save",
    "solve",
    "solve_many",
]


def __dir__() -> list[str]:
    return __all__
