"""Random questions to one board, each with the check of its answer."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

import fastboard

from . import oracle
from .grids import Form, near, one_of, some_cells
from .oracle import Truth
from .verify import rewalk, same, within

_ORACLE_CELLS_FOR_PAIRS = 1_500_000
_MOST_STARTS_TO_TELL_APART = 6
_CELLS_TIMES_PAIRS = 6_000_000


class Question(NamedTuple):
    name: str
    ask: Callable[..., Any]  # takes a form, a kernel and threads
    check: Callable[[Any, Form], object]  # what it gives must be equal for every way of asking
    fills_in: bool = False  # its answer is a grid
    takes_check_all: bool = True


def questions(rng: Generator, grid: np.ndarray) -> Iterator[Question]:
    start = some_cells(rng, grid, 1, blank=0.03)[0]
    starts = some_cells(rng, grid, one_of(rng, [2, 3, 40]))
    for origin in starts, start:
        truth = Truth(grid, origin)
        yield _map(origin, truth, None)
        for limit in rng.integers(6), *rng.integers(truth.costs.max() + 3, size=2):
            yield _map(origin, truth, int(limit))
        yield _window(rng, grid, origin, truth)
        farthest = np.array(np.unravel_index(truth.costs.argmax(), grid.shape))
        anywhere = some_cells(rng, grid, 2, blank=0.6)
        several = some_cells(rng, grid, one_of(rng, [2, 5, 40]))
        for goal in farthest, *anywhere, near(rng, grid, start), several:
            yield from _between(grid, origin, goal, truth, _some_limit(rng, truth.best(goal)[0]))
        goals = some_cells(rng, grid, one_of(rng, [1, 5, 40]))
        goals = one_of(rng, [goals, near(rng, grid, 0 * goals + start)])
        yield _routes(grid, origin, goals, truth, _some_limit(rng, truth.at(goals).max()))
    yield _nearest(rng, grid, starts[:_MOST_STARTS_TO_TELL_APART])
    yield _pairs(rng, grid)
    labels = oracle.components(grid)
    yield Question(
        "components",
        lambda form, **_: fastboard.components(form.board),
        lambda found, _: same(found, labels, "labels compared"),
        fills_in=True,
        takes_check_all=False,
    )


def _asking(search: Callable[..., Any], *ends: np.ndarray, **options: Any) -> Callable[..., Any]:
    return lambda form, **way: search(form.board, *map(form.place, ends), **options, **way)


def _some_limit(rng: Generator, cost: int) -> int | None:
    """Often none, and often just at the cost or just short of it."""
    limits = [cost - 2, cost - 1, cost, cost + 1, rng.integers(abs(cost) + 1)]
    return None if rng.random() < 0.6 else max(0, int(one_of(rng, limits)))


def _map(start: np.ndarray, truth: Truth, limit: int | None) -> Question:
    return Question(
        f"cost_map from {start.tolist()} with limit {limit}",
        _asking(fastboard.cost_map, start, limit=limit),
        lambda found, _: same(found, within(truth.costs, limit)),
        fills_in=True,
    )


def _window(rng: Generator, grid: np.ndarray, start: np.ndarray, truth: Truth) -> Question:
    corners = some_cells(rng, grid, 2)
    (top, left), (bottom, right) = np.sort(corners, axis=0)
    part = truth.costs[top : bottom + 1, left : right + 1]
    limit, out_type = _some_limit(rng, part.max()), one_of(rng, [None, np.int32, np.int64])

    def ask(form: Form, **way: Any) -> np.ndarray:
        out = out_type and np.empty(part.shape, out_type)
        window = form.place(corners)
        return fastboard.cost_map(
            form.board, form.place(start), limit=limit, window=window, out=out, **way
        )

    name = f"window {corners.tolist()} from {start.tolist()} with limit {limit}, into {out_type}"
    return Question(name, ask, lambda found, _: same(found, within(part, limit)))


def _nearest(rng: Generator, grid: np.ndarray, starts: np.ndarray) -> Question:
    maps = np.array([Truth(grid, start).costs for start in starts]).view(np.uint32)
    least = maps.min(axis=0).view(np.int32)
    limit = _some_limit(rng, least.max() // 2)
    right = np.where(within(least, limit) >= 0, maps.argmin(axis=0), -1)
    return Question(
        f"nearest_start of {starts.tolist()} with limit {limit}",
        _asking(fastboard.nearest_start, starts, limit=limit),
        lambda found, _: same(found, right, "nearest starts compared"),
        fills_in=True,
        takes_check_all=False,
    )


def _between(
    grid: np.ndarray, start: np.ndarray, goal: np.ndarray, truth: Truth, limit: int | None
) -> Iterator[Question]:
    ends = f"from {start.tolist()} to {goal.tolist()} with limit {limit}"
    yield Question(
        f"solve {ends}",
        _asking(fastboard.solve, start, goal, limit=limit),
        lambda found, _: same(found, within(truth.best(goal)[0], limit)),
    )
    yield Question(
        f"route {ends}",
        _asking(fastboard.route, start, goal, limit=limit),
        lambda found, form: rewalk(found, form.shift, grid, start, goal, truth, limit),
    )


def _routes(
    grid: np.ndarray, start: np.ndarray, goals: np.ndarray, truth: Truth, limit: int | None
) -> Question:
    return Question(
        f"routes from {start.tolist()} to {goals.tolist()} with limit {limit}",
        _asking(fastboard.routes, start, goals, limit=limit),
        lambda found, form: [
            rewalk(each, form.shift, grid, start, goal, truth, limit)
            for each, goal in zip(found, goals, strict=True)
        ],
    )


def _pairs(rng: Generator, grid: np.ndarray) -> Question:
    """A few pairs go one by one, shared ends are swept from, and many others get landmarks."""
    budget = _CELLS_TIMES_PAIRS * (8 if rng.random() < 0.1 else 1)
    many = int(np.clip(budget // grid.size, 10, rng.integers(300, 1500)))
    few = int(rng.integers(2, 9))
    shapes = {
        "few": [(few,), (few,)],
        "from hubs": [(few, 1), (few, many // few)],
        "to hubs": [(many // few, 1), (1, few)],
        "matrix": [(few * 4, 1), (1, few * 4)],
        "scattered": [(many,), (many,)],
        "short": [(many,), (many,)],
    }
    kind = one_of(rng, [*shapes, "scattered"])
    starts, goals = (
        some_cells(rng, grid, int(np.prod(shape)), blank).reshape(*shape, 2)
        for shape, blank in zip(shapes[kind], (0.05, 0.2), strict=True)
    )
    if kind == "matrix":
        goals = starts.swapaxes(0, 1)
    if kind == "short":
        goals = near(rng, grid, starts)
    # The oracle needs a search for each start. It takes a sample, and the rest must only agree.
    froms, tos = np.broadcast_arrays(starts, goals)
    sample = rng.permutation(np.unique(starts.reshape(-1, 2), axis=0))
    known, right = np.zeros(froms.shape[:-1], bool), np.zeros(froms.shape[:-1], np.int64)
    for start in sample[: max(1, _ORACLE_CELLS_FOR_PAIRS // max(grid.size, 10_000))]:
        its = (froms == start).all(axis=-1)
        known[its], right[its] = True, Truth(grid, start).at(tos[its])

    limit = _some_limit(rng, right.max() // 2)

    def check(found: np.ndarray, _: Form) -> bytes:
        same(found[known], within(right[known], limit))
        return found.tobytes()

    name = f"solve_pairs, {kind}, of shapes {starts.shape} and {goals.shape}, with limit {limit}"
    return Question(name, _asking(fastboard.solve_pairs, starts, goals, limit=limit), check)
