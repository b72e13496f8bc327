"""A matrix saved as text is named as one, and faulty contest text is not."""

import io

import numpy as np
import pytest

import fastboard
from fastboard import BoardError

GRIDS = [fastboard.random_board(side, seed=seed).grid for side in (3, 40) for seed in range(8)]
GRIDS += [np.zeros((2, 2), int), np.ones((9, 1), int), fastboard.random_board((2, 40_000), seed=0)]


def assert_named(text):
    for read in fastboard.loads, lambda text: fastboard.load(io.BytesIO(text.encode())):
        with pytest.raises(BoardError, match=r"^this looks like a matrix.*np\.loadtxt"):
            read(text)


@pytest.mark.parametrize("options", [{}, {"fmt": "%d", "delimiter": ",", "header": "my board"}])
def test_from_numpy(options):
    for grid in GRIDS:
        np.savetxt(file := io.StringIO(), grid, **options)
        assert_named(file.getvalue())


@pytest.mark.parametrize("options", [{}, {"index": False}, {"header": False, "sep": "\t"}])
def test_from_pandas(options):
    pandas = pytest.importorskip("pandas")
    for grid in GRIDS[:-1]:
        assert_named(pandas.DataFrame(grid).to_csv(**options))


@pytest.mark.parametrize("text", ["0 0", "1 1\n0 0 0", "1 2\n1 1 0", "2 3\n1 1 0\n2 1 0", "0 1 1"])
def test_faulty_contest_text(text):
    with pytest.raises(BoardError, match=r"^line"):
        fastboard.loads(text)
