"""The public questions, one a file, each thin over the compiled core."""

from .cost import solve
from .many import solve_many
from .maps import cost_map
from .result import Route
from .walks import route

__all__ = ["Route", "cost_map", "route", "solve", "solve_many"]
