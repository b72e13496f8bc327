import pickle

import numpy as np
import pytest
from support import drawn, random_questions

import fastboard
from fastboard import Board, BoardError, SparseBoard, reference

LONGEST = 2**31 - 1
HUGE = SparseBoard(LONGEST, [(-1, -1, 1), (-1, 0, 0), (0, -1, 1), (0, 0, 0), (0, LONGEST - 1, 1)])


def test_cells_are_in_row_order_without_repeats():
    last = LONGEST - 1
    assert HUGE.shape == (LONGEST, LONGEST)
    assert HUGE.cells.tolist() == [[0, 0, 0], [0, last, 1], [last, 0, 0], [last, last, 1]]
    assert HUGE.cells.dtype == np.int32 and HUGE.cells.flags.c_contiguous
    assert [HUGE.colour_at(cell) for cell in [(0, 0), (-1, -1), (0, 1), (-1, -2)]] == [0, 1, -1, -1]


def test_both_forms_hold_the_same_board():
    shuffler = np.random.default_rng(0)
    for board, start, goal in random_questions(60, (1, 2, 9, 17)):
        cells = [[*cell, board[cell]] for cell in np.ndindex(board.shape) if board[cell] >= 0]
        sparse = SparseBoard(board.shape, shuffler.permutation(cells * 2))
        assert sparse.cells.tolist() == cells
        assert sparse == SparseBoard.from_board(board) == SparseBoard.from_board(sparse)
        assert Board(sparse) == board == Board(np.asarray(sparse))
        assert sparse.colour_at(goal) == board[goal]
        assert fastboard.solve(sparse, start, goal) == reference.solve(board, start, goal)
        assert fastboard.route(sparse, start, goal) == fastboard.route(board, start, goal)


def test_more_cells_than_one_piece():
    board = fastboard.random_board((1100, 1001), seed=1)
    cells = SparseBoard.from_board(board).cells[::-1].copy()
    assert Board(SparseBoard(board.shape, cells)) == board == Board.from_cells(board.shape, cells)
    cells[700_000, 2] = 2
    with pytest.raises(BoardError, match=r"cells\[700000\] has colour 2"):
        SparseBoard(board.shape, cells)


def test_no_cells():
    empty = SparseBoard((1, 2), [])
    assert (empty.cells.shape, empty.colour_at((0, 0))) == ((0, 3), -1)
    assert Board(empty) == drawn("..")
    assert {pickle.loads(pickle.dumps(empty))} == {SparseBoard.from_board(drawn(".."))}


def test_it_is_an_immutable_value():
    given = np.array([[0, 0, 1]], np.int32)
    board = SparseBoard(2, given)
    given[0, 2] = 0
    assert board == SparseBoard(2, [(0, 0, 1)]) != SparseBoard(2, given)
    assert board != SparseBoard(3, [(0, 0, 1)])
    copy = pickle.loads(pickle.dumps(HUGE))
    assert (copy, hash(copy)) == (HUGE, hash(HUGE))
    assert b"fastboard.board\nSparseBoard" in pickle.dumps(board, 0)
    with pytest.raises(ValueError, match="WRITEABLE"):
        copy.cells.flags.writeable = True


@pytest.mark.parametrize("call", [Board, np.asarray, fastboard.cost_map, fastboard.draw])
def test_what_needs_every_cell_refuses_past_the_limit(call):
    with pytest.raises(BoardError, match=r"past the limit of 2\^32 cells"):
        call(SparseBoard(65537, [(0, 0, 0)]))


@pytest.mark.parametrize(
    ("shape", "message"), [(2**31, "a side"), ((1, 2**31), "a side"), (0, "empty"), ([1], "two")]
)
def test_bad_shapes(shape, message):
    with pytest.raises(BoardError, match=message):
        SparseBoard(shape, [])
