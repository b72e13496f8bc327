"""How a result is read and judged, with no process started."""

import numpy as np
import pytest
from support import drawn

import fastboard
from fastboard.bench.answers import condensed, plain_answer, route_answer
from fastboard.bench.checking import mistake, right_answer, trial_boards
from fastboard.bench.variants import SeenBoards, variant

GRID = np.array(drawn("RY/RR"))
CHEAP, DEAR = [(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)]


def answer_of(result):
    return condensed(plain_answer(result))


@pytest.mark.parametrize(
    ("result", "fault"),
    [
        (0, None),
        (np.float32(0), None),
        (np.array(0), None),
        (1, "gave 1 for 0"),
        ("0", "gave '0' for 0"),
        (False, "gave False for 0"),
        (None, "gave None for 0"),
        (GRID, "gave an array of shape (2, 2) for 0"),
        pytest.param(10**5000, "gave a number past 64 bits for 0", id="vast"),
        ([[1], []], "gave [[1], []] for 0"),
    ],
)
def test_a_cost(result, fault):
    assert mistake(GRID, plain_answer(result), 0) == fault


@pytest.mark.parametrize(
    "result",
    [0, CHEAP, tuple(CHEAP), iter(CHEAP), np.array(CHEAP, np.uint8), fastboard.route(GRID)],
)
def test_a_route_may_be_a_route_its_cells_or_its_cost(result):
    assert mistake(GRID, route_answer(result), 0) is None


@pytest.mark.parametrize(
    ("result", "fragment"),
    [
        (None, "gave -1 for 0"),
        (DEAR, "a route of cost 2 for 0"),
        (CHEAP[:2], "from (0, 0) to (1, 0)"),
        (CHEAP[::2], "step 1"),
        ([(0.5, 0), (1, 1)], "no route"),
        (fastboard.Route(0, DEAR, [0, 0], []), "the cost 0 for cells that cost 2"),
    ],
)
def test_a_routes_cells_are_costed_by_the_rules(result, fragment):
    assert fragment in mistake(GRID, route_answer(result), 0)


def test_none_is_the_route_where_there_is_none():
    grid = np.array(drawn("R../.../..R"))
    assert mistake(grid, route_answer(None), right_answer("route", grid)) is None


def test_maps_are_compared_by_value_and_shape():
    right = np.zeros((40, 40), np.int32)
    assert answer_of(right) == answer_of(-np.zeros((40, 40))) == answer_of(right.tolist())
    assert answer_of(right) != answer_of(right.reshape(20, 80))
    wrong = right.copy()
    wrong[38, 1] = wrong[39, 0] = 7
    assert answer_of(right) != answer_of(wrong)
    assert mistake(GRID, wrong, right) == "gave 7 for 0 at cell (38, 1)"
    assert "shape (20, 80) for one of shape (40, 40)" in mistake(GRID, right.reshape(20, 80), right)


def test_the_trial_has_blank_goals_and_no_routes_at_the_races_own_shape_too():
    first = np.array(fastboard.random_board((9, 30), 1, seed=0))
    grids = [grid for _, grid in trial_boards(first)]
    assert all(grid[0, 0] >= 0 and grid.dtype == np.int8 for grid in grids)
    for own_shape in False, True:
        some = [grid for grid in grids if (grid.shape == first.shape) == own_shape]
        assert any(fastboard.solve(grid) == -1 for grid in some)
        assert any(fastboard.solve(grid) > 0 and grid[-1, -1] == -1 for grid in some)


def test_variants_differ_in_a_few_colours_until_there_are_no_more():
    grid, seen_boards = np.array(drawn("R.Y/..R")), SeenBoards()
    variants = [seen_boards.unseen_variant(grid, 0) for _ in range(8)]
    assert len({made.tobytes() for _, made in variants}) == 8
    for number, made in variants:
        assert np.array_equal(made, variant(grid, number))
        assert np.array_equal(made < 0, grid < 0)
        assert (made != grid).sum() == number.bit_count()
    assert seen_boards.unseen_variant(grid, 0) is None
