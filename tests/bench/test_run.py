import importlib.util
import itertools
import os
import sys
import time

import numpy as np
import psutil
import pytest
from support import run_python

import fastboard
from fastboard import bench, reference
from fastboard.bench.timing import Timing
from fastboard.errors import InputError

QUICK = {"sizes": 12, "densities": 0.5, "repeat": 1, "boards": 3}
needs_scipy = pytest.mark.skipif(not importlib.util.find_spec("scipy"), reason="SciPy is optional")


def by_solver(**options):
    return {row["solver"]: row for row in bench.run(**QUICK | options)}


def test_a_row_holds_the_released_keys_and_agrees_with_itself():
    rows = by_solver(against="reference", seed=4, repeat=3)
    assert set(rows) == {"reference", *fastboard.kernels()}
    cost = reference.solve(fastboard.random_board(12, 0.5, solvable=True, seed=4))
    expected = {"size": 12, "density": 0.5, "seed": 4, "cost": cost, "baseline": "reference"}
    expected |= {"family": "random", "task": "solve", "threads": 1, "runs": 3, "status": "ok"}
    for row in rows.values():
        assert expected.items() <= row.items()
        assert 0 < row["seconds"] <= row["median_seconds"]
        assert row["cells_per_second"] == 144 / row["seconds"]
        assert row["speed_up"] == rows["reference"]["seconds"] / row["seconds"]
        assert row["processor"] and row["version"]


def test_spread_is_the_interquartile_range_over_the_median():
    assert Timing(runs=[1, 9, 10, 12, 500]).spread == pytest.approx(0.3)


@needs_scipy
@pytest.mark.parametrize("size", [1, 2, 21])
def test_scipy_agrees_at_every_task(size):
    options = {"densities": [0, 0.35, 1], "families": "maze", "boards": 12, "threads": 2}
    tasks = ["solve", "route", "cost_map"]
    rows = bench.run(size, task=tasks, against="scipy", repeat=1, **options)
    assert {(row["status"], row["baseline"]) for row in rows} == {("ok", "scipy")}
    assert len(rows) == 3 * 4 * (1 + len(fastboard.kernels()))
    assert {row["threads"] for row in rows if row["solver"] != "scipy"} == {2}


