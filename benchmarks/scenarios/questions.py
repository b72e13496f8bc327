"""Many questions to one board, and sparse boards.

A loop of single questions is timed on the first few, and scaled up.
"""

import heapq
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from fastboard.bench.contender import Contender
from fastboard.bench.kinds import MIX
from fastboard.bench.scipy_search import Graph, graph_of
from fastboard.board.arrays import BLANK, SPELL_COST, UNREACHABLE, Array, Grid

from ..work import Call, Faster, Weighing, Work
from .inputs import SIDE, THREADS, coloured_cells, on_threads, one_at_each_density, random_grid

_PAIRS_SAMPLED, _MAPS_SAMPLED, _ROUTES_SAMPLED = 100, 10, 25
_STARTS, _LABELS_SAMPLED = 100, 40


class _Question(NamedTuple):
    board: Any
    starts: Array
    goals: Array


def _asking(count: int) -> Call:
    return lambda package, grid: _Question(
        package.Board(grid), *(coloured_cells(grid, count, seed) for seed in (1, 2))
    )


def many(shrink: int) -> Iterator[Work]:
    count = 10_000 // shrink
    stack = np.array([random_grid(100, MIX[seed % len(MIX)], seed) for seed in range(count)])
    calls, ratios = on_threads("solve_many"), [Faster("two threads", "one thread", 1.8)]
    calls["an iterator"] = lambda package, stack: package.solve_many(iter(stack))
    yield Work(f"solve_many, {count:,} of 100²", [stack], calls, repeat=9, ratios=ratios)
    grids = one_at_each_density(SIDE // shrink)
    yield _pairs(grids, 2000 // shrink)
    yield _matrix(grids, 300 // shrink)
    yield _routes(grids, 1000 // shrink)


def _pairs(grids: list[Grid], count: int) -> Work:
    sample = min(count, _PAIRS_SAMPLED)

    def together(threads: int) -> Call:
        return lambda package, asked: package.solve_pairs(*asked, threads=threads)

    def loop(package: ModuleType, asked: _Question) -> Array:
        few = zip(asked.starts[:sample].tolist(), asked.goals[:sample].tolist(), strict=True)
        return np.array([package.solve(asked.board, *two, threads=1) for two in few])

    return Work(
        f"solve_pairs, {count:,} random pairs",
        grids,
        {name: together(threads) for name, threads in THREADS.items()},
        _asking(count),
        np.ndarray.tolist,
        repeat=3,
        rivals={"a loop of solve": loop},
        ratios=[
            Faster("one thread", "a loop of solve", scale=count / sample),
            Faster("two threads", "one thread"),
        ],
    )


def _matrix(grids: list[Grid], count: int) -> Work:
    sample = min(count, _MAPS_SAMPLED)

    def together(package: ModuleType, asked: _Question) -> Array:
        return package.solve_pairs(asked.board, asked.starts[:, None], asked.starts, threads=2)

    def loop(package: ModuleType, asked: _Question) -> Array:
        maps = (package.cost_map(asked.board, cell) for cell in asked.starts[:sample])
        return np.array([costs[tuple(asked.starts.T)] for costs in maps])

    return Work(
        f"solve_pairs, a {count}×{count} cost matrix",
        grids,
        {"two threads": together},
        _asking(count),
        np.ndarray.tolist,
        repeat=3,
        rivals={"a loop of cost_map": loop},
        ratios=[Faster("two threads", "a loop of cost_map", 2, count / sample)],
    )


def _routes(grids: list[Grid], count: int) -> Work:
    sample = min(count, _ROUTES_SAMPLED)

    def loop(package: ModuleType, asked: _Question) -> list[Any]:
        return [package.route(asked.board, (0, 0), goal) for goal in asked.goals[:sample].tolist()]

    return Work(
        f"routes to {count:,} goals",
        grids,
        {"default": lambda package, asked: package.routes(asked.board, (0, 0), asked.goals)},
        _asking(count),
        lambda found: [None if each is None else (each.cost, len(each.cells)) for each in found],
        repeat=7,
        rivals={"a loop of route": loop},
        ratios=[Faster("default", "a loop of route", 20, count / sample)],
    )


def regions(shrink: int) -> Iterator[Work]:
    """Beside SciPy, with its graph ready."""
    from scipy.sparse.csgraph import connected_components, dijkstra

    def starts_and_sample(grid: Grid) -> list[Array]:
        return np.split(coloured_cells(grid, _STARTS + _LABELS_SAMPLED, seed=1), [_STARTS])

    def nearest(package: ModuleType, given: tuple[Grid, Array, Array]) -> Iterator[int]:
        """Ties may go either way, so the answer is some cells' costs, found off the clock."""
        grid, starts, sample = given
        labels = package.nearest_start(grid, starts)
        return (
            package.solve(grid, starts[label], cell) if label >= 0 else UNREACHABLE
            for cell, label in zip(sample, labels[tuple(sample.T)], strict=True)
        )

    def their_nearest(given: tuple[Graph, Array, Array]) -> Array:
        graph, starts, _ = given
        vertices = np.ravel_multi_index(tuple(starts.T), graph.grid.shape)
        return dijkstra(graph.matrix, indices=vertices, min_only=True, return_predecessors=True)[0]

    def their_costs(given: tuple[Graph, Array, Array], distances: Array) -> list[int]:
        graph, _, sample = given
        costs = distances.reshape(graph.grid.shape)[tuple(sample.T)]
        return np.where(np.isinf(costs), UNREACHABLE, costs).astype(int).tolist()

    def as_our_labels(graph: Graph, labels: Array) -> Array:
        coloured = graph.grid.ravel() != BLANK
        _, firsts, which = np.unique(labels[coloured], return_index=True, return_inverse=True)
        renumbered = np.full(graph.grid.size, -1)
        renumbered[coloured] = firsts.argsort().argsort()[which]
        return renumbered.reshape(graph.grid.shape)

    grids = one_at_each_density(SIDE // shrink)
    scipy = Contender(
        their_nearest, lambda grid: (graph_of(grid), *starts_and_sample(grid)), their_costs
    )
    yield Work(
        f"nearest_start, {_STARTS} starts",
        grids,
        {"default": nearest},
        lambda _package, grid: (grid, *starts_and_sample(grid)),
        list,
        repeat=5,
        rivals={"SciPy": scipy},
        ratios=[Faster("default", "SciPy", 10)],
    )
    scipy = Contender(
        lambda graph: connected_components(graph.matrix, directed=False)[1], graph_of, as_our_labels
    )
    yield Work(
        "components",
        grids,
        {"default": lambda package, grid: package.components(grid)},
        repeat=5,
        rivals={"SciPy": scipy},
        ratios=[Faster("default", "SciPy", 8)],
    )


def sparse(shrink: int) -> Iterator[Work | Weighing]:
    """The trail is the diagonal, the only one that joins the corners with so few cells."""
    side = 10**6 // shrink
    numbers = np.arange(1, side + 1)
    colours = np.random.default_rng(0).integers(0, 2, side)
    calls: dict[str, Call] = {
        "read and solved": lambda package, path: package.solve(package.load(path, sparse=True))
    }
    with tempfile.TemporaryDirectory() as folder:
        path, name = Path(folder, "trail.in"), f"a file of {side:,} cells on the diagonal"
        table = np.column_stack([numbers, numbers, colours])
        np.savetxt(path, table, "%d", header=f"{side} {side}", comments="")
        yield Work(
            name,
            [path],
            calls,
            repeat=5,
            rivals={"a dict and a heap": Contender(_dict_and_heap)},
            ratios=[Faster("read and solved", "a dict and a heap", 20)],
        )
        yield Weighing(name, path, calls, 100)


def _dict_and_heap(path: Path) -> int:
    """For a coloured start and goal."""
    numbers = map(int, path.read_bytes().split())
    side, _ = next(numbers), next(numbers)
    colours = {(row, column): colour for row, column, colour in zip(*[numbers] * 3, strict=True)}
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    jumps = (0, 2), (2, 0), (0, -2), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)
    # A jump over a coloured cell is never cheaper than the two steps, so it needs no test.
    moves = [(*step, 0) for step in steps] + [(*jump, SPELL_COST) for jump in jumps]
    queue, done = [(0, (1, 1))], set()
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell == (side, side):
            return cost
        if cell not in done:
            done.add(cell)
            for down, across, price in moves:
                other = cell[0] + down, cell[1] + across
                if other in colours and other not in done:
                    heapq.heappush(queue, (cost + price + (colours[other] != colours[cell]), other))
    return UNREACHABLE
