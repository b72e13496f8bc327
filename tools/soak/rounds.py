"""Each round is a board and its questions, or a batch of boards, asked in many ways."""

import contextlib
import faulthandler
import itertools
import time
from collections.abc import Iterator
from ctypes import c_longlong
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

import fastboard

from .faults import cancel, expect_refusal, spoiled
from .grids import Form, forms_of, one_of, restrided, some_cells, some_grid, some_shape
from .oracle import Truth
from .questions import Question, questions
from .teams import eager_teams, small_blocks
from .verify import require, same, tally, within

_KERNELS = [None, *fastboard.kernels()]
_SHARE_OF_EAGER_TEAMS = 0.1
_SHARE_OF_SMALL_BLOCKS = 0.4
_CELLS_IN_A_BATCH = 700_000
_SECONDS_TO_CALL_A_HANG = 180


def play_rounds(seed: int, seconds: float, only: int | None, current: c_longlong) -> None:
    faulthandler.enable()
    began = time.monotonic()
    for number in itertools.count() if only is None else [only]:
        current.value = number
        faulthandler.dump_traceback_later(_SECONDS_TO_CALL_A_HANG, exit=True)
        _play(np.random.default_rng([seed, number]))
        if time.monotonic() - began >= seconds:
            break
    print(f"Seed {seed}: no fault in {time.monotonic() - began:.0f} s.")
    for what, count in sorted(tally.items()):
        print(f"{count:>16,} {what}")


def _play(rng: Generator) -> None:
    _check_oracle(rng)
    shape = some_shape(rng)
    with _noting(f"on shape {shape}"):
        one_of(rng, [_batch] * 3 + [_seeded] * 2 + [_one_board] * 15)(rng, shape)
    tally["rounds"] += 1