def test_each_way_to_fail_is_reported_and_spoils_nothing():
    calls = iter(range(10**9))

    def scribbles(grid):
        cost = fastboard.solve(grid)
        grid[:] = -1
        return cost

    expected = {
        "wrong": (lambda grid: fastboard.solve(grid) + 1, "wrong", "gave"),
        "wrong later": (lambda grid: fastboard.solve(grid) + (next(calls) == 4), "wrong", "gave"),
        "text": (lambda grid: str(fastboard.solve(grid)), "wrong", "gave '"),
        "an array": (lambda grid: grid, "wrong", "an array of shape (12, 12)"),
        "vast": (lambda grid: 10**5000, "wrong", "past 64 bits"),
        "ragged": (lambda grid: [[1], []], "wrong", "gave [[1], []]"),
        "nothing": (lambda grid: None, "wrong", "gave None"),
        "raises": (lambda grid: 1 // 0, "error", "ZeroDivisionError"),
        "exits": (lambda grid: sys.exit(3), "error", "SystemExit: 3"),
        "dies": (lambda grid: os._exit(7), "error", "exit status 7"),
        "scribbles": (scribbles, "ok", ""),
        "a float": (lambda grid: np.float32(fastboard.solve(grid)), "ok", ""),
    }
    rows = by_solver(against={name: each[0] for name, each in expected.items()}, repeat=2)
    for name, (_, status, note) in expected.items():
        assert (name, rows[name]["status"]) == (name, status)
        assert note in (rows[name]["note"] or "")
        assert (
            (rows[name]["speed_up"] is None) == (rows[name]["seconds"] is None) == (status != "ok")
        )
    assert {rows[kernel]["status"] for kernel in fastboard.kernels()} == {"ok"}


def test_a_map_that_is_wrong_in_one_cell_is_wrong():
    def nearly(grid):
        costs = fastboard.cost_map(grid)
        costs[3, 4] += 1
        return costs

    against = {"nearly": nearly, "lists": lambda grid: fastboard.cost_map(grid).tolist()}
    rows = by_solver(task="cost_map", against=against)
    assert (rows["nearly"]["status"], rows["lists"]["status"]) == ("wrong", "ok")


def test_a_data_frame_is_never_read_by_its_labels(tmp_path):
    pandas = pytest.importorskip("pandas")
    rows = bench.run(**QUICK | {"sizes": pandas.DataFrame({3: [5]})}, against=[])
    assert {row["size"] for row in rows} == {5}
    with pytest.raises(TypeError, match="list of dicts"):
        bench.save(pandas.DataFrame(rows), tmp_path / "rows.json")
    assert not list(tmp_path.iterdir())


def test_an_endless_contender_is_ended_and_gives_up_the_baseline(tmp_path):
    def endless_on_large(grid):
        if len(grid) > 8:
            (tmp_path / str(os.getpid())).touch()
            time.sleep(3600)
        return fastboard.solve(grid)

    options = {"sizes": [20, 8, 12], "against": {"reference": endless_on_large}, "time_limit": 2}
    rows = bench.run(**QUICK | options)
    statuses = [row["status"] for row in rows if row["solver"] == "reference"]
    assert statuses == ["ok", "timeout", "timeout"]
    assert {row["baseline"] for row in rows} == {"flat"}
    (only_try,) = tmp_path.iterdir()
    assert not psutil.pid_exists(int(only_try.name))


def test_contenders_take_turns_on_the_same_boards_after_a_warm_up(tmp_path):
    def logging(name):
        def solve(grid):
            with open(tmp_path / "log", "a") as log:
                print(name, grid.dtype, grid.tobytes().hex(), file=log)
            return fastboard.solve(grid)

        return solve

    by_solver(against={"a": logging("a"), "b": logging("b")}, repeat=2, boards=None)
    calls = [line.split() for line in (tmp_path / "log").read_text().splitlines()]
    turns = [(name, list(turn)) for name, turn in itertools.groupby(calls, lambda call: call[0])]
    assert [name for name, _ in turns] == list("ababab")
    boards = (fastboard.random_board(12, 0.5, solvable=True, seed=seed) for seed in range(32))
    expected = {("int8", board.grid.tobytes().hex()) for board in boards}
    for _, turn in turns[2:]:
        assert {tuple(call[1:]) for call in turn} == expected


def test_memory_is_each_contenders_own():
    code = """import fastboard, numpy
def greedy(grid):
    return fastboard.solve(grid) * int(numpy.ones(80_000_000, numpy.int8).max())
held = numpy.ones(200_000_000, numpy.int8)
rows = fastboard.bench.run(8, 1, against={"greedy": greedy}, repeat=1, boards=1, memory=True)
print(rows[0]["added_megabytes"], rows[0]["peak_megabytes"], rows[1]["added_megabytes"])"""
    greedy, peak, modest = map(float, run_python(code).split())
    assert 75 < greedy < 120
    assert greedy < peak
    assert modest < 30


@pytest.mark.parametrize(
    ("options", "error", "fragment"),
    [
        ({"sizes": [8, 0]}, InputError, "at least 1"),
        ({"sizes": 8.5}, TypeError, "whole number"),
        ({"repeat": 0}, InputError, "repeat"),
        ({"threads": [1, 0]}, InputError, "threads"),
        ({"task": "sort"}, InputError, "cost_map"),
        ({"against": {"mine": 3}}, TypeError, "function"),
        ({"against": [len]}, TypeError, "name"),
        ({"against": {"flat": len}}, InputError, "fastboard's own"),
        ({"command": "./a.out"}, TypeError, "list of words"),
    ],
)
def test_bad_arguments_are_refused_before_any_timing(options, error, fragment):
    with pytest.raises(error, match=fragment):
        bench.run(**QUICK | options, progress=pytest.fail)


def test_a_wrong_small_map_names_its_cell():
    def off_by_one(grid):
        costs = fastboard.cost_map(grid)
        costs[0, 0] += 1
        return costs

    rows = fastboard.bench.run(
        sizes=[8], densities=[1], task="cost_map", against={"off": off_by_one}, repeat=1
    )
    (note,) = (row["note"] for row in rows if row["solver"] == "off")
    assert note == "gave 1 for 0 at cell (0, 0) on board 0"
