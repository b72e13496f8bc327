import _thread
import itertools
import weakref

import numpy as np
import pytest
from support import random_questions

import fastboard
from fastboard import BoardError, reference, solve, solve_many

STACK = np.array([fastboard.random_board((33, 40), 0.45, seed=seed) for seed in range(1200)])


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize(
    "form",
    [np.asarray, list, iter, np.asfortranarray, lambda stack: stack.astype(float)],
    ids=["int8", "list", "iterator", "fortran", "float"],
)
def test_every_form_keeps_the_order(form, threads, kernel):
    costs = solve_many(form(STACK), goal=(20, -1), kernel=kernel, threads=threads)
    assert costs.dtype == np.int64
    assert costs.tolist() == [solve(grid, goal=(20, -1)) for grid in STACK]


def test_mixed_sizes_against_the_reference(kernel):
    boards = [board for board, _, _ in random_questions(100, (1, 3, 17, 40))]
    assert solve_many(boards, kernel=kernel).tolist() == list(map(reference.solve, boards))


def test_large_boards():
    boards = [fastboard.random_board(1100, solvable=True, seed=seed) for seed in range(3)]
    expected = list(map(solve, boards))
    assert solve_many(np.array(boards)).tolist() == solve_many(iter(boards)).tolist() == expected


@pytest.mark.parametrize("nothing", [[], iter([]), np.empty((0, 4, 4), np.int8)])
def test_no_boards(nothing):
    assert solve_many(nothing).shape == (0,)


def test_an_iterator_is_held_a_few_boards_at_a_time():
    grids, most = [], 0

    def boards():
        nonlocal most
        for seed in range(40):
            board = fastboard.random_board(1024, seed=seed)
            grids.append(weakref.ref(board.grid.base))
            most = max(most, sum(grid() is not None for grid in grids))
            yield board

    assert len(solve_many(boards(), threads=2)) == 40
    assert most <= 7


@pytest.mark.parametrize("side", [30, 400, 600])  # the last is too large for a group's own room
def test_an_iterator_may_reuse_its_array(side):
    stack = np.array([fastboard.random_board(side, solvable=True, seed=seed) for seed in range(20)])

    def boards():
        buffer = np.empty_like(stack[0])
        for grid in stack:
            buffer[:] = grid
            yield buffer

    assert solve_many(boards(), threads=3).tolist() == list(map(solve, stack))


def test_an_iterator_may_mix_forms_and_shapes():
    forms = itertools.cycle([np.array, fastboard.SparseBoard.from_board, np.array, fastboard.Board])
    boards = [board for board, _, _ in random_questions(200, (1, 3, 17, 40))]
    mixed = (form(board) for form, board in zip(forms, boards, strict=False))
    assert solve_many(mixed).tolist() == list(map(reference.solve, boards))


@pytest.mark.parametrize("form", [np.asarray, list, iter])
def test_an_error_names_the_first_bad_board(form):
    stack = STACK.copy()
    stack[[700, 1100], 30, 2] = 2
    with pytest.raises(BoardError, match=r"board 700: cell \(30, 2\) is 2"):
        solve_many(form(stack))
    with pytest.raises(IndexError, match="board 0: goal"):
        solve_many(form(STACK), goal=(99, 0))


def test_one_board_is_not_a_batch():
    with pytest.raises(BoardError, match="three dimensions"):
        solve_many(STACK[0])
    with pytest.raises(TypeError, match="several boards"):
        solve_many(fastboard.Board(STACK[0]))


def test_a_lazy_stack_is_computed_once():
    class Lazy:
        ndim, shape, computed = 3, STACK[:20].shape, 0

        def __getitem__(self, part):
            Lazy.computed += 1
            return STACK[:20][part]

        def __array__(self, dtype=None, copy=None):
            return self[:]

    assert np.array_equal(solve_many(Lazy()), solve_many(STACK[:20]))
    assert Lazy.computed == 1


def test_an_iterators_own_error_comes_through():
    def boards():
        yield from STACK
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        solve_many(boards(), threads=3)


def test_an_iterator_of_large_boards_is_held_within_a_bound_in_bytes(monkeypatch):
    """No worker starts, so the boards pile up for as long as they are allowed to."""
    monkeypatch.setenv("PYTHON_CPU_COUNT", "64")
    monkeypatch.setattr(_thread, "start_new_thread", lambda *_: None)
    grids, most = [], 0

    def boards():
        nonlocal most
        for _ in range(20):
            board = fastboard.random_board(4000, 0, seed=1)
            grids.append(weakref.ref(board.grid.base))
            most = max(most, sum(grid() is not None for grid in grids))
            yield board

    assert set(solve_many(boards(), threads=64)) == {-1}
    assert 4 < most <= 2**27 // 4000**2 + 2
