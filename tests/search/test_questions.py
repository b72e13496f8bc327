"""Limits, windows, nearest starts and unchecked arrays, against the reference."""

import random

import numpy as np
import pytest
from support import (
    Watched,
    fewest_steps,
    random_questions,
    reference_cost,
    reference_map,
    replay,
    small_blocks,
)

import fastboard
from fastboard import (
    BoardError,
    InputError,
    SparseBoard,
    cost_map,
    nearest_start,
    route,
    routes,
    solve,
    solve_pairs,
)
from fastboard._core.kernels import KERNELS
from fastboard.board.window import Window


def ways(board):
    """Every kernel, the jump kernel too. Its board is so wide that it is never filled in."""
    yield SparseBoard(10**6, SparseBoard.from_board(board).cells), None
    yield from ((board, name) for name in KERNELS)


def within(costs, limit):
    return np.where(np.greater(costs, limit), -1, costs)


def some_cells(board, count, chance):
    return [tuple(map(chance.randrange, board.shape)) for _ in range(count)]


def maps_from(board, starts):
    """A start's costs to every cell. As unsigned, UNREACHABLE is the highest."""
    return np.array([reference_map(board, start) for start in starts]).astype(np.uint32)


def test_a_limit_on_every_search():
    chance = random.Random(1)
    for board, start, goal in random_questions(60, (2, 9, 17, 33), seed=1):
        goals = [goal, *some_cells(board, 6, chance)]
        costs = [reference_cost(board, start, each) for each in goals]
        backwards = [reference_cost(board, each, goal) for each in goals]
        for limit in {0, 1, *(max(0, costs[0] + more) for more in (-2, -1, 0, 1))}:
            right = within(costs, limit).tolist()
            for form, kernel in ways(board):
                way = {"limit": limit, "kernel": kernel}
                assert solve(form, start, goal, **way) == right[0]
                assert route(form, start, goal, **way) == (
                    route(board, start, goal) if right[0] >= 0 else None
                )
                found = routes(form, start, goals, **way)
                assert [each.cost if each else -1 for each in found] == right
                assert solve_pairs(form, start, goals[:2], **way).tolist() == right[:2]
                assert solve_pairs(form, start, goals, **way).tolist() == right
                assert solve_pairs(form, [start] * 7, goals, **way).tolist() == right
                assert np.array_equal(
                    solve_pairs(form, goals, goal, **way), within(backwards, limit)
                )


@pytest.mark.parametrize("threads", [1, 4])
def test_a_limit_as_the_fronts_come_together(kernel, threads):
    for seed in range(12):
        board = fastboard.random_board((150, 20), 0.5, solvable=True, seed=seed)
        cost, small = reference_cost(board), small_blocks(kernel, threads)
        for limit in cost // 3, cost - 2, cost - 1, cost, cost + 1:
            assert small.solve(board, limit=limit) == within(cost, limit)
            walk = small.route(board, limit=limit)
            assert (walk.cost if walk else -1) == within(cost, limit)


def test_many_pairs_under_a_limit():
    board = fastboard.random_board(300, 0.6, seed=1)
    starts, goals = np.random.default_rng(1).integers(0, 300, (2, 1500, 2))
    for ends in (
        (starts, goals),
        (starts[:40, None], starts[:40]),
        (starts[:9].repeat(100, 0), goals[:900]),
    ):
        assert np.array_equal(
            solve_pairs(board, *ends, limit=90), within(solve_pairs(board, *ends), 90)
        )


def searched(kernel, grid, start, goals, **options):
    watched = Watched(kernel)
    return watched.solve(grid, start, goals, **options), watched.space.blocks_entered


def test_a_limit_bounds_the_search(kernel):
    grid = fastboard.families.checkerboard(2000).grid
    cost, blocks = searched(kernel, grid, (900, 900), (1999, 1999), limit=60)
    assert cost == -1
    assert blocks <= 12


@pytest.mark.parametrize("ground", ["one-colour", "checkerboard"])
@pytest.mark.parametrize("start", [(0, 0), (980, 1000), (880, 1000)])
@pytest.mark.parametrize("goals", [(1003, 1003), (1003, 1004), [(1003, 1002), (1003, 1004)]])
def test_a_walled_in_goal_costs_only_its_region(kernel, ground, start, goals):
    grid = np.array(fastboard.families.FAMILIES[ground](2000, seed=0))
    grid[998:1050, 998:1050] = -1
    grid[1000:1048, 1000:1048] = 0
    grid[1003, 1003:1005] = -1, 1  # a blank with both colours beside it
    goals = np.array(goals, np.int64).reshape(-1, 2)
    cost, blocks = searched(kernel, grid, start, goals)
    assert cost == -1
    assert blocks < 60
    watched = Watched(kernel)
    assert watched.route(grid, start, goals) is None
    assert watched.space.blocks_entered < 60


