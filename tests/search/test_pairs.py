"""solve_pairs, with each of its plans forced on small boards."""

import functools
import random

import numpy as np
import pytest
from support import peak_memory, random_questions, reference_cost

import fastboard
from fastboard import BoardError, SparseBoard, solve, solve_pairs
from fastboard._core.kernels import KERNELS
from fastboard._core.searches.pair_jobs import MOST_LANDMARKS
from fastboard.board.arrays import NO_LIMIT
from fastboard.search.pairs import hubs, landmarks, matrix
from fastboard.search.pairs.pair_table import PairTable
from fastboard.search.prepared import Prepared

TILE_KERNELS = [name for name in KERNELS if name != "flat"]


def random_cells(board, count, seed):
    return np.random.default_rng(seed).integers(0, board.shape, (count, 2))


def table_of(board, starts, goals, kernel=None):
    table = PairTable(Prepared(board, kernel, 2), starts, goals, NO_LIMIT)
    table.costs[table.colours[table.ends[:, 0]] < 0] = -1
    return table


def small_cases(count, sides, seed):
    """Few distinct cells, so that ends repeat; blank ones and both colours are among them."""
    for number, (board, _, _) in enumerate(random_questions(count, sides, seed)):
        cells, chance = random_cells(board, 7, number), np.random.default_rng(number)
        starts, goals = chance.choice(cells, 12), chance.choice(cells, 12)
        expected = [reference_cost(board, *pair) for pair in zip(starts, goals, strict=True)]
        yield board, starts, goals, expected


def plainly(table):
    table.search(table.waiting())


def by_hubs(table):
    hubs.search_from_hubs(table, fewest_partners=1)


def by_landmarks(table, count=4):
    while len(waiting := table.waiting()):
        inside = landmarks._within_component(table, waiting, table.ends[waiting[0], 0])
        if len(inside):
            ends = np.unique(table.ends[inside])
            table.search(inside, landmarks._measure_landmarks(table, ends, count))


def test_every_plan_against_the_reference():
    for board, starts, goals, expected in small_cases(60, (1, 3, 16, 17, 40), seed=3):
        sparse = SparseBoard.from_board(board)
        for form, kernel in (sparse, None), *((board, name) for name in KERNELS):
            assert solve_pairs(form, starts, goals, kernel=kernel).tolist() == expected
            for method in plainly, by_hubs, *[by_landmarks] * (kernel in TILE_KERNELS):
                table = table_of(form, starts, goals, kernel)
                method(table)
                assert table.costs.tolist() == expected, (kernel, method)


@pytest.mark.parametrize("kernel", TILE_KERNELS)
@pytest.mark.parametrize("density", [0.3, 0.35, 0.5, 1, "maze"])
def test_landmarks_skip_tiles_and_stay_exact(kernel, density):
    if density == "maze":
        board = fastboard.families.maze(260, seed=1)
    else:
        board = fastboard.random_board((230, 300), density, seed=5)
    starts, goals = random_cells(board, 400, 1), random_cells(board, 400, 2)
    expected = [solve(board, *pair, kernel="flat") for pair in zip(starts, goals, strict=True)]
    for count in 2, MOST_LANDMARKS:
        table = table_of(board, starts, goals, kernel)
        by_landmarks(table, count)
        assert table.costs.tolist() == expected


@pytest.mark.parametrize("kernel", TILE_KERNELS)
def test_a_guess_that_is_too_low_is_tried_again(kernel):
    """With no landmarks the first guess is 5, and this cost is 198."""
    ends = np.array([(0, 0)]), np.array([(99, 99)])
    table = table_of(fastboard.families.checkerboard(100), *ends, kernel)
    no_spans = np.zeros((7 * 7, 2, MOST_LANDMARKS), np.int32)
    table.search(table.waiting(), (no_spans, np.zeros((2, MOST_LANDMARKS), np.int32)))
    assert table.costs.tolist() == [198]


@pytest.fixture
def plans_used(monkeypatch):
    used = set()

    def spy(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: used.add(name) or real(*given))

    spy(hubs, "costs_from_hub")
    spy(landmarks, "_measure_landmarks")
    return used


@pytest.mark.skipif(not TILE_KERNELS, reason="only a tile kernel takes landmarks")
@pytest.mark.parametrize(
    ("starts", "goals", "plans"),
    [(12, 12, set()), (1, 200, {"costs_from_hub"}), (200, 1, {"costs_from_hub"}),
     (1500, 1500, {"_measure_landmarks"})],
)  # fmt: skip
@pytest.mark.parametrize("threads", [1, 3])
def test_the_plan_follows_the_pairs(plans_used, starts, goals, plans, threads):
    board = fastboard.random_board(512, 0.7, seed=1)
    coloured = np.argwhere(board.grid >= 0)
    starts = np.random.default_rng(1).choice(coloured, starts)
    goals = random_cells(board, goals, 2)
    costs = solve_pairs(board, *np.broadcast_arrays(starts, goals), threads=threads)
    assert plans_used == plans
    pairs = zip(*np.broadcast_arrays(starts, goals), strict=True)
    assert costs.tolist() == [solve(board, *pair) for pair in pairs]


def test_two_large_components_and_many_small_ones():
    grid = np.array(fastboard.random_board((300, 420), 0.36, seed=2))
    grid[:, 200:202] = -1
    starts, goals = random_cells(grid, 6000, 1), random_cells(grid, 6000, 2)
    board = fastboard.Board(grid)
    expected = [solve(board, *pair) for pair in zip(starts, goals, strict=True)]
    assert solve_pairs(grid, starts, goals).tolist() == expected


