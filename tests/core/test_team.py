"""Several threads on one front, with blocks of one tile and a boundary wherever one fits."""

import _thread
import itertools
import random
import threading
import time

import numpy as np
import pytest
from support import assert_cheapest_and_shortest, reference_cost, small_blocks

import fastboard
from fastboard import BoardError, families
from fastboard._core.kernels import KERNELS

TILE_KERNELS = [name for name in KERNELS if name != "flat"]
pytestmark = pytest.mark.skipif(not TILE_KERNELS, reason="only a tile kernel's front is shared")
BOARD = fastboard.random_board((270, 60), 0.6, solvable=True, seed=1)


@pytest.fixture(params=TILE_KERNELS)
def kernel(request):
    return request.param


def winding(rows, columns, colours):
    """One trail that runs down and up the board, across every boundary."""
    grid = (np.indices((rows, columns)).sum(axis=0) // 5 % colours).astype(np.int8)
    for lane, left in enumerate(range(1, columns - 2, 3)):
        grid[slice(1, None) if lane % 2 else slice(-1), left : left + 2] = -1
    return fastboard.Board(grid)


def tall_boards(seed):
    """Each has 17 rows of tiles, so with 16 threads nearly every row lies on a boundary."""
    chance = random.Random(seed)
    for density, yellow in (0.33, 0.5), (0.5, 0.5), (1, 0.5), (0.8, 0.15):
        shape = 260 + chance.randrange(12), chance.choice([16, 23, 40])
        yield fastboard.random_board(shape, density, yellow=yellow, solvable=True, seed=seed)
    yield winding(260, 10, colours=2)


def some_coloured(board, count, seed):
    return np.random.default_rng(seed).choice(np.argwhere(board.grid >= 0), count, replace=False)


@pytest.mark.parametrize("threads", range(2, 17))
def test_every_search_against_the_reference(threads):
    kernel, largest = TILE_KERNELS[threads % len(TILE_KERNELS)], {}
    for board in tall_boards(threads):
        start, goal = (0, 0), (board.shape[0] - 1, board.shape[1] - 1)
        goals = np.unique(np.random.default_rng(threads).integers(0, board.shape, (4, 2)), axis=0)
        right = [reference_cost(board, start, each) for each in goals]
        small = small_blocks(kernel, threads, drop_after=64 * (threads % 2))

        def note(search, small=small):
            largest[search] = max(largest.get(search, 0), small.most_threads)

        costs = small.cost_map(board)
        note("map")
        assert costs[tuple(goals.T)].tolist() == right
        assert np.array_equal(costs, fastboard.cost_map(board, kernel="flat"))

        assert small.solve(board) == reference_cost(board)
        note("cost")
        assert small.solve(board, start, goals) == min({*right} - {-1}, default=-1)

        found = small.route(board)
        note("route")
        assert found == fastboard.route(board, kernel="flat")
        assert_cheapest_and_shortest(board, found, start, goal)

        walks = small.routes(board, start, goals)
        note("many goals")
        assert [walk.cost if walk else -1 for walk in walks] == right
        assert walks == fastboard.routes(board, start, goals, kernel="flat")
    assert largest["map"] == largest["many goals"] == threads
    assert min(largest["cost"], largest["route"]) >= max(2, threads // 2)


@pytest.mark.parametrize("block_shift", [4, 5])
@pytest.mark.parametrize("threads", [2, 3, 7])
def test_wide_fronts_in_every_direction(kernel, threads, block_shift):
    boards = [
        fastboard.random_board((230, 250), density, seed=threads) for density in (0.35, 0.6, 1)
    ]
    small = small_blocks(kernel, threads, block_shift)
    for board in *boards, families.blobs(240, seed=threads):
        start, *others = map(tuple, some_coloured(board, 5, threads).tolist())
        starts = np.array([start, *others[:2]])
        for limit in 10**9, 17:
            right = fastboard.cost_map(board, starts, limit=limit, kernel="flat")
            assert np.array_equal(small.cost_map(board, starts, limit=limit), right)
        for goal in others:
            alone = fastboard.route(board, start, goal, kernel="flat")
            assert small.route(board, start, goal) == alone
            assert small.solve(board, start, goal) == (alone.cost if alone else -1)


def test_one_level_that_winds_across_the_boundaries_for_longer_than_an_epoch(kernel):
    grid = np.array(winding(64, 1500, colours=1))
    grid[0, 0] = 1  # level 0 is never shared
    small = small_blocks(kernel, threads=4, drop_after=10**6)
    assert np.array_equal(small.cost_map(grid), fastboard.cost_map(grid, kernel="flat"))
    assert small.space.sharing[0]["barriers"] > 1000


def assert_right(small):
    assert np.array_equal(small.cost_map(BOARD), fastboard.cost_map(BOARD, kernel="flat"))
    return small.most_threads


@pytest.mark.parametrize("refusal", [None, RuntimeError, MemoryError])
@pytest.mark.parametrize("starters", [0, 2])
def test_threads_that_never_start(monkeypatch, starters, refusal):
    start, count = _thread.start_new_thread, itertools.count()

    def start_a_few(*given):
        if next(count) < starters:
            start(*given)
        elif refusal:
            raise refusal

    monkeypatch.setattr(_thread, "start_new_thread", start_a_few)
    small = small_blocks(TILE_KERNELS[0], threads=6)
    assert assert_right(small) == 1 + starters
    assert small.solve(BOARD) == reference_cost(BOARD)


def test_threads_that_start_late(monkeypatch):
    """Blocks are dropped after each level, so each is an epoch that a thread may join."""
    start, may_start, partitions = _thread.start_new_thread, threading.Event(), []

    def start_late(function, given):
        start(lambda: may_start.wait() and function(*given), ())

    def on_round(partition):
        partitions.append(partition)
        if len(partitions) == 20:
            may_start.set()

    monkeypatch.setattr(_thread, "start_new_thread", start_late)
    assert_right(small_blocks(TILE_KERNELS[0], threads=4, drop_after=10**6, on_round=on_round))
    assert set(partitions[:20]) == {0}
    assert set(partitions) == {0, 1, 2, 3}


@pytest.mark.parametrize("threads", [2, 5, 16])
def test_threads_that_stall(threads):
    chance, stalled = random.Random(threads), set()

    def on_round(partition):
        if chance.random() < 0.1 / threads:
            stalled.add(partition)
            time.sleep(0.003)

    small = small_blocks(TILE_KERNELS[0], threads, on_round=on_round)
    assert assert_right(small) == threads
    assert small.solve(BOARD) == reference_cost(BOARD)
    assert len(stalled) > 1


@pytest.mark.parametrize("failure", [MemoryError, KeyboardInterrupt])
@pytest.mark.parametrize(("threads", "failing"), [(2, 0), (2, 1), (6, 2), (16, 5)])
@pytest.mark.parametrize("search", ["cost_map", "solve"])
def test_a_thread_that_fails_ends_the_search_with_its_own_error(search, threads, failing, failure):
    rounds = itertools.count()

    def on_round(partition):
        if partition == failing and next(rounds) == 9:
            raise failure("this one")

    size = threads if search == "cost_map" else 2 * threads
    with pytest.raises(failure, match="this one"):
        getattr(small_blocks(TILE_KERNELS[0], size, on_round=on_round), search)(BOARD)


@pytest.mark.parametrize("row", [60, 150, 269])
def test_a_bad_cell_in_any_partition(kernel, row):
    grid = np.array(BOARD)
    grid[row, 30] = 2
    with pytest.raises(BoardError, match=rf"\({row}, 30\)"):
        small_blocks(kernel, threads=8).cost_map(grid, check_all=False)


def test_fronts_that_come_together_at_a_boundary(kernel):
    """A front must stop at the other's block as soon across a boundary as within a partition."""
    for seed in range(40):
        board = fastboard.random_board((200, 6), 0.55, solvable=True, seed=seed)
        assert small_blocks(kernel, threads=12).solve(board) == fastboard.solve(
            board, kernel="flat"
        )


def test_a_front_that_is_stopped_inside_a_level_goes_on_rightly():
    """It is stopped each time that its reach is to be checked."""
    for seed in range(4):
        board = fastboard.random_board(130, 0.36, solvable=True, seed=seed)
        costs = fastboard.cost_map(board, kernel="flat")
        goals = np.argwhere(costs >= np.quantile(costs[costs >= 0], 0.3))[::450]
        for goal in goals:
            both_colours = np.array([goal, *(np.argwhere(board.grid == c)[-1] for c in (0, 1))])
            right = costs.view(np.uint32)[tuple(both_colours.T)].min()
            assert small_blocks(TILE_KERNELS[0], 2).solve(board, goal=both_colours) == right
