"""Boards, and the one place where arguments are checked: anything in, a checked value out."""

from .dense import LETTERS, Board, BoardLike, checked_grid, private_grid

__all__ = ["LETTERS", "Board", "BoardLike", "checked_grid", "private_grid"]
