"""Races between solvers, with every answer checked."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["Row", "chart", "compare", "load", "run", "save", "save_chart", "save_csv"]


def __dir__() -> list[str]:
    return __all__


if TYPE_CHECKING:
    from .comparison import compare
    from .plot import chart, save_chart
    from .race import run
    from .results import load, save, save_csv
    from .rows import Row
else:
    _MODULES = {
        "Row": "rows",
        "chart": "plot",
        "compare": "comparison",
        "load": "results",
        "run": "race",
        "save": "results",
        "save_chart": "plot",
        "save_csv": "results",
    }

    def __getattr__(name: str) -> object:
        """Each is imported on first use. A contender's process needs none of them."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f".{_MODULES[name]}", __name__), name)
