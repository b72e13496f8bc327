"""mypy checks this, and nothing runs it. An `ignore` that is not needed is an error too."""

from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from typing import assert_type

import numpy as np

import fastboard as fb


def what_is_accepted(board: fb.Board, sparse: fb.SparseBoard, count: np.int64) -> None:
    array = np.zeros((3, 3), np.int8)
    for_each = np.argwhere(array)
    assert_type(fb.solve(board), int)
    fb.solve(sparse, (0, count), [(1, 1), (2, 2)], limit=count, threads=count, kernel="flat")
    fb.solve([[0, -1], [1.0, 0]], for_each, iter([(1, 1)]), kernel=fb.kernels()[0])
    fb.solve([array[0], array[1]], [0, 0], check_all=False)
    assert_type(fb.route(array), fb.Route | None)
    assert_type(fb.routes(array, [(0, 0)], for_each), list[fb.Route | None])
    fb.solve_pairs(board, [[(0, 0)], [(1, 1)]], for_each)
    fb.solve_many([board, array, [[0]]], goal=for_each, progress=True)
    fb.solve_many(np.zeros((2, 3, 3), np.int8))
    fb.cost_map(board, window=(0, 0, count, count), out=np.empty((3, 3), np.int64))
    fb.cost_map(board, window=[(0, 0), (1, 1)], out=fb.cost_map(board))
    fb.nearest_start(board, for_each, limit=count)
    fb.random_board(count, np.float32(0.5), yellow=Fraction(1, 3), seed=count)
    fb.random_board((count, 3), coloured=[(1, 1)], seed=(1, count))
    fb.random_board([2, 3], seed=np.random.default_rng())
    fb.solve_random(9, seeds=range(3))
    fb.solve_random(9, seeds=np.arange(3))
    fb.solve_random(9, seeds=np.random.SeedSequence(1).spawn(3))
    fb.sweep([9, (3, count), "4x5"], np.linspace(0, 1, 3), seeds=range(3), start="top", goal=(0, 1))
    fb.sweep(9, 0.5, seeds=range(3), path="a.csv", executor=ProcessPoolExecutor())["cost"].mean()
    fb.families.maze(count, seed=count)
    fb.Board.from_cells(count, [(0, 0, 1)])
    fb.SparseBoard((count, count), for_each)
    fb.draw(board, costs=fb.cost_map(board), level=count, count_from=count)
    assert_type(board.colour_at((0, count)), int)
    assert_type(fb.__version__, str)


def what_is_refused(board: fb.Board) -> None:
    fb.solve("x")  # type: ignore[arg-type]
    fb.solve(["RR."])  # type: ignore[list-item]
    fb.solve(b"1 1")  # type: ignore[arg-type]
    fb.solve(3)  # type: ignore[arg-type]
    fb.solve([0, 1])  # type: ignore[list-item]
    fb.solve(board, "a1")  # type: ignore[arg-type]
    fb.solve(board, 3)  # type: ignore[arg-type]
    fb.solve(board, (0.5, 1))  # type: ignore[arg-type]
    fb.solve(board, kernel="avx3")  # type: ignore[arg-type]
    fb.solve(board, limit=2.5)  # type: ignore[arg-type]
    fb.route(board, threads="2")  # type: ignore[arg-type]
    fb.solve_many("boards")  # type: ignore[arg-type]
    fb.solve_pairs(board, "a", "b")  # type: ignore[arg-type]
    fb.cost_map(board, kernel="fast")  # type: ignore[arg-type]
    fb.cost_map(board, out=np.empty(3, np.float64))  # type: ignore[arg-type]
    fb.Board("RR.")  # type: ignore[arg-type]
    fb.SparseBoard.from_board("RR.")  # type: ignore[arg-type]
    fb.dumps("x")  # type: ignore[arg-type]
    fb.random_board(2.5)  # type: ignore[arg-type]
    fb.random_board(9, "half")  # type: ignore[arg-type]
    fb.random_board(9, seed=1.5)  # type: ignore[arg-type]
    fb.random_board(9, seed="1")  # type: ignore[arg-type]
    fb.solve_random(9, seeds=100)  # type: ignore[arg-type]
    fb.sweep(9, seeds=100)  # type: ignore[arg-type]
    fb.sweep(9, seeds=range(3), goal="middle")  # type: ignore[arg-type]
    fb.sovle(board)  # type: ignore[attr-defined]
