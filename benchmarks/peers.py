"""The same puzzle, corner to corner, for general shortest-path libraries."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csgraph, csr_array

from fastboard import BLANK, UNREACHABLE
from fastboard.board.arrays import Array, Grid


class Graph:
    """The coloured cells, joined at 0 or 1 when neighbours and at 2 or 3 across a blank."""

    def __init__(self, grid: Grid) -> None:
        rows, columns = grid.shape
        padded = np.pad(grid, 2, constant_values=BLANK)
        coloured = padded != BLANK
        self.size = int(coloured.sum())
        vertices = (np.cumsum(coloured, dtype=np.int32) - 1).reshape(padded.shape)

        def shifted(array: Array, down: int, across: int) -> Array:
            return array[2 + down : 2 + down + rows, 2 + across : 2 + across + columns]

        tails, heads, weights = [], [], []
        for down, across in (0, 1), (1, 0), (0, 2), (2, 0), (1, 1), (1, -1):
            joined = shifted(coloured, 0, 0) & shifted(coloured, down, across)
            is_jump = abs(down) + abs(across) == 2
            if down and across:
                joined &= ~(shifted(coloured, down, 0) & shifted(coloured, 0, across))
            elif is_jump:
                joined &= ~shifted(coloured, down // 2, across // 2)
            ends = [shifted(vertices, 0, 0)[joined], shifted(vertices, down, across)[joined]]
            tails += ends
            heads += ends[::-1]
            weights += [(grid != shifted(padded, down, across))[joined] + 2.0 * is_jump] * 2
        edges = np.concatenate(weights), (np.concatenate(tails), np.concatenate(heads))
        self.matrix = csr_array(edges, shape=(self.size, self.size))

        goal = rows + 1, columns + 1
        ends_at = [goal] if coloured[goal] else [(rows, columns + 1), (rows + 1, columns)]
        self.last_vertices = [vertices[cell] for cell in ends_at if coloured[cell]]
        self.last_spell = 0 if coloured[goal] else 2

    def answer(self, distances: Array) -> int:
        least = distances[self.last_vertices].min(initial=np.inf)
        return int(least) + self.last_spell if least < 1e300 else UNREACHABLE


def scipy_search(grid: Grid) -> Callable[[], int]:
    """Builds the graph now, and returns the search alone."""
    graph = Graph(grid)
    return lambda: graph.answer(
        csgraph.dijkstra(graph.matrix, directed=True, indices=0, min_only=True)
    )


def edsger_search(grid: Grid) -> Callable[[], int]:
    """Builds the graph now, and returns the search alone."""
    import pandas
    from edsger.path import Dijkstra

    graph = Graph(grid)
    edges = graph.matrix.tocoo()
    table = pandas.DataFrame(
        {
            "tail": edges.row.astype(np.uint32),
            "head": edges.col.astype(np.uint32),
            "weight": edges.data,
        }
    )
    searcher = Dijkstra(table, orientation="out")
    return lambda: graph.answer(searcher.run(vertex_idx=0))
