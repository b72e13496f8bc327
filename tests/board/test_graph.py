import numpy as np
import pytest
from support import drawn, random_questions, reference_map, run_python

import fastboard

csgraph = pytest.importorskip("scipy.sparse.csgraph", reason="SciPy is optional")


def test_distances_are_the_references_costs():
    for board, start, _ in random_questions(60, (1, 2, 3, 7)):
        if board.grid[start] < 0:
            continue
        vertex = start[0] * board.shape[1] + start[1]
        distances = csgraph.dijkstra(fastboard.to_graph(board), indices=vertex)
        expected = reference_map(board, start)
        expected = np.where((board.grid >= 0) & (expected >= 0), expected, np.inf)
        assert distances.tolist() == expected.ravel().tolist()


def test_each_edge_is_stored_once_with_its_zero():
    graph = fastboard.to_graph(drawn("RR.Y/.Y.."))
    edges = graph.tocoo()
    one_way = [(0, 1, 0), (0, 5, 3), (1, 3, 3), (1, 5, 1)]
    both_ways = one_way + [(head, tail, cost) for tail, head, cost in one_way]
    assert list(zip(edges.row, edges.col, edges.data, strict=True)) == sorted(both_ways)
    assert (type(graph).__name__, graph.shape) == ("csr_array", (8, 8))


def test_a_bad_board_is_refused():
    with pytest.raises(fastboard.BoardError, match=r"cell \(0, 1\)"):
        fastboard.to_graph([[0, 2]])


def test_without_scipy_it_says_how_to_get_it():
    code = """import sys, fastboard
sys.modules["scipy"] = None
try: fastboard.to_graph([[0]])
except ImportError as error: print(error)"""
    assert "pip install scipy" in run_python(code)
