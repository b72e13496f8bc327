import io

import numpy as np
import pytest

import fastboard
from fastboard import BoardError, load, save

BOARD = fastboard.random_board((1100, 1001), seed=1)


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=True)
    return buffer.getvalue()


def test_round_trip_through_numpy(tmp_path):
    save(BOARD, tmp_path / "board.NPY")
    assert np.array_equal(np.load(tmp_path / "board.NPY"), BOARD.grid)
    assert load(tmp_path / "board.NPY") == BOARD


@pytest.mark.parametrize("kind", ["i1", ">i4", "f8"])
@pytest.mark.parametrize("order", "CF")
def test_any_type_and_order(kind, order):
    assert load(io.BytesIO(npy(BOARD.grid.astype(kind, order)))) == BOARD


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_format_version(version):
    buffer = io.BytesIO()
    np.lib.format.write_array(buffer, BOARD.grid, version)
    assert fastboard.loads(buffer.getvalue()) == BOARD


def test_a_file_cut_short_anywhere():
    data = npy(np.zeros((3, 3), np.int8))
    for length in range(len(data)):
        with pytest.raises(BoardError):
            load(io.BytesIO(data[:length]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (npy(np.array([[None]])), "Python objects"),
        (npy(np.array([["R"]])), "not numbers"),
        (npy(np.zeros(3)), "two dimensions"),
        (npy(np.int8(0)), "two dimensions"),
        (npy(np.array([[0, 2]], np.int8)), r"cell \(0, 1\) is 2"),
        (npy(np.zeros((1, 1))).replace(b"(1, 1), }" + b" " * 8, b"(99999, 99999), }"), "limit"),
        (npy(np.zeros((1, 1))).replace(b"'<f8'", b"()   "), "damaged"),
        (npy(np.zeros((1, 1))).replace(b"(1, 1)", b"(-1,1)"), "damaged"),
        (npy(np.zeros((1, 1))).replace(b"NUMPY\1\0", b"NUMPY\1\7"), r"version 1\.7"),
        (npy(np.zeros((1, 1))).replace(b"NUMPY\1\0", b"NUMPY\4\0"), r"version 4\.0"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(BoardError, match=message):
        load(io.BytesIO(data))
