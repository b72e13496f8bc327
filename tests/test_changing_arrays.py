"""Another thread writes to the caller's array during a call. Any answer will do, but no crash."""

import numpy as np
import pytest
from support import run_python

import fastboard
from fastboard import BoardError
from fastboard._core.boards.sources import ArraySource
from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.team import Team
from fastboard._core.searches.query import Query
from fastboard._core.searches.trace import RouteSearch

SCRIPT = """
import contextlib, sys, threading, numpy as np, fastboard as fb
sys.setswitchinterval(1e-5)
grid = np.zeros((200, 330), np.int8)
grid[:, 202:] = -1
grid[0, 200:257] = 1
cells = np.array([(0, 256), (199, 0), (0, 0), (5, 5), (0, 255), (9, 200)])
table = np.array([(0, 0, 0), (1, 1, 1), (2, 2, 0)])
def flip():
    while not done:
        for value in {values}:
            grid[0, 256] = grid[0, 0] = grid[199, 0] = value
            cells[3, 0] = table[1, 0] = 10**9 if value > 1 else 1
def check_sparse(board):
    assert ((0 <= board.cells) & (board.cells < (*board.shape, 2))).all()
def check_dense(board):
    assert board.grid.max() <= 1
calls = [
    lambda: fb.components(grid),
    lambda: check_dense(fb.Board(grid)),
    lambda: check_dense(fb.Board(grid[:, :300])),
    lambda: check_sparse(fb.SparseBoard.from_board(grid)),
    lambda: check_sparse(fb.SparseBoard(5, table)),
]
for kernel in fb.kernels()[0], "flat":
    calls += [
        lambda k=kernel: fb.routes(grid, (0, 0), cells, kernel=k),
        lambda k=kernel: fb.route(grid, cells[2:4], cells[0], kernel=k),
        lambda k=kernel: fb.solve(grid, cells[2:4], cells[:2], kernel=k),
        lambda k=kernel: fb.nearest_start(grid, cells, kernel=k),
        lambda k=kernel: fb.cost_map(grid, cells, kernel=k),
        lambda k=kernel: fb.solve_pairs(grid, cells, cells[::-1], kernel=k),
        lambda k=kernel: fb.solve_many([grid] * 3, goal=(0, 256), kernel=k),
    ]
done = False
threading.Thread(target=flip, daemon=True).start()
for call in calls * 12:
    try:
        call()
    except (fb.BoardError, IndexError):
        assert max({values}) > 1
    except RuntimeError as error:
        assert "changed" in str(error)
done = True
print("no crash")
"""


@pytest.mark.isolated
@pytest.mark.parametrize("values", [(-1, 1, 0), (0, 0, 0, 1, 5)])
def test_cells_that_change_during_a_call(values):
    assert run_python(SCRIPT.format(values=values)).strip() == "no crash"


@pytest.mark.parametrize(("before", "after"), [(-1, 1), (1, -1)])
def test_a_goal_that_changes_between_the_search_and_its_route(kernel, before, after):
    grid = np.full((200, 200), -1, np.int8)
    grid[0, :128], grid[0, 128] = 0, before
    query = Query((0, 0), (0, 128))
    search = RouteSearch(KERNELS[kernel](Team(1)), ArraySource(grid), query, to_each_goal=True)
    assert search.finishes_within(200)
    ((_, tree),) = search.trees()
    grid[0, 128] = after
    assert tree.walk_to(0, 128)[0] == search.costs[0]
    with pytest.raises(RuntimeError, match="changed"):
        tree.walk_to(150, 150)


def test_a_listed_board_that_goes_bad_after_its_check(kernel):
    grid = np.zeros((1100, 1100), np.int8)

    class Spoiling(list):
        def __iter__(self):
            yield grid
            grid[0, 1] = 9  # while the first board waits for the second
            yield grid[:2, 2:4]

    if kernel == "flat":  # it does not look again, so it gives some answer
        assert len(fastboard.solve_many(Spoiling(), kernel=kernel)) == 2
    else:
        with pytest.raises(BoardError, match="bad cell"):
            fastboard.solve_many(Spoiling(), kernel=kernel)
