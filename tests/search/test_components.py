import numpy as np
import pytest
from support import random_questions, reference_cost

import fastboard
from fastboard import SparseBoard, components
from fastboard._core.searches.union_find import label_components


def labels_by(board, is_joined):
    labels, firsts = np.full(board.shape, -1), []
    for cell in map(tuple, np.argwhere(board.grid >= 0).tolist()):
        joined = (number for number, first in enumerate(firsts) if is_joined(first, cell))
        labels[cell] = next(joined, len(firsts))
        firsts += [cell] * int(labels[cell] == len(firsts))
    return labels


def test_against_the_reference():
    for board, _, _ in random_questions(150, (1, 2, 3, 6, 9), seed=9):
        expected = labels_by(board, lambda *ends, board=board: reference_cost(board, *ends) >= 0)
        assert components(board).dtype == np.int32
        assert np.array_equal(components(board), expected)
        assert np.array_equal(components(SparseBoard.from_board(board)), expected)


@pytest.mark.parametrize("shape", [(150, 160), (4, 4200), (3000, 2)])
@pytest.mark.parametrize("density", [0.2, 0.3, 0.5])
def test_against_cost_maps(shape, density):
    board = fastboard.random_board(shape, density, seed=4)
    labels, wide = components(board), np.empty(shape, np.int64)
    label_components(board.grid, wide)
    assert np.array_equal(wide, labels)
    coloured = board.grid >= 0
    assert np.array_equal(labels >= 0, coloured)
    found, firsts = np.unique(labels[coloured], return_index=True)
    assert found.tolist() == list(range(len(found))) and (np.diff(firsts) > 0).all()
    for label, cell in enumerate(np.argwhere(coloured)[firsts]):
        assert np.array_equal((fastboard.cost_map(board, cell) >= 0) & coloured, labels == label)


def test_a_blank_board_and_a_bad_one():
    assert components([[-1, -1]]).tolist() == [[-1, -1]]
    with pytest.raises(fastboard.BoardError, match=r"\(0, 1\) is 2"):
        components([[0, 2]])