def test_a_few_near_pairs_get_no_plan(monkeypatch):
    monkeypatch.delattr(fastboard.search.pairs, "_solve_together")
    board, starts = fastboard.families.checkerboard(2000), np.arange(10).reshape(5, 2) * 200
    assert solve_pairs(board, starts, starts + 3).tolist() == [6] * 5


def test_axes_are_broadcast(kernel):
    board = fastboard.random_board((90, 200), 0.5, seed=3)
    cells = random_cells(board, 30, 1)
    matrix = solve_pairs(board, cells[:, None], cells[None], kernel=kernel)
    assert matrix.dtype == np.int64
    assert matrix.tolist() == [fastboard.cost_map(board, c)[tuple(cells.T)].tolist() for c in cells]
    assert solve_pairs(board, cells[0], cells[1]).shape == ()
    assert solve_pairs(board, cells[:2, None], cells[None, :2]).tolist() == matrix[:2, :2].tolist()
    assert solve_pairs(board, cells - board.shape, cells[3]).tolist() == matrix[:, 3].tolist()


@pytest.mark.parametrize("cells_a_partner", [0, 10**9], ids=["searches", "maps"])
def test_every_way_to_fill_a_matrix(monkeypatch, cells_a_partner):
    monkeypatch.setattr(matrix, "_CELLS_A_PARTNER_FOR_A_MAP", cells_a_partner)
    monkeypatch.setattr(fastboard.search.pairs, "_MOST_PAIRS_OF_ONE_JOB", 0)
    for number, (board, _, _) in enumerate(random_questions(12, (3, 17, 24), seed=5)):
        cells = random_cells(board, 7, number)[[0, 1, 2, 3, 4, 5, 6, 2]]
        right = np.array([[reference_cost(board, a, b) for b in cells] for a in cells])
        wide = SparseBoard(10**6, SparseBoard.from_board(board).cells)
        for form, kernel in (wide, None), *((board, name) for name in KERNELS):
            ask = functools.partial(solve_pairs, form, kernel=kernel)
            assert np.array_equal(ask(cells[:, None], cells), right)
            assert np.array_equal(ask(cells[:3, None], cells), right[:3])
            assert np.array_equal(ask(cells, cells[:3, None]), right[:, :3].T)
            assert np.array_equal(
                ask(cells.reshape(2, 4, 1, 2), cells[:2]).reshape(8, 2), right[:, :2]
            )
    interleaved = solve_pairs(board, cells[:4].reshape(2, 1, 2, 2), cells[:3, None])
    assert np.array_equal(interleaved.transpose(0, 2, 1).reshape(4, 3), right[:4, :3])


@pytest.mark.parametrize(("side", "spread", "count"), [(128, 128, 700), (4000, 30, 400)])
def test_a_matrix_takes_at_most_twice_its_result(side, spread, count):
    board = fastboard.random_board(side, 0.8, seed=1)
    cells = np.random.default_rng(1).integers(0, spread, (count, 2))
    with peak_memory() as of_a_search:
        solve_pairs(board, cells[:5], cells[5:10], threads=1)
    with peak_memory() as peak:
        costs = solve_pairs(board, cells[:, None], cells[None], threads=1)
    assert peak() <= 2 * costs.nbytes + of_a_search()
    assert np.array_equal(costs[77], fastboard.cost_map(board, cells[77])[tuple(cells.T)])


@pytest.mark.parametrize("form", [SparseBoard.from_board, fastboard.Board])
@pytest.mark.parametrize("side", [120, 500])
def test_starts_that_are_walled_in_get_no_search_from_their_goals(plans_used, form, side):
    grid = np.zeros((side, side), np.int8)
    grid[:50] = -1
    grid[:45:3, ::3] = 0
    starts = np.argwhere(grid[:50] == 0)[:600]
    goals = np.argwhere(grid == 0)[-200:].repeat(3, axis=0)
    assert set(solve_pairs(form(grid), starts, goals)) == {-1}
    assert not plans_used


def test_no_pairs():
    assert solve_pairs([[0]], [], []).shape == (0,)
    assert solve_pairs([[0]], (0, 0), np.empty((3, 0, 2), int)).shape == (3, 0)


def test_bad_input_is_named():
    with pytest.raises(IndexError, match=r"goals\[1\] \(0, 2\) is off"):
        solve_pairs([[0, 0]], (0, 0), [(0, 0), (0, 2)])
    with pytest.raises(TypeError, match=r"starts\[0\]"):
        solve_pairs([[0, 0]], [(0.5, 0)], (0, 0))
    with pytest.raises(ValueError, match=r"\(2, 2\).*\(3, 2\) do not broadcast"):
        solve_pairs([[0, 0]], [(0, 0)] * 2, [(0, 0)] * 3)


@pytest.mark.parametrize("count", [0, 1, 3000])
def test_a_bad_cell_is_named(count):
    chance = random.Random(count)
    grid = np.array(fastboard.random_board(300, 0.7, seed=1))
    row, column = chance.randrange(300), chance.randrange(300)
    grid[row, column] = 7
    with pytest.raises(BoardError, match=rf"cell \({row}, {column}\) is 7"):
        solve_pairs(grid, random_cells(grid, count, 1), random_cells(grid, count, 2))
