import _thread
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import Watched, run_python

import fastboard
from fastboard import solve
from fastboard._core.runtime import cores
from fastboard._core.runtime.team import Team
from fastboard._core.searches.batch import Call, run_jobs
from fastboard._core.searches.epochs import forget_failed_trials

BOARD = fastboard.random_board(700, solvable=True, seed=1)
COST = fastboard.cost_map(BOARD)[-1, -1]


@pytest.fixture(autouse=True)
def eight_cores(monkeypatch):
    """Or on a machine with one, no test here would ask for a second thread."""
    monkeypatch.setattr(cores, "_cores", lambda: 8)
    monkeypatch.delenv("PYTHON_CPU_COUNT", raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)


def test_many_threads_solve_one_board(kernel):
    def ask(index):
        if index % 4 == 0:
            return fastboard.route(BOARD, kernel=kernel).cost
        return solve(BOARD, kernel=kernel, threads=index % 4)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(48))) == {COST}


def test_with_no_thread_to_be_had(kernel, monkeypatch):
    refused = []

    def refuse(*_):
        refused.append(True)
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(_thread, "start_new_thread", refuse)
    assert solve(BOARD, kernel=kernel, threads=2) == COST
    assert fastboard.solve_many([BOARD] * 3, kernel=kernel, threads=2).tolist() == [COST] * 3
    assert len(refused) == 2  # once in each call


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_pool():
    output = run_python("""
import multiprocessing, os, fastboard
os.environ["PYTHON_CPU_COUNT"] = "2"
board = fastboard.random_board(700, solvable=True, seed=1)
print(fastboard.solve(board), flush=True)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(*pool.map(fastboard.solve, [board] * 2), pool.apply(fastboard.route, [board]).cost)
""")
    assert output.split() == [str(COST)] * 4


def test_ctrl_c_as_the_last_task_ends_is_raised():
    worker_has_begun = threading.Event()

    def task(_searcher):
        if threading.get_ident() == threading.main_thread().ident:
            worker_has_begun.wait()
        else:
            worker_has_begun.set()
            time.sleep(0.05)  # by now the caller is waiting
            _thread.interrupt_main()

    with pytest.raises(KeyboardInterrupt), Team(2, eager=True) as team:
        run_jobs([Call(task), Call(task)], team)
        time.sleep(5)


def test_a_worker_that_dies_before_it_reports_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(_thread, "start_new_thread", lambda *_: None)
    assert fastboard.solve_many([BOARD] * 3, threads=2).tolist() == [COST] * 3
    assert fastboard.cost_map(BOARD, threads=2)[-1, -1] == solve(BOARD, threads=2) == COST


@pytest.mark.parametrize("threads", [2**31, 2**63, 10**30])
def test_any_number_of_threads_is_only_a_ceiling(threads):
    cells = [(0, 0)] * 6
    assert solve(BOARD, threads=threads) == fastboard.route(BOARD, threads=threads).cost == COST
    assert fastboard.cost_map(BOARD, threads=threads)[-1, -1] == COST
    assert fastboard.routes(BOARD, (0, 0), [(-1, -1)] * 40, threads=threads)[39].cost == COST
    assert set(fastboard.solve_pairs(BOARD, cells, [(-1, -1)] * 6, threads=threads)) == {COST}
    assert set(fastboard.solve_many([BOARD] * 3, threads=threads)) == {COST}


@pytest.fixture
def threads_started(monkeypatch):
    started, start = [], _thread.start_new_thread
    monkeypatch.setattr(_thread, "start_new_thread", lambda *given: started.append(start(*given)))
    return started


@pytest.mark.parametrize("openmp_count", [1, 2])
def test_no_search_starts_a_thread_that_openmp_forbids(monkeypatch, threads_started, openmp_count):
    monkeypatch.setenv("OMP_NUM_THREADS", str(openmp_count))
    board = fastboard.families.checkerboard(1100)
    for search in (
        solve,
        fastboard.route,
        fastboard.cost_map,
        lambda board: fastboard.solve_many([board] * 3),
        lambda board: fastboard.solve_pairs(board, [(0, 0), (1, 1)] * 3, [(-1, -1)] * 6),
    ):
        threads_started.clear()
        forget_failed_trials()
        search(board)
        assert bool(threads_started) == (openmp_count > 1)


@pytest.mark.skipif(len(fastboard.kernels()) == 1, reason="needs a tile kernel")
@pytest.mark.parametrize(
    ("search", "cost"),
    [
        (lambda board: solve(board, goal=[(-1, -1), (-1, -2)]), 3797),
        (lambda board: fastboard.routes(board, (0, 0), [(-1, -1)])[0].cost, 3798),
        (lambda board: fastboard.solve_pairs(board, (0, 0), np.full((5000, 2), -1))[0], 3798),
    ],
    ids=["solve", "routes", "solve_pairs"],
)
def test_one_wide_front_calls_for_help(threads_started, search, cost):
    forget_failed_trials()
    assert search(fastboard.families.checkerboard(1900)) == cost
    assert threads_started


@pytest.mark.skipif(len(fastboard.kernels()) == 1, reason="needs a tile kernel")
@pytest.mark.skipif(cores.usable_cores() < 2, reason="a worker joins only if it has a core")
def test_the_usual_team_puts_a_second_thread_on_a_front():
    """On a busy machine a worker may come too late, so there are many tries."""
    watched, board = Watched(fastboard.kernels()[0], 2), fastboard.families.checkerboard(3000)
    for _ in range(200):
        forget_failed_trials()
        assert watched.cost_map(board, window=(-1, -1, -1, -1)).item() == 5998
        if watched.most_threads == 2:
            break
    assert watched.most_threads == 2


def test_a_short_search_starts_no_thread(threads_started):
    assert solve(BOARD, goal=(30, 30), threads=8) == fastboard.cost_map(BOARD[:99, :99])[30, 30]
    assert not threads_started
