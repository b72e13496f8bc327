"""The public questions, one a file, each thin over the compiled core."""

from .cost import cost_map, route, solve
from .many import solve_many
from .result import Route

__all__ = ["Route", "cost_map", "route", "solve", "solve_many"]
