"""Seeded boards and their random numbers."""

from .boards import random_board
from .on_demand import RandomBoard

__all__ = ["RandomBoard", "random_board"]
