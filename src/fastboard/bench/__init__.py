"""Races between solvers on seeded boards, with every answer checked."""

from .comparison import compare
from .plot import chart
from .results import load, save
from .suite import run

__all__ = ["chart", "compare", "load", "run", "save"]
