import hashlib
import itertools

import numpy as np
import pytest

from fastboard import BoardError, random_board, reference, route, solve
from fastboard.families import FAMILIES
from fastboard.generate.boards import counted_board


def digest(*arrays):
    return hashlib.sha256(b"".join(np.asarray(a, "<i8").tobytes() for a in arrays)).hexdigest()[:12]


PINNED = {
    "plain": lambda: digest(random_board((37, 41), seed=0)),
    "solvable": lambda: digest(random_board(1100, 0.3, yellow=0.2, solvable=True, seed=2**70)),
    "counted": lambda: digest(*counted_board(100, 1000, solvable=True, seed=7)),
    **{name: lambda make=make: digest(make(100, seed=3)) for name, make in FAMILIES.items()},
}


def test_a_seeds_board_never_changes():
    assert {name: make() for name, make in PINNED.items()} == {
        "plain": "61138f87c445",
        "solvable": "f657cc0b065f",
        "counted": "8fda47e84480",
        "one-colour": "f8c784aa6b57",
        "checkerboard": "2b330528916c",
        "snake": "a0c29bb833d9",
        "maze": "5522950f1dd6",
        "stepping-stones": "c7e25eba3c6c",
        "blobs": "2cc058df9870",
    }


@pytest.mark.parametrize(
    ("density", "yellow"), [(0.01, 0.5), (0.35, 0.2), (1, 0.9), (1, 1), (1, 0)]
)
def test_shares(density, yellow):
    grid = random_board(1000, density, yellow=yellow, seed=1).grid
    assert (grid >= 0).mean() == pytest.approx(density, abs=0.002)
    assert (grid == 1).sum() / (grid >= 0).sum() == pytest.approx(yellow, abs=0.015)


def test_neighbours_are_independent():
    grid = random_board(1000, 2 / 3, seed=1).grid + 1
    for pairs in 3 * grid[:, ::2] + grid[:, 1::2], 3 * grid[1:] + grid[:-1]:
        assert np.bincount(pairs.ravel()) / pairs.size == pytest.approx([1 / 9] * 9, abs=0.002)


def test_a_higher_density_only_adds_cells():
    grids = [random_board(50, density, seed=2).grid for density in (0, 0.3, 0.6, 1)]
    assert (grids[0] >= 0).sum() == 1 and grids[0][0, 0] >= 0
    for sparse, dense in itertools.pairwise(grids):
        assert np.array_equal(sparse[sparse >= 0], dense[sparse >= 0])


def test_solvable():
    for seed, shape in enumerate([1, 2, (1, 9), (9, 1), (5, 30), 40] * 20):
        assert reference.solve(random_board(shape, seed % 3 / 10, solvable=True, seed=seed)) >= 0


def test_no_seed_gives_a_new_board():
    assert random_board(30) != random_board(30)


@pytest.mark.parametrize("count", [6, 7, 20, 36])
def test_counted(count):
    for seed in range(20):
        board, order = counted_board(6, count, solvable=True, seed=seed)
        assert sorted(order) == np.flatnonzero(board.grid >= 0).tolist()
        assert len(order) == count
        assert solve(board) >= 0


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"shape": 0}, BoardError),
        ({"shape": 65537}, BoardError),
        ({"shape": (1, 2, 3)}, BoardError),
        ({"shape": 2.5}, TypeError),
        ({"density": 70}, ValueError),
        ({"density": np.nan}, ValueError),
        ({"yellow": "half"}, TypeError),
        ({"seed": -1}, ValueError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error):
        random_board(**{"shape": 3, **arguments})


@pytest.mark.parametrize("family", FAMILIES)
def test_families_are_solvable_at_every_side(family):
    for side in range(1, 80):
        board = FAMILIES[family](side, seed=side)
        assert board.shape == (side, side)
        assert solve(np.array(board)) >= 0


def test_the_snakes_route_covers_a_quarter_of_the_board():
    for side in [*range(32, 70), 301]:
        assert len(route(FAMILIES["snake"](side, seed=side)).cells) >= side * side / 4


def test_every_move_between_stepping_stones_is_a_spell():
    found = route(FAMILIES["stepping-stones"](41, seed=1))
    assert len(found.spells) == len(found.step_costs) / 2


def test_the_maze_winds():
    assert len(route(FAMILIES["maze"](100, seed=1)).cells) > 400
