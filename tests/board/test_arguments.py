import re

import numpy as np
import pytest

from fastboard.board.arguments import cell_array, cell_list, cell_on
from fastboard.board.window import Window

SHAPE = (3, 400)
CELLS = [(0, 1), (-1, -1), (2, 3)]
FROM_TOP_LEFT = [[0, 1], [2, 399], [2, 3]]
both_checks = pytest.mark.parametrize("check", [cell_list, cell_array])


class Labelled:
    """Like a lazy DataFrame: iterating gives labels, and each conversion is work."""

    def __init__(self, values):
        self.values, self.conversions = values, 0

    def __iter__(self):
        return iter((0, 1))

    def __array__(self, dtype=None, copy=None):
        self.conversions += 1
        return np.array(self.values, dtype)


@both_checks
@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        dict.fromkeys,
        np.array,
        np.asfortranarray,
        np.ma.array,
        Labelled,
        lambda cells: np.array(cells, np.int8),
        lambda cells: np.array(cells, ">i4"),
        lambda cells: np.array(cells, object),
        lambda cells: memoryview(np.array(cells)),
        lambda cells: list(np.array(cells)),
        lambda cells: [iter(cell) for cell in cells],
        lambda cells: [(np.int16(row), column) for row, column in cells],
    ],
)
def test_every_form_of_a_list_gives_the_same_array(check, form):
    found = check(form(CELLS), SHAPE, "start")
    assert found.tolist() == FROM_TOP_LEFT
    assert type(found) is np.ndarray and found.dtype == np.int64 and found.flags.c_contiguous


@pytest.mark.parametrize("form", [tuple, list, iter, np.array, Labelled])
def test_one_cell(form):
    assert cell_list(form((-1, 5)), SHAPE, "start").tolist() == [[2, 5]]
    assert cell_array(form((-1, 5)), SHAPE, "start").tolist() == [2, 5]


@both_checks
def test_the_argument_is_computed_once_and_not_shared(check):
    lazy, array = Labelled(CELLS), np.array(FROM_TOP_LEFT, np.int64)
    check(lazy, SHAPE, "start")
    assert lazy.conversions == 1
    assert not np.shares_memory(check(array, SHAPE, "start"), array)


@pytest.mark.parametrize("cell", [Labelled([[2, 3]]), {2, 1}, {0: 2, 1: 3}])
def test_labels_and_sets_are_not_a_cell(cell):
    with pytest.raises(TypeError, match="goal must be a"):
        cell_on(SHAPE, cell, "goal")


@both_checks
@pytest.mark.parametrize(
    "cells",
    [
        None,
        5,
        "01",
        {2, 1},
        (0, 1, 2),
        (0.0, 1),
        [(0, True)],
        [(0, 0), 5],
        [(0, 0), ()],
        [(0, 0), (1,)],
        np.array(5),
        np.zeros((2, 2)),
        np.zeros((2, 2), bool),
        np.zeros((2, 3), int),
        np.ma.array([[0, 1]], mask=[[False, True]]),
    ],
)
def test_what_is_not_cells_is_refused(check, cells):
    with pytest.raises(TypeError, match=r"start\S* must be a \(row, column\) pair"):
        check(cells, SHAPE, "start")


@pytest.mark.parametrize(
    "cells",
    [
        [(0, 0), (3, 0)],
        [(0, 0), (0, -401)],
        [(0, 0), (2**70, 0)],
        np.array([(0, 0), (2**64 - 1, 0)], np.uint64),
    ],
)
def test_a_cell_off_the_board_is_named(cells):
    cause = re.escape("({}, {}) is off the 3×400 board".format(*cells[1]))
    with pytest.raises(IndexError, match=rf"start\[1\] {cause}"):
        cell_list(cells, SHAPE, "start")
    with pytest.raises(IndexError, match=rf"starts\[1\] {cause}"):
        cell_array(cells, SHAPE, "starts")


def test_only_cell_array_takes_none_or_more_axes():
    for empty in [], np.empty((0, 2)), iter(()):
        assert cell_array(empty, SHAPE, "starts").shape == (0, 2)
        with pytest.raises(ValueError, match="start is an empty list"):
            cell_list(empty, SHAPE, "start")
    assert cell_array(np.empty((4, 0, 2), int), SHAPE, "starts").shape == (4, 0, 2)
    assert cell_array([CELLS, np.array(CELLS)], SHAPE, "starts").tolist() == [FROM_TOP_LEFT] * 2
    with pytest.raises(TypeError, match=r"start\[0\] must be a"):
        cell_list([CELLS], SHAPE, "start")


def test_an_error_names_the_index_on_every_axis():
    with pytest.raises(IndexError, match=r"goals\[1, 0\] \(7, 7\) is off"):
        cell_array(np.array([[(0, 0)], [(7, 7)]]), SHAPE, "goals")
    with pytest.raises(TypeError, match=r"goals\[1, 0\] must be"):
        cell_array([[(0, 0)], [(0, 0.5)]], SHAPE, "goals")
    with pytest.raises(ValueError, match=r"goals\[1\] has shape \(1, 2\), but goals\[0\] has"):
        cell_array([CELLS, CELLS[:1]], SHAPE, "goals")


@both_checks
@pytest.mark.parametrize("count", range(4))
def test_a_pair_of_index_arrays_is_refused_whatever_its_length(check, count):
    with pytest.raises(TypeError, match=r"np\.argwhere\(mask\), and for two cells a list"):
        check(np.nonzero([np.arange(5) < count]), SHAPE, "start")


@both_checks
def test_two_cells_may_be_a_list_of_arrays_or_a_tuple_of_pairs(check):
    for cells in list(np.array(CELLS[:2])), tuple(CELLS[:2]):
        assert check(cells, SHAPE, "start").tolist() == FROM_TOP_LEFT[:2]


@pytest.mark.parametrize(
    "corners", [(-15, 480, 25, 520), (480, -15, 520, 25), [(-1, -1), (0, -1)], (-1, 0, 999, 0)]
)
def test_a_window_that_begins_above_or_left_of_the_board_does_not_wrap_round(corners):
    with pytest.raises(IndexError, match=r"window corner .* is off the 1000×1000 board"):
        Window.checked((1000, 1000), corners)


@pytest.mark.parametrize(
    ("corners", "window"),
    [
        ((0, 0, -1, -1), ((0, 0), (10, 20))),
        ((-3, 2, -1, -4), ((7, 2), (3, 15))),
        ((np.array([5, 6]), np.array([1, 2])), ((1, 2), (5, 5))),
    ],
)
def test_a_window_may_still_count_from_the_end(corners, window):
    assert Window.checked((10, 20), corners) == window