@contextlib.contextmanager
def _noting(note: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(note)
        raise


def _check_oracle(rng: Generator) -> None:
    grid = some_grid(rng, (int(rng.integers(1, 10)), int(rng.integers(1, 10))))
    start, *goals = map(tuple, some_cells(rng, grid, 5).tolist())
    with _noting(f"in the oracle, from {start} to {goals} on {grid.tolist()}"):
        right = [fastboard.reference.solve(grid, start, goal) for goal in goals]
        same(Truth(grid, start).at(goals), right, "oracle's costs checked by the reference")


def _one_board(rng: Generator, shape: tuple[int, int]) -> None:
    grid = some_grid(rng, shape)
    grid.flags.writeable = False
    *forms, far = forms_of(rng, grid)
    for question in questions(rng, grid):
        # Maps check the most for their time, so each kernel makes several.
        kernels = _KERNELS[1:] * (3 if question.name.startswith("cost_map") else 1)
        ways = [(one_of(rng, forms), kernel) for kernel in kernels]
        ways += [(form, None) for form in (forms if question.fills_in else [*forms, far])]
        _ask(rng, question, ways)
        if rng.random() < 0.3:
            bad, beginning = spoiled(rng, grid)
            _refuse(rng, question, Form(f"{bad.dtype} array", bad), beginning)


def _batch(rng: Generator, shape: tuple[int, int]) -> None:
    most = min(300, max(2, _CELLS_IN_A_BATCH // (shape[0] * shape[1])))
    stack = np.stack([some_grid(rng, shape) for _ in range(rng.integers(1, most + 1))])
    start, goal = some_cells(rng, stack[0], 2).tolist()
    if rng.random() < 0.4:
        start, goal = [0, 0], [shape[0] - 1, shape[1] - 1]
    right = [Truth(grid, start).best(goal)[0] for grid in stack]

    # Blank margins change no cost, and give the boards different sizes.
    padded = [np.pad(grid, [(0, rng.integers(3))] * 2, constant_values=-1) for grid in stack]
    makers = [np.asarray, fastboard.Board, fastboard.SparseBoard.from_board, np.asfortranarray]
    mixed = [one_of(rng, makers)(grid) for grid in padded]

    def refilled() -> Iterator[np.ndarray]:
        shared = np.empty(shape, np.int8)
        for grid in stack:
            shared[:] = grid
            yield shared

    def ask(form: Form, **way: Any) -> np.ndarray:
        boards = form.board() if callable(form.board) else form.board
        return fastboard.solve_many(boards, tuple(start), tuple(goal), **way)

    name = f"solve_many of {len(stack)} from {start} to {goal}"
    question = Question(name, ask, lambda found, _: same(found, right), takes_check_all=False)
    forms = [
        Form("int8 array", stack),
        Form("another array", restrided(rng, stack)),
        Form("mixed list", mixed),
        Form("mixed iterator", partial(iter, mixed)),
        Form("iterator that refills one array", refilled),
    ]
    _ask(rng, question, [(form, kernel) for form in forms for kernel in _KERNELS])
    bad, beginning = spoiled(rng, stack)
    for form in Form("array", bad), Form("list", list(bad)), Form("iterator", partial(iter, bad)):
        _refuse(rng, question, form, beginning)


def _seeded(rng: Generator, shape: tuple[int, int]) -> None:
    count = int(rng.integers(1, min(60, max(2, _CELLS_IN_A_BATCH // (shape[0] * shape[1]))) + 1))
    first = int(rng.integers(2**63))
    seeds = one_of(rng, [range(first, first + count), [(first, trial) for trial in range(count)]])
    starts, goals = (rng.integers(0, shape, (one_of(rng, [1, 1, 6]), 2)) for _ in range(2))
    recipe = {"density": rng.uniform(0.25, 1), "solvable": rng.random() < 0.5, "coloured": starts}
    if recipe["solvable"]:  # which needs the corners among the ends
        starts[0], goals[0] = (0, 0), np.subtract(shape, 1)
    limit = one_of(rng, [None, int(rng.integers(sum(shape)))])
    grids = (fastboard.random_board(shape, **recipe, seed=seed).grid for seed in seeds)
    right = within([Truth(grid, starts).best(goals)[0] for grid in grids], limit)

    def ask(_form: Form, **way: Any) -> np.ndarray:
        ends = {"start": starts, "goal": goals, "limit": limit}
        return fastboard.solve_random(shape, **recipe, seeds=seeds, **ends, **way)

    name = f"solve_random of {seeds} with {recipe}, to {goals.tolist()} within {limit}"
    question = Question(name, ask, lambda found, _: same(found, right), takes_check_all=False)
    _ask(rng, question, [(Form("seeds", None), kernel) for kernel in _KERNELS * 2])


def _ask(rng: Generator, question: Question, ways: list[tuple[Form, str | None]]) -> None:
    agreed = []
    for turn, index in enumerate(rng.permutation(len(ways))):
        (form, kernel), is_eager = ways[index], rng.random() < _SHARE_OF_EAGER_TEAMS
        threads = int(rng.integers(2, 17)) if is_eager else 1 + turn % 3
        options = {"check_all": False} if question.takes_check_all and rng.random() < 0.3 else {}
        search = partial(question.ask, form, kernel=kernel, threads=threads, **options)
        note = f"in {question.name}; {form.name}, {kernel=}, {threads=}, {is_eager=}, {options}"
        is_small = rng.random() < _SHARE_OF_SMALL_BLOCKS
        with (
            _noting(f"{note}, {is_small=}"),
            eager_teams(rng) if is_eager else contextlib.nullcontext(),
            small_blocks(rng) if is_small else contextlib.nullcontext(),
        ):
            for cancels in [True, False] if rng.random() < 0.15 else [False]:
                began = time.perf_counter()
                found = search()
                seconds = time.perf_counter() - began
                agreed.append(question.check(found, form))
                require(agreed[-1] == agreed[0], "the answer differs from that of another way")
                tally["whole searches (calls) checked"] += 1
                if cancels:
                    cancel(search, after=seconds * rng.random())


def _refuse(rng: Generator, question: Question, form: Form, beginning: str) -> None:
    kernel, threads = one_of(rng, _KERNELS), int(rng.integers(1, 4))
    note = f"in {question.name}; {form.name} with bad cells, {kernel=}, {threads=}"
    with _noting(note), eager_teams(rng) if rng.random() < 0.3 else contextlib.nullcontext():
        expect_refusal(partial(question.ask, form, kernel=kernel, threads=threads), beginning)
