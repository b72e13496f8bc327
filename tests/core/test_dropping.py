"""Dropping a block too early gives a wrong cost only now and then, so here it is made common."""

import random

import numpy as np
import pytest
from support import Watched, reference_map, small_blocks

import fastboard
from fastboard import RandomBoard, families
from fastboard._core.kernels import KERNELS


def spiral(side, colours):
    """One trail that winds inwards, so that it passes each block again and again."""
    grid = np.full((side, side), -1, np.int8)
    row, column, down, across, steps = 0, 0, 0, 1, 0
    for length in [side - 1, *np.arange(side - 1, 0, -3).repeat(2)]:
        for _ in range(length):
            grid[row, column] = steps // 7 % colours
            row, column, steps = row + down, column + across, steps + 1
        down, across = across, -down
    return grid


def pockets(seed):
    """Hollows that are reached only long after the front has gone by, through a dear passage."""
    grid = np.array(fastboard.random_board((90, 110), 0.9, yellow=0.05, seed=seed))
    grid[20:70, 20:90] = -1
    grid[22:68:3, 22:88] = np.arange(66) % 2
    grid[22:68:6, 87], grid[23:68:6, 87], grid[26:68:6, 22], grid[20, 22] = 0, 0, 0, 0
    return grid


BOARDS = {
    "maze": lambda: families.maze(99, seed=1),
    "spiral": lambda: spiral(100, colours=2),
    "spiral of one colour": lambda: spiral(100, colours=1),
    "one colour": lambda: families.one_colour(90),
    "stepping stones": lambda: families.FAMILIES["stepping-stones"](97, seed=2),
    "blobs": lambda: families.blobs(110, seed=3),
    "pockets": lambda: pockets(4),
    "below the threshold": lambda: RandomBoard((113, 131), 0.28, solvable=True, seed=5),
    "at the threshold": lambda: RandomBoard((129, 127), 0.295, solvable=True, seed=6),
    "above the threshold": lambda: RandomBoard((97, 161), 0.32, solvable=True, seed=7),
    "ragged": lambda: RandomBoard((81, 33), 0.6, yellow=0.3, seed=8),
    "thin": lambda: RandomBoard((2, 700), 0.8, solvable=True, seed=9),
}


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("name", BOARDS)
def test_against_the_reference(name, threads):
    board, chance = BOARDS[name](), random.Random(name)
    grid = np.asarray(board)
    starts = [(0, 0), *map(tuple, chance.sample(np.argwhere(grid >= 0).tolist(), 3))]
    maps = np.array([reference_map(grid, start) for start in starts]).astype(np.uint32)
    goals = [tuple(map(chance.randrange, grid.shape)) for _ in range(8 if threads == 1 else 2)]
    for kernel in KERNELS if threads == 1 else list(KERNELS)[:1]:
        small = small_blocks(kernel, threads, drop_after=1)
        for count in 1, 4:
            right = maps[:count].min(axis=0).view(np.int32)
            costs = [right[goal] for goal in goals]
            assert [small.solve(board, starts[:count], goal) for goal in goals] == costs
            assert small.solve(board, starts[:count], goals) == min({*costs} - {-1}, default=-1)
            row, column = goals[0]
            window = small.cost_map(board, starts[:count], window=(row, column, -1, column))
            assert np.array_equal(window, right[row:, column, None])
        far = small.solve_pairs(board, starts[0], goals * 70)
        assert far.tolist() == [maps[0].view(np.int32)[goal] for goal in goals] * 70


@pytest.mark.parametrize("yellow", [0.5, 0])
def test_the_blocks_held_follow_the_front_and_not_the_board(yellow):
    """With no yellow, one level covers everything."""
    watched = Watched(fastboard.kernels()[0])
    board = RandomBoard(6400, 1, yellow=yellow, seed=1)
    assert watched.solve(board) == (watched.solve(np.asarray(board)) if yellow else 0)
    assert watched.space.blocks_entered > 7500
    assert watched.space.most_blocks_held < (3000 if watched.space.has_tiles else 6000)


def test_a_window_holds_only_its_own_blocks_and_the_front(kernel):
    watched, board = Watched(kernel), RandomBoard(3200, seed=1)
    corner = watched.cost_map(board, window=(-3, -3, -1, -1))
    assert np.array_equal(corner, fastboard.cost_map(np.asarray(board))[-3:, -3:])
    assert watched.space.most_blocks_held < 500
