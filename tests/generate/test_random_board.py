"""The random board that is never stored."""

import copy
import pickle
import random

import numpy as np
import pytest
from support import reference_cost, replay

import fastboard
from fastboard import Board, BoardError, InputError, RandomBoard, random_board, solve

LONGEST = 2**31 - 1


def test_every_part_has_the_cells_of_the_stored_board():
    chance = random.Random(1)
    for seed in range(60):
        shape = chance.choice([1, 3, 64, 130, 257]), chance.choice([1, 2, 65, 192, 301, 9001])
        cells = [tuple(map(chance.randrange, shape)) for _ in range(chance.choice([1, 300]))]
        given = {"yellow": 0.3, "solvable": seed % 2 == 0, "coloured": cells, "seed": (seed, 1)}
        board, stored = RandomBoard(shape, 0.3, **given), random_board(shape, 0.3, **given)
        assert Board(board) == stored
        assert board.shape == shape
        for _ in range(8):
            part = tuple(slice(*sorted(chance.sample(range(-n - 2, n + 2), 2))) for n in shape)
            assert board[part].dtype == np.int8
            assert np.array_equal(board[part], stored[part])
        assert np.array_equal(board[-1], stored[-1])
        assert np.array_equal(board[:, 0], stored[:, 0])
        assert [board.colour_at(cell) for cell in cells] == [stored[cell] for cell in cells]


@pytest.mark.parametrize("shape", [(40, 50), (150, 171), (3, 6001), (6001, 5)])
def test_every_search_answers_as_on_the_stored_board(kernel, shape):
    board = RandomBoard(shape, 0.5, solvable=True, coloured=[(2, 2)], seed=3)
    stored, cells = Board(board), np.random.default_rng(0).integers(0, shape, (9, 2))
    assert solve(board, kernel=kernel) == reference_cost(stored)
    assert fastboard.solve_many([board, stored], kernel=kernel).tolist() == [solve(stored)] * 2
    for search, ends in [
        (fastboard.route, [(2, 2), cells]),
        (fastboard.routes, [(2, 2), cells]),
        (fastboard.cost_map, [cells]),
        (fastboard.nearest_start, [cells]),
        (fastboard.solve_pairs, [cells[:, None], cells]),
    ]:
        assert np.array_equal(search(board, *ends, kernel=kernel), search(stored, *ends))
    assert np.array_equal(fastboard.components(board), fastboard.components(stored))


@pytest.mark.parametrize("shape", [(LONGEST, LONGEST), (LONGEST - 1, 2**20), (70_000, 70_001)])
@pytest.mark.parametrize("where", [1, 0.5])
def test_questions_far_out_on_a_vast_board(kernel, shape, where):
    """No route within the limit leaves the part that the reference is given."""
    corner = [int(side * where) - 100 for side in shape]
    start, goal = np.add(corner, 70), np.add(corner, 85)
    board = RandomBoard(shape, 0.6, coloured=[start], seed=2)
    part = Board(board[corner[0] : corner[0] + 200, corner[1] : corner[1] + 200])
    right = reference_cost(part, (70, 70), (85, 85))
    assert 0 < right < 30
    assert solve(board, start, goal, kernel=kernel) == right
    assert (
        fastboard.solve_pairs(board, start, [goal] * 200, kernel=kernel).tolist() == [right] * 200
    )
    found = fastboard.route(board, start, goal, kernel=kernel)
    assert fastboard.routes(board, start, [goal], kernel=kernel)[0].cost == found.cost == right
    assert fastboard.Route.from_cells(board, found.cells) == found
    assert (
        replay(part, fastboard.Route.from_cells(part, found.cells - corner), (70, 70), (85, 85))
        == right
    )
    window = fastboard.cost_map(board, start, limit=right, window=[start, goal], kernel=kernel)
    assert window.dtype == np.int64
    assert np.array_equal(window, fastboard.cost_map(part, (70, 70), limit=right)[70:86, 70:86])
    costs = fastboard.solve_random(shape, 0.6, seeds=[2], start=start, goal=goal, kernel=kernel)
    assert costs.tolist() == [right]


def test_a_cell_far_out_follows_the_definition():
    """One seed gives one stream, laid out row by row, whatever the shape."""
    row = RandomBoard((1, 2**32), seed=5)[0, -200:]
    assert np.array_equal(RandomBoard((2**20, 2**16), seed=5)[2**16 - 1, -200:], row)
    first = RandomBoard((LONGEST, LONGEST - 1), seed=5)[2**30 - 1, :99]
    assert np.array_equal(RandomBoard((LONGEST, 2**30 - 1), seed=5)[LONGEST - 1, :99], first)


