import os
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT, peak_memory, reference_cost

import fastboard
from fastboard import random_board, solve, solve_many, solve_random
from fastboard._core.runtime.team import Team
from fastboard.errors import InputError
from fastboard.search import seeded


@pytest.fixture
def eager(monkeypatch):
    """Teams that use every thread. It gives the partitions that took part in a shared front."""
    partitions = set()
    monkeypatch.setattr(
        seeded, "Team", lambda size: Team(size, eager=True, on_round=partitions.add)
    )
    return partitions


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("shape", [1, (1, 40), (17, 33)])
def test_against_the_reference(eager, kernel, threads, shape):
    for density, solvable in (0.1, True), (0.45, False), (1, False):
        parameters = {"shape": shape, "density": density, "yellow": 0.3, "solvable": solvable}
        costs = solve_random(**parameters, seeds=range(20), kernel=kernel, threads=threads)
        assert costs.dtype == np.int64
        assert costs.tolist() == [
            reference_cost(random_board(**parameters, seed=s)) for s in range(20)
        ]


@pytest.mark.parametrize("limit", [None, 0, 9])
def test_lists_of_ends_and_a_limit_in_both_sweeps(kernel, limit):
    starts, goals = [(10, 10), (0, 19)], [(-1, column) for column in range(0, 20, 4)]
    boards = [random_board(20, 0.5, coloured=starts[:1], seed=seed) for seed in range(20)]
    right = []
    for board in boards:
        costs = {reference_cost(board, start, goal) for start in starts for goal in goals} - {-1}
        right.append(min((cost for cost in costs if limit is None or cost <= limit), default=-1))
    asked = {"goal": goals, "limit": limit, "kernel": kernel}
    found = solve_random(20, 0.5, seeds=range(20), coloured=starts[:1], start=starts, **asked)
    assert found.tolist() == right
    sparse = map(fastboard.SparseBoard.from_board, boards)
    for form in np.array(boards), boards, iter(boards), sparse:
        assert solve_many(form, iter(starts), **asked | {"kernel": None}).tolist() == right
    assert solve_many(boards, starts, **asked).tolist() == right


def test_a_single_start_is_coloured_and_a_list_is_left_as_drawn():
    centre, goal, seeds = (8, 8), (8, 15), range(40)

    def costs(**more):
        return [reference_cost(random_board(17, seed=s, **more), centre, goal) for s in seeds]

    assert costs() != costs(coloured=[centre])
    for start in centre, (-9, -9), np.array(centre), iter(centre):
        found = solve_random(17, seeds=seeds, start=start, goal=goal)
        assert found.tolist() == costs(coloured=[centre])
    for start in [centre], [centre, centre]:
        assert solve_random(17, seeds=seeds, start=start, goal=goal).tolist() == costs()


@pytest.mark.parametrize(
    "ends",
    [
        {"start": [(3, 3), (0, 0)], "goal": [(9, 19), (4, 4)]},
        {"start": (-1, -1), "goal": (0, 0)},
        {"start": [(-1, -1), (3, 3)], "goal": (0, 0), "coloured": [(-1, -1)]},
    ],
)
def test_solvable_means_that_every_board_has_a_route(ends):
    assert solve_random((10, 20), 0.1, seeds=range(200), solvable=True, **ends).min() >= 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: range(50, 0, -7),
        lambda: range(2**64 - 3, 2**64),
        lambda: range(2**64 - 1, 2**64 + 1),
        lambda: range(2**64 - 1, 0, -(2**62)),
        lambda: range(5, 6, 2**70),
        lambda: range(0),
        lambda: iter([]),
        lambda: [3, (3,), 2**70, np.random.SeedSequence(3), 3],
        lambda: np.arange(6),
        lambda: np.arange(6).reshape(3, 2),
        lambda: ((7, trial) for trial in range(5)),
        lambda: [np.random.default_rng(1)] * 4,
    ],
)
def test_every_kind_of_seeds(make):
    right = [solve(random_board(60, solvable=True, seed=seed)) for seed in make()]
    assert solve_random(60, solvable=True, seeds=make()).tolist() == right


