"""Seeded boards and their random numbers."""

from .boards import random_board

__all__ = ["random_board"]
