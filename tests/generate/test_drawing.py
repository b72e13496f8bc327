"""Every back end and any number of threads draw the board that the generator's definition gives."""

import hashlib
import json
import random
import sys

import numpy as np
import pytest
from support import ROOT

import fastboard
from fastboard import random_board
from fastboard._core.boards.generator import draw_with
from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.team import Team
from fastboard.board.arguments import board_shape
from fastboard.errors import InputError
from fastboard.generate.parameters import Parameters
from fastboard.generate.seeds import state_of

RECORDED = json.loads((ROOT / "tests/released/random_boards.json").read_text())
WORD = 2**64 - 1


def mix(value):
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & WORD
    value = (value ^ value >> 27) * 0x94D049BB133111EB & WORD
    return value ^ value >> 31


def by_definition(shape, density, yellow, solvable, seed):
    """SplitMix64, one draw at a time, in Python's own integers."""
    state = 0
    for shift in range(0, max(1, seed.bit_length()), 64):
        state = mix(state + 0x9E3779B97F4A7C15 + (seed >> shift) & WORD)

    def draw():
        nonlocal state
        state = state + 0x9E3779B97F4A7C15 & WORD
        return mix(state)

    def colour(bits):
        return int(bits < int(yellow * 2**32))

    first, cells = colour(draw() >> 32), []
    while len(cells) < shape[0] * shape[1]:
        for bits in reversed(divmod(draw(), 2**32)):
            cells.append(colour(bits * 0x9E3779B9 % 2**32) if bits < int(density * 2**32) else -1)
    grid = np.reshape([first, *cells[1 : shape[0] * shape[1]]], shape)
    row = column = 0
    for steps in range(sum(shape) - 2, 0, -1) if solvable else ():
        was_blank, goes_down = grid[row, column] < 0, draw() * steps >> 64 < shape[0] - 1 - row
        row, column, paint = row + goes_down, column + 1 - goes_down, colour(draw() >> 32)
        if was_blank and grid[row, column] < 0:
            grid[row, column] = paint
    return grid


def draw_as(kernel):
    draw_with(getattr(sys.modules[KERNELS[kernel].__module__], "DRAW_CELLS", None))


def drawn(kernel, threads, shape, density, yellow, solvable, seed):
    parameters = Parameters.checked(board_shape(shape), density, yellow, solvable, ())
    grid = np.full(parameters.shape, 9, np.int8)
    draw_as(kernel)
    with Team(threads, eager=True) as team:
        parameters.source_of_state(state_of(seed)).fill(grid, team)
    draw_as(fastboard.kernels()[0])
    return grid


def digest(board):
    return hashlib.sha256(np.asarray(board).tobytes()).hexdigest()[:16]


def test_against_the_definition():
    chance = random.Random(1)
    shares = [0, 1e-9, 0.3, 0.5, 0.5 + 2**-32, 0.9, 1 - 2**-32, 1]
    for _ in range(80):
        parameters = (
            (chance.choice([1, 2, 7, 31]), chance.choice([1, 9, 63, 64, 65, 129])),
            *chance.choices(shares, k=2),
            chance.random() < 0.5,
            chance.getrandbits(chance.choice([1, 64, 65, 200])),
        )
        right = by_definition(*parameters)
        for kernel in KERNELS:
            for threads in 1, chance.randint(2, 5):
                assert np.array_equal(drawn(kernel, threads, *parameters), right), (
                    kernel,
                    parameters,
                )


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("release", ["6d86333", "018ffab"])
def test_against_boards_recorded_from_a_release(release, kernel, threads):
    for parameters, right in zip(RECORDED["recipes"], RECORDED[release], strict=True):
        assert digest(drawn(kernel, threads, **parameters)) == right
        assert digest(random_board(**parameters, threads=threads)) == right


