"""pandas labels its arrays, and Dask computes them late."""

import numpy as np
import pytest
from support import drawn

import fastboard
from fastboard import Board, BoardError, SparseBoard

pandas = pytest.importorskip("pandas")
dask_array = pytest.importorskip("dask.array")


@pytest.mark.parametrize("kind", ["int64", "Int8", object])
def test_a_dataframe_is_read_by_its_values(kind):
    def frame(rows):
        return pandas.DataFrame(rows, dtype=kind)

    assert Board(frame([[1, -1], [0, 0]])) == drawn("Y./RR")
    assert fastboard.cost_map([[0, 0, 1, 1]], frame([[0, 3]])).tolist() == [[1, 1, 0, 0]]
    cells = frame([[1, 1, 1], [0, 1, 0]])
    assert Board.from_cells(2, cells) == Board(SparseBoard(2, cells)) == drawn(".R/.Y")


def test_a_series_is_read_by_position():
    assert Board([pandas.Series([1, 0], index=[1, 0])]) == drawn("YR")
    assert fastboard.solve([[0, 1]], (0, 0), pandas.Series([0, 1], index=[1, 0])) == 1
    assert Board.from_rows(pandas.Series(["R", "Y"], index=[1, 0])) == drawn("R/Y")


def test_labels_never_stand_in_for_values():
    assert fastboard.solve([[0, 0, 1]], pandas.DataFrame([[0, 2]])) == 0
    assert fastboard.solve_many([[[0, 0, 1]]], pandas.DataFrame([[0, 2]])).tolist() == [0]
    with pytest.raises(BoardError, match="not text"):
        Board.from_rows(pandas.DataFrame({"RR": ["YY"]}))
    with pytest.raises(BoardError, match="two dimensions"):
        fastboard.random_board(pandas.DataFrame([[5, 5]], columns=[1, 2]))
    with pytest.raises(BoardError, match="NA"):
        SparseBoard(2, pandas.DataFrame([[0, None, 1]], dtype="Int64").astype(object))


@pytest.mark.parametrize(
    ("values", "call"),
    [
        ([[0, 1]], Board),
        ([[0, 1]], SparseBoard.from_board),
        ([[0, 1]], fastboard.solve),
        ([[0]], fastboard.dumps),
        ([0, 1], lambda row: Board([row])),
        ([0, 1], lambda cell: fastboard.solve([[0, 1]], cell)),
        ([[0, 1]], lambda cells: fastboard.cost_map([[0, 1]], cells)),
        ([[0, 1, 1]], lambda cells: Board.from_cells(2, cells)),
        ([[0, 1, 1]], lambda cells: SparseBoard(2, cells)),
        ([2, 3], fastboard.random_board),
        (2, fastboard.random_board),
    ],
)
def test_a_lazy_array_is_computed_once(values, call):
    computed = []

    def compute(block):
        computed.append(block)
        return block

    array = np.array(values, np.int8)
    call(dask_array.from_array(array).map_blocks(compute, meta=array.ravel()[:0]))
    assert len(computed) == 1


def test_a_lazy_array_keeps_its_mask():
    def lazy(values, mask):
        return dask_array.from_array(np.ma.array(values, np.int8, mask=mask), chunks=1)

    board = lazy([[0, 1, 0]], [[0, 1, 0]])
    assert Board(board) == Board([board[0]]) == Board(SparseBoard.from_board(board)) == drawn("R.R")
    assert fastboard.cost_map(board).tolist() == [[0, 2, 2]]
    assert fastboard.solve_many(board[None], goal=(0, 1)).tolist() == [2]
    assert fastboard.solve_many([board], goal=(0, 1)).tolist() == [2]
    costs = lazy([[0, 1, 2]], [[0, 0, 1]])
    assert fastboard.draw(board, costs=costs) == fastboard.draw(board, costs=np.array([[0, 1, -1]]))
    with pytest.raises(TypeError, match="start must be a"):
        fastboard.solve(board, lazy([0, 1], [0, 1]))
    with pytest.raises(TypeError, match="window corner must be a"):
        fastboard.cost_map(board, window=lazy([0, 0, 0, 1], [0, 0, 0, 1]))
    for cells in lazy([[0, 0, 1]], [[0, 0, 1]]), [lazy([0, 0, 1], [0, 0, 1])]:
        with pytest.raises(BoardError, match="not a number"):
            Board.from_cells(2, cells)


def test_a_tables_columns_are_not_taken_for_its_rows():
    table = pandas.DataFrame({"row": [0, 0, 1], "column": [0, 1, 1], "colour": [1, 0, 1]})
    with pytest.raises(TypeError, match="pair of index arrays"):
        fastboard.solve(drawn("RR/RR"), (table.row[:2], table.column[:2]))
    with pytest.raises(TypeError, match=r"np\.column_stack"):
        SparseBoard(2, (table.row, table.column, table.colour))
    assert Board.from_cells(2, list(table.to_numpy())) == drawn("YR/.Y")


def test_dask_sees_a_boards_size():
    from dask.sizeof import sizeof

    board = fastboard.random_board(300, density=1)
    assert sizeof(board) == pytest.approx(300 * 300, abs=200)
    assert sizeof(SparseBoard.from_board(board)) == pytest.approx(12 * 300 * 300, abs=200)
