"""A fast, exact solver for the coloured-board puzzle (NOIP 2017, Luogu P3956).

>>> solve(Board.from_rows(["RR.", ".YY"]))
1
"""

from . import families, reference
from ._core import kernels
from .arrays import BLANK, RED, UNREACHABLE, YELLOW
from .batch import solve_many
from .board import Board
from .errors import BoardError
from .formats import dumps, load, loads, save
from .generate import random_board
from .search import Route, cost_map, route, solve
