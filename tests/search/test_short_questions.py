"""A question about cells that lie close together must not cost the whole board."""

import numpy as np
import pytest
from support import Watched, assert_cheapest_and_shortest, reference_cost, small_blocks

import fastboard
from fastboard import RED, YELLOW, SparseBoard

SIDE, MIDDLE = 3000, 1500
FEW_BLOCKS = 300  # of over 2,000


@pytest.fixture(scope="module")
def red_sea():
    """Nearly every red cell is at cost 0 from the middle."""
    grid = np.array(fastboard.random_board(SIDE, 0.8, yellow=0.1, seed=1))
    grid[MIDDLE - 3 : MIDDLE + 3, MIDDLE - 20 : MIDDLE + 20] = RED
    grid[MIDDLE, MIDDLE + 5] = YELLOW
    return grid


@pytest.fixture(scope="module")
def mixed():
    grid = np.array(fastboard.random_board(SIDE, 0.8, seed=1))
    grid[MIDDLE, MIDDLE : MIDDLE + 4] = YELLOW, RED, RED, YELLOW
    grid[10, 10:12] = RED, YELLOW
    grid[MIDDLE + 10 : MIDDLE + 15, MIDDLE + 10 : MIDDLE + 15] = -1
    grid[MIDDLE + 12, MIDDLE + 12] = RED
    return grid


def near(*offsets):
    return [(MIDDLE + down, MIDDLE + across) for down, across in offsets]


def test_routes_inside_a_region_of_one_colour(kernel, red_sea):
    watched, (start, *goals) = Watched(kernel), near((0, 0), (0, 1), (2, -7))
    assert len(watched.route(red_sea, start, goals[1]).step_costs) == 9
    assert watched.space.blocks_entered < FEW_BLOCKS
    assert [len(each.step_costs) for each in watched.routes(red_sea, start, goals)] == [1, 9]
    assert watched.space.blocks_entered < FEW_BLOCKS


@pytest.mark.parametrize("order", [1, -1])
def test_a_step_out_of_a_region_of_one_colour(kernel, red_sea, order):
    watched, ends = Watched(kernel), near((0, 0), (0, 5))[::order]
    assert watched.solve(red_sea, *ends) == 1
    assert watched.space.blocks_entered < FEW_BLOCKS
    assert len(watched.route(red_sea, *ends).step_costs) == 5
    assert watched.space.blocks_entered < FEW_BLOCKS


def test_many_goals_of_which_one_is_walled_in(kernel, mixed):
    watched, (start, *goals) = Watched(kernel), near((0, 0), (0, 2), (12, 12))
    assert [each and each.cost for each in watched.routes(mixed, start, goals)] == [1, None]
    assert watched.space.blocks_entered < FEW_BLOCKS
    assert watched.solve_pairs(mixed, start, goals * 100).tolist() == [1, -1] * 100
    assert watched.space.blocks_entered < FEW_BLOCKS


@pytest.mark.parametrize(("across", "far"), [(0, (10, 10)), (1, (10, 11))], ids=["yellow", "red"])
def test_a_near_start_bounds_a_far_one_of_the_other_colour(kernel, mixed, across, far):
    watched, (start, goal) = Watched(kernel), near((0, across), (0, 3))
    right = reference_cost(
        mixed[MIDDLE - 50 : MIDDLE + 50, MIDDLE - 50 : MIDDLE + 50], (50, 50 + across), (50, 53)
    )
    for ask in watched.solve, watched.route, watched.routes:
        found = ask(mixed, [far, start], [goal])
        found = found[0] if isinstance(found, list) else found
        assert getattr(found, "cost", found) == right
        assert watched.space.blocks_entered < FEW_BLOCKS


def test_a_route_found_within_a_fence_is_the_one_found_without(kernel):
    """The sparse kernel never builds a fence. The wall makes some routes long."""
    small, chance = small_blocks(kernel), np.random.default_rng(1)
    for seed in range(6):
        grid = np.array(fastboard.random_board(700, 0.85, yellow=0.1, seed=seed))
        grid[350 - 30 * seed : 350 + 30 * seed, 350:352] = -1
        sparse = SparseBoard.from_board(grid)
        start, *goals = map(tuple, chance.integers(340, 360, (5, 2)).tolist())
        assert small.routes(grid, start, goals) == fastboard.routes(sparse, start, goals)
        for goal in goals:
            assert small.route(grid, start, goal) == fastboard.route(sparse, start, goal)


def test_the_cheapest_route_may_leave_every_fence(kernel):
    grid = np.zeros((420, 420), np.int8)
    grid[10:, 210] = YELLOW
    board, ends = fastboard.Board(grid), [(400, 208), (400, 212)]
    assert_cheapest_and_shortest(board, small_blocks(kernel).route(board, *ends), *ends)
