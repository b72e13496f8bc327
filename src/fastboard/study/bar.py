"""A study's progress bar."""

import contextlib
import operator
from collections.abc import Iterator

import numpy as np

from .._core.policy import cells_of
from ..progress import new_bar
from .cost_table import UNSOLVED, CostTable, Listener, Solved

_BAR = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"


@contextlib.contextmanager
def progress_shown(table: CostTable) -> Iterator[Listener]:
    """The boards are counted, but the bar and the time left weigh each by its size."""
    weights = {point: cells_of(point.cells) for point in table.points}
    found = np.count_nonzero(table.costs != UNSOLVED, axis=1).tolist()
    done = sum(found)

    def count() -> str:
        return f"{done}/{table.costs.size} boards"

    def advance(news: list[Solved]) -> None:
        nonlocal done
        done += sum(len(solved.seeds) for solved in news)
        bar.set_description_str(count(), refresh=False)
        bar.update(sum(weights[solved.point] * len(solved.seeds) for solved in news))

    total = sum(weights.values()) * len(table.seeds)
    initial = sum(map(operator.mul, weights.values(), found))
    with new_bar(total=total, initial=initial, desc=count(), bar_format=_BAR, smoothing=0) as bar:
        yield advance
