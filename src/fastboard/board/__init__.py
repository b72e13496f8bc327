"""Boards, and the checks of the arguments that many share: anything in, a checked value out."""

from .arguments import BoardLike
from .dense import LETTERS, Board, checked_grid, private_grid
from .sparse import SparseBoard

__all__ = ["LETTERS", "Board", "BoardLike", "SparseBoard", "checked_grid", "private_grid"]