@pytest.mark.skipif(len(fastboard.kernels()) == 1, reason="needs a tile kernel")
def test_threads_share_a_board_when_there_are_few(eager):
    costs = solve_random(300, solvable=True, seeds=range(2), threads=8)
    assert costs.tolist() == [solve(random_board(300, solvable=True, seed=s)) for s in range(2)]
    assert len(eager) > 1


def test_memory_follows_the_threads_and_not_the_seeds():
    with peak_memory() as peak:
        costs = solve_random(200, seeds=range(3000), threads=2)
    assert peak() < costs.nbytes + 2 * 5 * 200**2


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"seeds": 100}, TypeError, r"seeds must hold a seed for each board.*not 100"),
        ({"seeds": "12"}, TypeError, "seeds must hold"),
        ({"seeds": np.random.default_rng(0)}, TypeError, "seeds must hold"),
        ({"seeds": [1, 2, -3]}, InputError, r"seeds\[2\] must be at least 0, not -3"),
        ({"seeds": iter([1, (2, "x")])}, TypeError, r"seeds\[1\]\[1\] must be a whole number"),
        ({"seeds": np.array([1.5])}, TypeError, r"seeds\[0\]"),
        ({"seeds": range(-1, 5)}, InputError, r"seeds\[0\] must be at least 0, not -1"),
        ({"seeds": range(6, -9, -3)}, InputError, r"seeds\[3\] must be at least 0, not -3"),
        ({"seeds": range(10**30)}, InputError, "seeds is past the limit of 4,294,967,296"),
        ({"solvable": True, "goal": (0, -1)}, InputError, "must include those corners"),
        ({"solvable": True, "start": [(0, 1), (1, 0)]}, InputError, "those corners"),
        ({"solvable": True, "start": [(-1, -1), (1, 0)], "goal": (0, 0)}, InputError, "corners"),
        ({"density": 2}, InputError, "density"),
        ({"goal": [(0, 0), (60_000, 0)]}, IndexError, "goal"),
        ({"coloured": [(0, 0.5)]}, TypeError, "coloured"),
        ({"limit": -1}, InputError, "limit"),
        ({"kernel": "avx3"}, InputError, "avx3"),
        ({"threads": 0}, InputError, "threads"),
    ],
)
def test_bad_input_is_named_before_any_board_is_drawn(monkeypatch, arguments, error, words):
    monkeypatch.delattr(seeded, "run_jobs")
    with pytest.raises(error, match=words):
        solve_random(**{"shape": 60_000, "seeds": range(3), **arguments})


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("sweep", "ending"),
    [
        (lambda **way: solve_random(60, seeds=range(900), **way), "900/900"),
        (lambda **way: solve_many(np.zeros((900, 40, 40), np.int8), **way), "900/900"),
        (lambda **way: solve_many(iter([[[0]], fastboard.SparseBoard(9, [])]), **way), "2 boards"),
    ],
)
def test_a_bar_is_shown_on_standard_error_only_when_asked(capsys, sweep, ending, threads):
    quiet = sweep(threads=threads)
    assert capsys.readouterr() == ("", "")
    assert np.array_equal(sweep(threads=threads, progress=True), quiet)
    printed = capsys.readouterr()
    assert not printed.out
    assert ending in printed.err.splitlines()[-1]


@pytest.mark.isolated
def test_the_study_of_crossings(tmp_path):
    pytest.importorskip("matplotlib", reason="matplotlib is optional")
    words = [ROOT / "examples/crossing_threshold.py", "--boards", "400", "--sides", "32", "128"]
    settings = {**os.environ, "MPLBACKEND": "agg"}
    printed = subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=settings)
    assert float(printed.split()[-3]) == pytest.approx(0.289, abs=0.005)
    assert (tmp_path / "crossing.csv").read_text().count("\n") > 2 * 400
    assert (tmp_path / "crossing.png").read_bytes().startswith(b"\x89PNG")