def test_a_window_of_a_vast_board_is_drawn():
    board, window = RandomBoard(10**9, coloured=[(500, 500)], seed=1), (490, 490, 520, 520)
    found = fastboard.route(board, (500, 500), (510, 510))
    picture = fastboard.draw(board, route=found, walk=found, window=window)
    assert picture == fastboard.draw(board[:600, :600], route=found, walk=found, window=window)
    asked = {"start": (500, 500), "window": window}
    part = fastboard.cost_map(board, **asked, limit=20)
    whole = fastboard.cost_map(board[:600, :600], (500, 500), limit=20)
    heat_map = fastboard.draw(board, costs=part, **asked)
    assert heat_map == fastboard.draw(board[:600, :600], costs=whole, **asked)
    with pytest.raises(InputError, match="another start"):
        fastboard.draw(board, costs=part, start=(520, 520), window=window)


@pytest.mark.parametrize(
    "seed", [None, 7, 2**70, (3, 4), np.array([3, 4]), np.random.SeedSequence(1)], ids=str
)
def test_it_is_a_value(seed):
    board = RandomBoard((LONGEST, 300), 0.4, yellow=0.2, coloured=[(5, 5), (1, 2)], seed=seed)
    for same in pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board)):
        assert (same, hash(same)) == (board, hash(board))
        assert np.array_equal(same[:9], board[:9])
    assert len(pickle.dumps(board)) < 500
    given = {
        "yellow": 0.2,
        "coloured": [(1, 2), (5, 5)],
        "seed": board.seed if seed is None else seed,
    }
    assert np.array_equal(board[:9], random_board((9, 300), 0.4, **given))
    assert board == RandomBoard(board.shape, 0.4, **given)
    for change in {"yellow": 0.3}, {"coloured": [(1, 2)]}, {"seed": 1}:
        assert board != RandomBoard(board.shape, 0.4, **given | change)


def test_a_generator_is_used_once():
    board = RandomBoard(9, seed=np.random.Generator(np.random.PCG64(1)))
    stored = random_board(9, seed=np.random.Generator(np.random.PCG64(1)))
    assert Board(board) == Board(board) == stored == random_board(9, seed=board.seed)
    assert RandomBoard(9) != RandomBoard(9)


@pytest.mark.parametrize(
    "call",
    [
        Board,
        np.asarray,
        fastboard.cost_map,
        fastboard.components,
        fastboard.draw,
        lambda board: fastboard.draw(board, reach=True, window=(0, 0, 9, 9)),
        fastboard.dumps,
        fastboard.SparseBoard.from_board,
        lambda board: board[:, :],
        lambda board: fastboard.nearest_start(board, (0, 0)),
    ],
)
def test_whatever_needs_every_cell_refuses_a_vast_board(call):
    with pytest.raises(BoardError, match=r"limit of 2\^32 cells"):
        call(RandomBoard(10**6, seed=1))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: RandomBoard(2**31), BoardError, r"2\^31 - 1 cells a side"),
        (lambda: RandomBoard((-3, -3)), BoardError, "empty"),
        (lambda: RandomBoard(2**26 + 1, solvable=True), InputError, r"2\^26 cells a side"),
        (lambda: RandomBoard(5, 2), InputError, "density"),
        (lambda: RandomBoard(5, seed=-1), InputError, "seed"),
        (lambda: RandomBoard(5)[5], IndexError, "off"),
        (lambda: RandomBoard(5)[::2], InputError, "step"),
        (lambda: RandomBoard(5)[[1, 2]], TypeError, "numbers and slices"),
        (lambda: RandomBoard(5)[0, 0, 0], IndexError, "two dimensions"),
        (lambda: RandomBoard(5).colour_at((0, 5)), IndexError, "off"),
        (lambda: fastboard.solve_many(RandomBoard(5)), TypeError, "several boards"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_progress_of_one_search_rises_to_the_end(monkeypatch):
    shares = []
    monkeypatch.setattr("tqdm.tqdm.update", lambda bar, more: shares.append(bar.n + more))
    board = RandomBoard(12_000, solvable=True, seed=1)
    assert solve(board, progress=True, threads=1) == solve(board)
    assert shares == sorted(shares)
    assert shares[0] < 0.3 and 0.7 < shares[-1] <= 1
