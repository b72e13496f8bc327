"""A study's boards, and the costs that are known so far."""

import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .._core.runtime.memory import check_room
from ..board.arguments import probability
from ..board.arrays import UNREACHABLE, Array, Integers, Shape
from ..board.limits import check_count, promised_length
from ..choices import each_checked, shape_of_size
from ..errors import InputError
from ..generate.parameters import check_unstored_size
from .question import Question

UNSOLVED = -2
ROW = np.dtype(
    [("rows", "i8"), ("columns", "i8"), ("density", "f8"), ("seed", "i8"), ("cost", "f8")]
)
SEEDS_END = 2**63
_BYTES_A_BOARD = 64  # its row, its cost, and its seed while it is solved


class Point(NamedTuple):
    """One size at one density."""

    shape: Shape
    density: float

    @property
    def cells(self) -> int:
        return self.shape[0] * self.shape[1]


class Solved(NamedTuple):
    point: Point
    seeds: Integers
    costs: Integers


# It is told what has been solved since its last call, which may be nothing.
Listener: TypeAlias = Callable[[list[Solved]], object]


class CostTable:
    """`costs` has a row for each of `points`, and a column for each of `seeds`. Both are sorted."""

    def __init__(self, sizes: Any, densities: Any, seeds: range, question: Question) -> None:
        shapes = each_checked(sizes, lambda size: shape_of_size(size, check_unstored_size))
        self.densities = each_checked(densities, lambda density: probability("density", density))
        if not (shapes and self.densities):
            raise InputError("a study needs at least one size and one density")
        _check_seeds(seeds)
        boards = len(shapes) * len(self.densities) * promised_length(seeds)
        check_count("the study", boards, unit="boards")
        check_room(boards * _BYTES_A_BOARD)
        for shape in shapes:
            question.for_the_core(shape, self.densities[0])

        self.question = question
        self.points = sorted(Point(shape, each) for shape in shapes for each in self.densities)
        self.seeds = np.sort(np.fromiter(seeds, np.int64, len(seeds)))
        self.costs = np.full((len(self.points), len(seeds)), UNSOLVED, np.int64)
        self.costs_at: dict[Point, Integers] = dict(zip(self.points, self.costs, strict=True))

    def missing_seeds(self, point: Point) -> Integers:
        missing: Integers = self.seeds[self.costs_at[point] == UNSOLVED]
        return missing

    def record(self, news: list[Solved]) -> None:
        for point, seeds, costs in news:
            self.costs_at[point][np.searchsorted(self.seeds, seeds)] = costs

    def rows(self) -> Array:
        rows = np.empty(self.costs.shape, ROW)
        for part, point in zip(rows, self.points, strict=True):
            part["rows"], part["columns"] = point.shape
            part["density"] = point.density
        rows["seed"], rows["cost"] = self.seeds, self.costs
        rows["cost"][self.costs == UNREACHABLE] = np.nan
        return rows.reshape(-1)


def _check_seeds(seeds: range) -> None:
    if not isinstance(seeds, range):
        raise TypeError(f"seeds must be a range, such as range(1000), not {reprlib.repr(seeds)}")
    if seeds and not (0 <= seeds[0] < SEEDS_END and 0 <= seeds[-1] < SEEDS_END):
        raise InputError(f"a study's seeds must be from 0 to 2^63 - 1, not {reprlib.repr(seeds)}")