def test_a_goal_at_the_end_of_a_passage_is_not_taken_for_walled_in():
    for seed in range(30):
        grid = np.array(fastboard.random_board((130, 130), 0.34, seed=seed))
        grid[:, :40] = seed % 2
        goals = np.random.default_rng(seed).integers(40, 130, (1 + seed % 2, 2))
        right = {reference_cost(grid, (0, 0), goal) for goal in goals} - {-1}
        for kernel in KERNELS:
            assert small_blocks(kernel).solve(grid, (0, 0), goals) == min(right, default=-1)


def test_a_window_is_that_part_of_the_whole_map():
    chance = random.Random(2)
    for board, start, other in random_questions(25, (1, 5, 17), seed=2):
        whole = maps_from(board, [start, other]).min(axis=0).astype(np.int32)
        for limit in None, chance.randrange(8):
            corners = some_cells(board, 2, chance)
            right = Window.checked(board.shape, corners).crop(whole)
            right = right if limit is None else within(right, limit)
            for form, kernel in ways(board):
                found = cost_map(form, [start, other], limit=limit, window=corners, kernel=kernel)
                assert np.array_equal(found, right)


@pytest.mark.parametrize("threads", [1, 5])
def test_windows_across_tiles_blocks_and_pages(kernel, threads):
    chance = random.Random(3)
    board = fastboard.families.maze(150, seed=3)
    starts = np.array([(0, 0), (149, 149), (75, 75)])
    whole = cost_map(board, starts, kernel="flat")
    small = small_blocks(kernel, threads, block_shift=5, drop_after=1)
    for limit in [400, 10**9] * (8 // threads):
        corners = some_cells(board, 2, chance)
        found = small.cost_map(board, starts, limit=limit, window=corners)
        assert np.array_equal(
            found, within(Window.checked(board.shape, corners).crop(whole), limit)
        )


def test_a_window_of_a_vast_sparse_board():
    board = SparseBoard(2**31 - 1, [(-1, -1, 0), (-1, -3, 1)])
    assert cost_map(board, (-1, -1), window=(-2, -4, -1, -1)).tolist() == [
        [-1, 5, -1, 2],
        [5, 3, 2, 0],
    ]
    out = np.empty((1, 1), np.int32)
    assert cost_map(board, (-1, -1), window=(-1, -3, -1, -3), out=out).tolist() == [[3]]
    with pytest.raises(InputError, match="window is past the limit"):
        cost_map(board, window=(0, 0, -1, -1))
    with pytest.raises(BoardError, match="with window="):
        cost_map(board, limit=3)


@pytest.mark.parametrize(
    "make",
    [
        lambda shape: np.full(shape, 7, np.int32),
        lambda shape: np.full(shape, 7, np.int64),
        lambda shape: np.full(shape, 7, ">i4"),
        lambda shape: np.full(shape, 7, np.int32, order="F"),
        lambda shape: np.full((shape[0], 2 * shape[1]), 7, np.int64)[:, ::-2],
    ],
)
@pytest.mark.parametrize("window", [None, (3, 70, 90, 5)])
def test_out_is_filled_and_returned(kernel, make, window):
    board, starts = fastboard.random_board((100, 200), 0.4, seed=4), [(0, 0), (50, 50), (9, 9)]
    right = cost_map(board, starts, limit=60, window=window, kernel="flat")
    out = make(right.shape)
    assert cost_map(board, starts, limit=60, window=window, out=out, kernel=kernel) is out
    assert np.array_equal(out, right)


def test_a_bad_out_is_refused_before_anything_is_written():
    memory = np.zeros((4, 6), np.int32)
    grid, spoilt = np.zeros((4, 6), np.int8), np.zeros((300, 300), np.int8)
    spoilt[-1, -1] = 5
    vast = np.zeros((33_000, 33_000), np.int8)  # its pages are never touched
    window = {"window": (0, 0, 3, 5)}
    for board, out, options, error, words in [
        (grid, memory.tolist(), {}, TypeError, "NumPy array"),
        (grid, memory.astype(np.int16), {}, TypeError, "int32 or int64"),
        (grid, memory.astype(np.uint32), {}, TypeError, "int32 or int64"),
        (grid, memory.astype(float), {}, TypeError, "int32 or int64"),
        (grid, memory[:3], {}, InputError, r"\(3, 6\).*\(4, 6\)"),
        (grid, np.broadcast_to(memory, (4, 6)), {}, InputError, "read-only"),
        (memory, memory, {}, InputError, "shares memory"),
        (list(memory), memory, {}, InputError, "shares memory"),
        (memory.view(np.int8), memory, window, InputError, "shares memory"),
        (vast, memory, window, InputError, "must be int64"),
        (spoilt, memory, window, BoardError, r"cell \(299, 299\)"),
    ]:
        with pytest.raises(error, match=words):
            cost_map(board, (0, 0), out=out, **options)
    memory += 7
    with pytest.raises(BoardError):
        cost_map(spoilt, out=memory, **window)
    assert (memory == 7).all()


UNCHECKED = [
    lambda grid, **way: solve(grid, (5, 5), (9, 9), **way),
    lambda grid, **way: route(grid, (5, 5), (9, 9), **way).cost,
    lambda grid, **way: routes(grid, (5, 5), [(9, 9)], **way)[0].cost,
    lambda grid, **way: solve_pairs(grid, (5, 5), [(9, 9)] * 9, **way)[0],
    lambda grid, **way: cost_map(grid, (5, 5), limit=9, window=(9, 9, 9, 9), **way)[0, 0],
]


@pytest.mark.parametrize("ask", UNCHECKED)
def test_without_check_all_only_the_cells_that_are_read_are_checked(kernel, ask):
    grid = np.array(fastboard.families.checkerboard(1000))
    grid[0, 900] = grid[-1, -1] = 3
    assert ask(grid, check_all=False, kernel=kernel) == 8
    with pytest.raises(BoardError, match=r"cell \(0, 900\) is 3"):
        ask(grid, kernel=kernel)
    for row, column, value in (5, 5, -7), (5, 5, 2), (9, 9, -2), (7, 6, 4):
        spoilt = grid.copy()
        spoilt[row, column] = value
        with pytest.raises(BoardError, match=rf"cell \({row}, {column}\) is {value}"):
            ask(spoilt, check_all=False, kernel=kernel)


def test_an_edit_between_unchecked_questions_is_seen(kernel):
    grid = np.full((300, 300), -1, np.int8)
    grid[0, :3] = 0
    for value, cost in (0, 0), (1, 2), (-1, 2):
        grid[0, 1] = value
        assert solve(grid, goal=(0, 2), check_all=False, kernel=kernel) == cost


def test_nearest_start():
    chance, ties = random.Random(5), 0
    for board, _, _ in random_questions(40, (1, 4, 9, 13), seed=5):
        starts = some_cells(board, chance.choice([1, 2, 5]), chance)
        starts += starts[:1]
        maps = maps_from(board, starts)
        least = maps.min(axis=0).astype(np.int32)
        ties += ((maps[:-1] == least).sum(axis=0) > 1).sum()
        for limit in 10**30, chance.randrange(6):
            right = np.where(within(least, min(limit, 999)) >= 0, maps.argmin(axis=0), -1)
            for form, kernel in (SparseBoard.from_board(board), None), *list(ways(board))[1:]:
                found = nearest_start(form, starts, limit=limit, kernel=kernel)
                assert found.dtype == np.int32
                assert np.array_equal(found, right)
    assert ties > 100


@pytest.mark.parametrize("density", [0.32, 0.5, 1])
def test_nearest_start_against_a_map_for_each(density):
    board = fastboard.random_board((210, 190), density, seed=6)
    starts = some_cells(board, 40, random.Random(6))
    maps = np.array([cost_map(board, start) for start in starts]).astype(np.uint32)
    right = np.where(cost_map(board, starts) >= 0, maps.argmin(axis=0), -1)
    assert np.array_equal(nearest_start(board, starts), right)


def test_a_tie_across_a_blank_that_another_start_reaches_sooner(kernel):
    """Both starts reach the bottom cell at 3, the first by crossing the centre at 3, not at 2."""
    board = fastboard.Board.from_rows(["YR.", "..Y", ".R."])
    assert nearest_start(board, [(0, 0), (1, 2)], kernel=kernel)[2, 1] == 0


def test_nearest_start_on_a_board_whose_map_is_int64(monkeypatch):
    board, starts = fastboard.random_board(40, 0.35, seed=1), [(0, 0), (20, 20), (30, 9)]
    right = nearest_start(board, starts)
    monkeypatch.setattr(fastboard.search.maps, "MOST_CELLS_FOR_INT32", 0)
    assert cost_map(board).dtype == np.int64
    assert np.array_equal(nearest_start(board, starts), right)


def test_routes_from_a_list_of_starts():
    chance = random.Random(7)
    for board, _, _ in random_questions(40, (3, 9, 20), seed=7):
        starts, goals = some_cells(board, 4, chance), some_cells(board, 5, chance)
        found = routes(board, starts, goals)
        for form, kernel in ways(board):
            assert routes(form, starts, goals, kernel=kernel) == found
        for each, goal in zip(found, goals, strict=True):
            costs = {start: reference_cost(board, start, goal) for start in starts}
            best = min(
                (
                    (cost, fewest_steps(board, start, goal))
                    for start, cost in costs.items()
                    if cost >= 0
                ),
                default=None,
            )
            assert (each and (each.cost, len(each.step_costs))) == best
            if each:
                assert (
                    replay(board, each, tuple(each.cells[0]), goal) == costs[tuple(each.cells[0])]
                )


@pytest.mark.parametrize("search", [solve, route, routes, solve_pairs])
@pytest.mark.parametrize(
    ("limit", "error"), [(-1, InputError), (1.5, TypeError), (True, TypeError)]
)
def test_a_bad_limit_is_named(search, limit, error):
    with pytest.raises(error, match="limit"):
        search([[0]], (0, 0), (0, 0), limit=limit)
