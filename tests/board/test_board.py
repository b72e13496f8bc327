import pickle

import numpy as np
import pytest
from support import drawn

import fastboard
from fastboard import Board, BoardError, SparseBoard, reference, solve

GRID = np.array(fastboard.random_board((19, 35), solvable=True, seed=1))
COST = reference.solve(GRID)


def read_only(array):
    array.flags.writeable = False
    return array


FORMS = {
    "list": GRID.tolist(),
    "tuples": tuple(map(tuple, GRID.tolist())),
    "array rows": list(GRID),
    "numpy scalars": [list(row) for row in GRID],
    "float list": GRID.astype(float).tolist(),
    "objects": GRID.astype(object),
    "fortran": np.asfortranarray(GRID),
    "strided": np.repeat(GRID, 3, axis=1)[:, ::3],
    "reversed": GRID[::-1, ::-1].copy()[::-1, ::-1],
    "read-only": read_only(GRID.copy()),
    "unaligned": np.frombuffer(b"\0" + GRID.astype("i4").tobytes(), "i4", offset=1).reshape(19, 35),
    "masked int8": np.ma.array(np.where(GRID < 0, 7, GRID).astype(np.int8), mask=GRID < 0),
    "masked unsigned": np.ma.array(GRID.astype(np.uint8), mask=GRID < 0),
    "masked NaN": np.ma.masked_invalid(np.where(GRID < 0, np.nan, GRID)),
    "masked rows": list(np.ma.array(abs(GRID), mask=GRID < 0)),
    "mask of nothing": np.ma.array(GRID),
    "memoryview": memoryview(GRID),
    **{
        kind: GRID.astype(kind) for kind in ("i2", "i4", "i8", ">i2", ">i8", "f2", "f4", ">f8", "g")
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_array_is_the_same_board(form, kernel):
    assert np.array_equal(Board(FORMS[form]).grid, GRID)
    assert solve(FORMS[form], kernel=kernel) == COST


@pytest.mark.parametrize("kind", ["u1", "u2", "u4", "u8"])
def test_unsigned_types(kind):
    assert solve(np.array([[0, 1, 0]], kind)) == 2
    with pytest.raises(BoardError, match=str(np.iinfo(kind).max)):
        solve(np.array([[0, np.iinfo(kind).max]], kind))


def test_broadcast_and_memory_mapped(tmp_path):
    assert solve(np.broadcast_to(np.int8([0, 1]), (40, 2))) == 1
    np.save(tmp_path / "board.npy", GRID)
    assert solve(np.load(tmp_path / "board.npy", mmap_mode="r")) == COST


@pytest.mark.parametrize("value", [2, -2, 255, 256, 2**64, 0.5, np.nan, np.inf, True, None, "1"])
def test_a_bad_value_is_named(value):
    with pytest.raises(BoardError, match=rf"cell \(1, 0\) is .*{value}"):
        Board([[0, 1], [value, 0]])


@pytest.mark.parametrize("value", [2, 255, 256, -(2**40), 0.5, np.nan, 1 + 1e-9])
def test_a_bad_value_in_an_array_is_named(value):
    with pytest.raises(BoardError, match=r"cell \(1, 0\)"):
        solve(np.array([[0, 1], [value, 0]]))


@pytest.mark.parametrize("shape", [(1, 3), (33, 17), (700, 600), (1500, 1500)])
@pytest.mark.parametrize("value", [2, -2, -128, 127])
def test_a_bad_value_is_found_where_no_search_goes(shape, value, kernel):
    for start_colour, cell in (0, (-1, -1)), (-1, (-1, -1)), (0, (shape[0] // 2, 1)):
        grid = np.full(shape, -1, np.int8)
        grid[0, 0], grid[cell] = start_colour, value
        for goal in (0, 0), (-1, -1):
            for call in solve, fastboard.route:
                with pytest.raises(BoardError, match=f"is {value};"):
                    call(grid, goal=goal, kernel=kernel)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ([], "empty"),
        ([[]], "empty"),
        (np.empty((0, 3), np.int8), "empty"),
        ([[0, 1], [0]], "row 1 has 1 cells"),
        ([0, 1], "two dimensions"),
        ([[[0]]], r"cell \(0, 0\)"),
        (np.zeros((2, 2, 2)), "two dimensions"),
        (None, "two dimensions"),
        (np.ones((2, 2), bool), "boolean"),
        (np.ones((2, 2), complex), r"cell \(0, 0\)"),
        (["RR", "RR"], "from_rows"),
        ("board.in", "load"),
        (np.broadcast_to(np.int8(0), (65536, 65537)), r"2\^32"),
    ],
)
def test_what_is_not_a_board(board, message):
    with pytest.raises(BoardError, match=message):
        solve(board)


def test_no_argument_is_written_to(kernel):
    grid = GRID.copy()
    for call in solve, fastboard.route, fastboard.cost_map:
        call(grid, kernel=kernel)
    assert np.array_equal(grid, GRID)
    assert grid.flags.writeable


def test_a_board_holds_its_own_frozen_copy():
    class Holder:
        def __array__(self, dtype=None, copy=None):
            return grid

    grid = GRID.copy()
    boards = Board(grid), Board(Holder())
    grid[:] = 0
    for board in boards:
        assert np.array_equal(board, GRID)
        with pytest.raises(ValueError, match="read-only"):
            np.asarray(board)[0, 0] = 1
        with pytest.raises(ValueError, match="WRITEABLE"):
            board.grid.flags.writeable = True
    assert np.array(board).flags.writeable


def test_equality_hash_pickle_and_text():
    board = Board(GRID)
    copy = pickle.loads(pickle.dumps(board))
    assert copy == board == Board.from_rows(str(board)) != drawn("R")
    assert hash(copy) == hash(board)
    assert not copy.grid.flags.writeable
    assert drawn("RR") != drawn("R/R")
    assert str(fastboard.random_board(500)) == "<Board 500×500>"
    assert str(pickle.loads(pickle.dumps(BoardError("line 3")))) == "line 3"


def test_a_board_indexes_and_stacks_like_its_grid():
    board = drawn("RY./...")
    assert (len(board), board[0, 1], board[-1].flags.writeable) == (2, 1, False)
    assert np.array([board, board]).shape == (2, 2, 3)


def test_from_cells():
    assert Board.from_cells((2, 3), [(0, 0, 0), (1, -1, 1), (0, 0, 0)]) == drawn("R../..Y")
    assert Board.from_cells(2, np.array([[1.0, 1, 1]])) == drawn("../.Y")
    assert Board.from_cells(1, iter([])) == drawn(".")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([(2, 0, 0)], "row 2"),
        ([(0, 0, 0), (0, 2**70, 0)], r"cells\[1\] has column"),
        ([(0, 0, -1)], "colour -1"),
        ([(0, 0.5, 0)], "column 0.5"),
        ([(0, 0, True)], "True"),
        ([(0, 0, 0), (-2, 0, 1)], "both red and yellow"),
        (np.ma.array([(0, 0, 0), (9, 0, 0)], mask=[(0, 0, 0), (1, 0, 0)]), r"cells\[1\] .* masked"),
        ([(0, 0)], "three numbers"),
        ([(0, 0, 0), (0, 0)], "three numbers"),
    ],
)
@pytest.mark.parametrize("build", [Board.from_cells, SparseBoard])
def test_bad_cells(build, cells, message):
    with pytest.raises(BoardError, match=message):
        build(2, cells)


def test_bad_rows():
    with pytest.raises(BoardError, match=r"cell \(1, 0\) is 'x'"):
        Board.from_rows(["R", "x"])
