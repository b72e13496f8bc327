import io

import numpy as np
import pytest
from support import SAMPLE, peak_memory

import fastboard
from fastboard import Board, BoardError, SparseBoard, dumps, load, loads, save
from fastboard.formats import load_cheaper


def text_of(side, cells):
    lines = [f"{row + 1} {column + 1} {colour}\n" for row, column, colour in cells]
    return f"{side} {len(lines)}\n" + "".join(lines)


def test_the_longest_side_round_trips(tmp_path):
    side = 2**31 - 1
    cells = [(0, 0, 0), (0, side - 1, 1), (side - 1, side - 2, 1), (side - 1, side - 1, 0)]
    board = SparseBoard(side, cells)
    assert dumps(board) == text_of(side, cells)
    assert loads(text_of(side, cells[::-1] * 3), sparse=True) == board
    save(board, tmp_path / "board.in")
    assert load(tmp_path / "board.in", sparse=True) == board
    with pytest.raises(BoardError, match=r"line 1: .* 2\^31 - 1"):
        loads(f"{side + 1} 0", sparse=True)
    with pytest.raises(BoardError, match=r"2\^32"):
        save(board, tmp_path / "board.npy")


def test_no_cells_and_rectangles(tmp_path):
    assert dumps(loads("99999 0", sparse=True)) == "99999 0\n"
    board = SparseBoard((2, 3), [(1, 2, 1)])
    with pytest.raises(BoardError, match=r"\.npy"):
        dumps(board)
    save(board, tmp_path / "board.npy")
    assert load(tmp_path / "board.npy", sparse=True) == board


@pytest.mark.parametrize("count", [1, 1024, 1025, 3072, 3073, 9000])
@pytest.mark.parametrize("sparse", [False, True])
def test_cells_and_clashes_survive_each_move_to_more_memory(count, sparse):
    side, chance = 900, np.random.default_rng(count)
    rows, columns = np.divmod(chance.permutation(side * side)[:count], side)
    cells = np.column_stack([rows, columns, chance.integers(2, size=count)]).tolist()
    assert Board(loads(text_of(side, cells), sparse=sparse)) == Board.from_cells(side, cells)
    clashes = [(row, column, 1 - colour) for row, column, colour in (cells[-1], *cells[:5])]
    for later_fault in [], [(side, 0, 0)]:
        with pytest.raises(BoardError, match=rf"line {count + 2}: .* on line {count + 1}$"):
            loads(text_of(side, cells + clashes + later_fault), sparse=sparse)


def test_memory_follows_the_coloured_cells(tmp_path):
    count, path = 10**6, tmp_path / "board.in"
    cells = np.random.default_rng(0).integers([10**6, 10**6, 1], size=(count, 3))
    board = SparseBoard(10**6, cells)
    with peak_memory() as peak:
        save(board, path)
        assert load(path, sparse=True) == board
    assert peak() < 40 * count


@pytest.mark.parametrize(
    ("text", "form"),
    [
        (SAMPLE, Board),
        ("100 1\n1 1 0", Board),
        (dumps(fastboard.random_board(700, 0.05, seed=0)), Board),
        ("30000 2\n1 1 0\n1 2 0", SparseBoard),
        ("2147483647 0", SparseBoard),
    ],
    ids=["sample", "contest", "well filled", "nearly blank", "longest"],
)
def test_the_header_chooses_the_cheaper_form(text, form):
    assert load_cheaper(io.StringIO(text)) == loads(text, sparse=form is SparseBoard)
