"""The search from both ends, on one thread and two."""

import itertools
import random

import numpy as np
import pytest
from support import Watched, drawn, random_questions, reference_cost

import fastboard
from fastboard import BLANK, RED, YELLOW, SparseBoard, cost_map, solve


def test_every_strip_of_eight_covers_every_way_to_meet(kernel):
    for cells in itertools.product((-1, 0, 1), repeat=8):
        # The run of red before them moves the meeting point, and crosses a tile's edge.
        strip = [[0] * 12 + list(cells)]
        cost = reference_cost(strip)
        assert solve(strip, kernel=kernel) == cost
        if cost > 0:
            assert [solve(strip, limit=most, kernel=kernel) for most in (cost, cost - 1)] == [
                cost,
                -1,
            ]


def test_endpoints_close_together(kernel):
    for board, start, _ in random_questions(40, (17, 33), seed=1):
        for goal in itertools.product(*(range(max(0, at - 2), at + 3) for at in start)):
            if goal[0] < board.shape[0] and goal[1] < board.shape[1]:
                assert solve(board, start, goal, kernel=kernel) == reference_cost(
                    board, start, goal
                )


def test_blank_goals_with_neighbours_of_both_colours(kernel):
    chance = random.Random(2)
    for seed in range(300):
        grid = np.array(fastboard.random_board(12, chance.choice([0.4, 0.7, 1]), seed=seed))
        grid[8, 7:10] = chance.choice([(RED, BLANK, YELLOW), (YELLOW, BLANK, RED)])
        assert solve(grid, goal=(8, 8), kernel=kernel) == reference_cost(grid, goal=(8, 8))


def test_the_first_touch_of_the_fronts_is_not_always_the_best(kernel):
    board = drawn("R.Y/RRR/..R")
    assert solve(board, goal=(0, 2), kernel=kernel) == 1


@pytest.mark.parametrize("wall", [100, 300, 500])
def test_two_threads_with_no_route(kernel, wall):
    grid = np.array(fastboard.random_board(600, 0.8, seed=5))
    grid[wall : wall + 2] = BLANK
    assert Watched(kernel, threads=2, eager=True).solve(grid) == -1


def test_large_boards_agree_with_the_one_ended_search(kernel):
    chance = random.Random(6)
    for density in 0.25, 0.3, 0.4, 0.7, 1:
        board = fastboard.random_board((1500, 1450), density, seed=6)
        for start in map(tuple, chance.sample(np.argwhere(board.grid[::50] >= 0).tolist(), 2)):
            start = 50 * start[0], start[1]
            costs = cost_map(board, start)
            for reach in 3, 20, 20, 60, 60, 200, 1500:
                goal = tuple(
                    np.clip(np.add(start, chance.sample(range(-reach, reach), 2)), 0, 1449)
                )
                assert solve(board, start, goal, kernel=kernel) == costs[goal]
                found = fastboard.route(board, start, goal, kernel=kernel)
                assert (found.cost if found else -1) == costs[goal]


@pytest.mark.parametrize("turn", range(4))
def test_a_cheaper_way_far_from_both_ends(kernel, turn):
    grid = np.full((1001, 1001), BLANK, np.int8)
    grid[500, 495:506] = np.arange(11) % 2
    grid[100:500, [495, 505]] = grid[100, 495:506] = RED
    pair = [(500, 495), (500, 505)] if turn % 2 == 0 else [(495, 500), (505, 500)]
    assert solve(np.rot90(grid, turn), *pair, kernel=kernel) == 0


def test_a_colour_beside_a_blank_goal_is_left_out_only_when_needless(kernel):
    watched, kinds = Watched(kernel), set()
    for seed in range(120):
        grid = np.array(fastboard.random_board(450, [0.4, 0.7, 1][seed % 3], seed=seed))
        goal = (449, 448) if seed % 2 else (390, 250)
        grid[goal[0], goal[1] - 1 : goal[1] + 2] = RED, BLANK, YELLOW
        assert watched.solve(grid, goal=goal) == cost_map(grid)[goal]
        kinds.add(watched.space.blocks_by_front[1] > 4)
        if seed % 10 == 0:
            right = fastboard.route(SparseBoard.from_board(grid), goal=goal)
            assert watched.route(grid, goal=goal) == right
    assert kinds == {True, False}  # a front set out from some goals, and others only waited


def test_a_limit_that_falls_between_two_turns_of_the_fronts(kernel):
    """Every move is a jump, so the fronts' levels often add up to the cost before they meet."""
    for jumps in range(1, 150):
        strip = np.array([[RED, BLANK] * jumps + [RED]], np.int8)
        assert solve(strip, limit=2 * jumps, kernel=kernel) == 2 * jumps
