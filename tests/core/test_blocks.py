"""The searches with blocks of one tile, so that small boards take the paths of large ones."""

import contextlib
import itertools
import random

import numpy as np
import pytest
from support import Watched, random_questions, reference_cost, small_blocks

import fastboard
from fastboard import BoardError
from fastboard._core.boards.sources import ArraySource
from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.team import Cancelled, Team
from fastboard._core.searches.query import Query
from fastboard._core.searches.search import least_cost


def long_questions(count, seed):
    chance = random.Random(seed)
    for number in range(count):
        shape = chance.choice([(1, 400), (3, 300), (300, 7), (20, 160), (150, 18), (70, 70)])
        density, yellow = chance.choice([0.3, 0.4, 0.7, 1]), chance.choice([0, 0.1, 0.5])
        board = fastboard.random_board(
            shape, density, yellow=yellow, solvable=number % 4 > 0, seed=number
        )
        ends = [(0, 0), (shape[0] - 1, shape[1] - 1)]
        chance.shuffle(ends)
        yield board, *ends


def test_costs_routes_and_maps():
    for board, start, goal in *long_questions(120, 1), *random_questions(150, (16, 33, 50), 2):
        cost = reference_cost(board, start, goal)
        whole = fastboard.route(board, start, goal, kernel="flat")
        costs = fastboard.cost_map(board, start, kernel="flat")
        for name, threads in itertools.product(KERNELS, (1, 2)):
            small = small_blocks(name, threads)
            assert np.array_equal(small.cost_map(board, start), costs)
            assert small.solve(board, start, goal) == cost
            assert small.route(board, start, goal) == whole


def test_one_workspace_serves_board_after_board(kernel):
    space = KERNELS[kernel](Team(1), 1)
    for board, start, goal in long_questions(60, 3):
        source = ArraySource(board.grid, block_shift=4)
        assert least_cost(space, source, Query(start, goal)) == reference_cost(board, start, goal)


def test_two_threads_in_every_direction(kernel):
    chance = random.Random(4)
    for density, yellow in (0.32, 0.5), (0.5, 0.5), (1, 0.5), (1, 0.3), (0.9, 0):
        board = fastboard.random_board((300, 340), density, yellow=yellow, seed=4)
        coloured = np.argwhere(board.grid >= 0).tolist()
        for start in map(tuple, chance.sample(coloured, 4)):
            costs = fastboard.cost_map(board, start)
            for _ in range(25):
                goal = tuple(map(chance.randrange, board.shape))
                assert small_blocks(kernel, threads=2).solve(board, start, goal) == costs[goal]


def test_a_search_never_enters_a_block_with_a_bad_cell(kernel):
    chance = random.Random(5)
    for _ in range(100):
        grid = np.zeros((40, 50), np.int8)
        grid[chance.randrange(40), chance.randrange(50)] = chance.choice([2, 3, -2, 127, -128])
        with pytest.raises(BoardError):
            small_blocks(kernel).cost_map(grid, check_all=False)


@pytest.mark.parametrize("threads", [1, 3])
def test_cells_that_no_front_comes_to_are_checked(kernel, threads):
    chance = random.Random(6)
    grid = np.zeros((150, 1300), np.int8)
    grid[:, 200:202] = -1
    for column in [*range(600, 1300, 17), 1023, 1024, 1299, None]:
        spoilt = grid.copy()
        if column:
            spoilt[chance.randrange(150), column] = 2
        small = small_blocks(kernel, threads)
        assert small.solve(spoilt, (0, 0), (149, 199), check_all=False) == 0
        with pytest.raises(BoardError) if column else contextlib.nullcontext():
            small.solve(spoilt, (0, 0), (149, 199))


@pytest.mark.parametrize("search", [fastboard.solve, fastboard.route, fastboard.cost_map])
@pytest.mark.parametrize("cell", [(0, 0), (0, 1), (1, 699), (350, 350), (699, 0), (699, 699)])
@pytest.mark.parametrize("ground", [0, -1])
def test_a_bad_cell_is_named_wherever_it_lies(search, cell, ground, kernel):
    grid = np.full((700, 700), ground, np.int8)
    grid[0, 0] = 0
    grid[cell] = 2
    for threads in 1, 2:
        with pytest.raises(BoardError, match=rf"cell \({cell[0]}, {cell[1]}\) is 2"):
            search(grid, kernel=kernel, threads=threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_cancelled_search_gives_no_answer(kernel, threads):
    source = ArraySource(fastboard.families.checkerboard(300).grid)
    with pytest.raises(Cancelled), Team(threads, eager=True) as team:
        team.cancel()
        least_cost(KERNELS[kernel](team), source, Query((0, 0), (299, 299)))


def blocks_entered(kernel, grid, start, goal, cost):
    watched = Watched(kernel)
    assert watched.solve(grid, start, goal) == cost
    return watched.space.blocks_entered


def test_a_short_question_enters_only_what_is_near(kernel):
    grid = fastboard.families.checkerboard(2000).grid
    assert blocks_entered(kernel, grid, (900, 900), (910, 910), 20) <= 8


@pytest.mark.parametrize(("pocket", "outside"), [(200, (1999, 1999)), (10, (40, 40))])
def test_a_walled_in_start_costs_only_its_region(kernel, pocket, outside):
    grid = np.zeros((2000, 2000), np.int8)
    grid[:pocket, :pocket] = np.indices((pocket, pocket)).sum(axis=0) % 2
    grid[pocket : pocket + 3, : pocket + 3] = grid[: pocket + 3, pocket : pocket + 3] = -1
    assert blocks_entered(kernel, grid, (0, 0), outside, -1) < 50


def test_a_map_stops_at_its_limit(kernel):
    small = small_blocks(kernel)
    small.cost_map(fastboard.families.checkerboard(300), limit=5)
    assert small.space.blocks_entered == 1
