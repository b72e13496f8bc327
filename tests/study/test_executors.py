import os
import pickle
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from support import UNDER_QEMU, linux_only, run_python

from fastboard import sweep
from fastboard.study import solving

ASKED = {"sizes": [40, 300], "densities": [0.3, 0.6], "start": "top", "goal": "bottom"}
emulated = pytest.mark.skipif(
    UNDER_QEMU or (sys.platform == "win32" and "WINEPREFIX" in os.environ),
    reason="under emulation, forks abort and Dask waits for ever",
)


class Recorder(Executor):
    """It runs the tasks that `outcome` lets it, at once."""

    def __init__(self, outcome=lambda number: "run"):
        self.outcome, self.tasks, self.sent = outcome, [], []

    def submit(self, function, *arguments):
        task, outcome = Future(), self.outcome(len(self.tasks))
        self.tasks.append(task)
        self.sent.append(arguments)
        if outcome == "run":
            task.set_result(function(*arguments))
        elif outcome == "fail":
            task.set_exception(MemoryError("in a worker"))
        return task


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThreadPoolExecutor(3),
        pytest.param(
            lambda: ProcessPoolExecutor(2, get_context("spawn")),
            marks=[emulated, pytest.mark.isolated],
        ),
    ],
    ids=["threads", "processes"],
)
def test_a_pool_fills_the_gaps_in_a_file(tmp_path, make):
    path = tmp_path / "a.csv"
    sweep(**ASKED, seeds=range(0, 100, 7), path=path)
    with make() as pool:
        rows = sweep(**ASKED, seeds=range(150), path=path, executor=pool)
    assert rows.tobytes() == sweep(**ASKED, seeds=range(150)).tobytes()
    assert path.read_text().count("\n") == 1 + len(rows)


def test_only_ranges_travel_and_each_task_has_one_thread():
    executor = Recorder()
    sweep((2000,), 0.1, seeds=range(0, 60, 2), start="top", goal="edge", executor=executor)
    assert all(type(seeds) is range and threads == 1 for *_, seeds, threads in executor.sent)
    assert max(len(pickle.dumps(arguments)) for arguments in executor.sent) < 500


@pytest.mark.parametrize(("seconds", "counts"), [(0.001, [1, 4, 16, 4]), (60, [1] * 25)])
def test_tasks_grow_while_they_are_quick(monkeypatch, seconds, counts):
    monkeypatch.setattr(solving, "_timed_costs", lambda *work: ([0] * len(work[2]), seconds))
    executor = Recorder()
    sweep(5000, seeds=range(25), executor=executor)
    assert [len(seeds) for *_, seeds, _threads in executor.sent] == counts


def test_few_tasks_are_in_flight_and_ctrl_c_cancels_them(monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(solving, "wait", interrupt)
    executor = Recorder(lambda number: "wait")
    with pytest.raises(KeyboardInterrupt):
        sweep(5000, seeds=range(10_000), executor=executor)
    assert [task.cancelled() for task in executor.tasks] == [True] * 256


def test_a_workers_error_is_raised_and_finished_rows_are_kept(tmp_path):
    executor = Recorder(lambda number: ["wait", "run", "run", "fail"][number])
    with pytest.raises(MemoryError, match="in a worker"):
        sweep(300, seeds=range(5000), path=tmp_path / "a.csv", executor=executor)
    kept = [int(line.split(",")[3]) for line in (tmp_path / "a.csv").read_text().splitlines()[1:]]
    assert kept == [*executor.sent[1][2], *executor.sent[2][2]]
    assert executor.tasks[0].cancelled()


# A worker dies within the task that has seed 600, the first time that it is tried.
DYING = """
import os, fastboard

def solve_or_die(function, *work):
    if 600 in work[2] and not os.path.exists("died"):
        open("died", "w").close()
        os._exit(1)
    return function(*work)

def study(executor):
    submit = executor.submit
    executor.submit = lambda *task: submit(solve_or_die, *task)
    rows = fastboard.sweep(300, seeds=range(1000), path="a.csv", executor=executor)
    assert rows.tobytes() == fastboard.sweep(300, seeds=range(1000)).tobytes()
"""


@linux_only
@emulated
@pytest.mark.isolated
def test_a_pool_that_loses_a_worker_raises_and_the_study_goes_on(tmp_path):
    program = f"""{DYING}
import concurrent.futures as futures, multiprocessing
for attempt in range(2):
    try:
        with futures.ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
            study(pool)
    except futures.BrokenExecutor:
        print(len(open("a.csv").readlines()))
"""
    assert 1 < int(run_python(program, cwd=tmp_path)) < 1001
    assert (tmp_path / "a.csv").read_text().count("\n") == 1001


@emulated
@pytest.mark.isolated
def test_a_dask_cluster_outlives_a_worker(tmp_path):
    pytest.importorskip("distributed", reason="Dask is optional")
    program = f"""{DYING}
from distributed import Client
with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
    study(client.get_executor())
"""
    run_python(program, cwd=tmp_path)
    assert (tmp_path / "died").exists()
    assert (tmp_path / "a.csv").read_text().count("\n") == 1001