def seeds_of_every_kind():
    return {
        "1": 1,
        "2**64": 2**64,
        "(1,)": (1,),
        "(1, 0)": (1, 0),
        "(0, 1)": (0, 1),
        "(1, 0, 0)": (1, 0, 0),
        "(2**64,)": (2**64,),
        "(0x10,)": (16,),
        "SeedSequence": np.random.SeedSequence(1),
        "spawned": np.random.SeedSequence(1).spawn(1)[0],
        "PCG64": np.random.Generator(np.random.PCG64(1)),
        "MT19937": np.random.Generator(np.random.MT19937(1)),
    }


def test_a_seed_of_any_kind_keeps_its_board():
    boards = {name: random_board(40, seed=seed) for name, seed in seeds_of_every_kind().items()}
    assert {name: digest(board) for name, board in boards.items()} == RECORDED["kinds of seed"]


def test_different_seeds_give_unrelated_boards():
    seeds = [*seeds_of_every_kind().values(), *((a, b) for a in (2, 3, 4) for b in (2, 3, 4))]
    cells = [random_board(200, 1, seed=seed).grid.ravel() for seed in seeds]
    assert np.abs(np.corrcoef(cells) - np.eye(len(seeds))).max() < 0.025  # five deviations


def test_a_sequence_is_the_same_seed_in_any_form():
    forms = [3, 4], range(3, 5), np.array([3, 4], np.uint8), (np.int64(3), 4)
    assert {random_board(20, seed=form) for form in forms} == {random_board(20, seed=(3, 4))}
    for number in np.int64(3), np.array(3):
        assert random_board(20, seed=number) == random_board(20, seed=3)


def test_a_generator_is_advanced_and_a_seed_sequence_is_not():
    generator, again, sequence = *map(np.random.default_rng, (5, 5)), np.random.SeedSequence(5)
    boards = [random_board(20, seed=generator) for _ in range(2)]
    assert boards[0] != boards[1]
    assert boards == [random_board(20, seed=again) for _ in range(2)]
    assert random_board(20, seed=sequence) == random_board(20, seed=sequence)
    assert fastboard.families.maze(20, seed=(1, 2)) == fastboard.families.maze(20, seed=[1, 2])


@pytest.mark.parametrize(
    ("seed", "error", "words"),
    [
        ((1, -2), InputError, r"seed\[1\] must be at least 0"),
        ((1, 2.0), TypeError, r"seed\[1\] must be a whole number"),
        ((1, (2, 3)), TypeError, r"seed\[1\]"),
        ((), InputError, "seed is an empty"),
        (True, TypeError, "seed must be"),
        (np.True_, TypeError, "seed must be"),
        (1.0, TypeError, "seed must be"),
        ("1", TypeError, "seed must be"),
        (b"1", TypeError, "seed must be"),
        ({1, 2}, TypeError, "seed must be"),
    ],
)
def test_a_bad_seed_is_named(seed, error, words):
    with pytest.raises(error, match=words):
        random_board(3, seed=seed)


@pytest.mark.parametrize("solvable", [False, True])
def test_coloured_changes_only_the_blank_cells_that_it_lists(solvable):
    listed = np.argwhere(np.indices((30, 41)).sum(axis=0) % 3 == 0)
    for seed in range(10):
        right = np.array(random_board((30, 41), 0.3, solvable=solvable, seed=seed))
        blank = tuple(listed[right[tuple(listed.T)] < 0].T)
        right[blank] = random_board((30, 41), 1, seed=seed)[blank]
        board = random_board((30, 41), 0.3, solvable=solvable, coloured=listed, seed=seed)
        assert np.array_equal(board, right)


def test_the_forms_of_coloured():
    for form in (2, -1), [(2, -1)], [(2, 4), (2, 4)], iter([(2, 4)]), {(2, 4)}:
        assert np.argwhere(random_board(5, 0, coloured=form).grid >= 0).tolist() == [[0, 0], [2, 4]]
    assert random_board(5, coloured=[], seed=1) == random_board(5, seed=1)
    with pytest.raises(IndexError, match=r"coloured\[1\] \(5, 0\) is off"):
        random_board(5, coloured=[(0, 0), (5, 0)])
