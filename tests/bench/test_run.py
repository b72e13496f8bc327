import importlib.util
import itertools
import os
import sys
import time

import numpy as np
import psutil
import pytest
from support import drawn, linux_only

import fastboard
from fastboard import bench, reference
from fastboard.bench.comparison import with_speed_ups
from fastboard.bench.timing import Timing
from fastboard.errors import InputError

QUICK = {"sizes": 12, "densities": 0.5, "repeat": 1, "boards": 3, "kernel": "flat"}
needs_scipy = pytest.mark.skipif(not importlib.util.find_spec("scipy"), reason="SciPy is optional")


def by_solver(**options):
    return {row["solver"]: row for row in bench.run(**QUICK | options)}


def test_a_row_holds_its_keys_and_agrees_with_itself():
    rows = by_solver(against="reference", seed=4, repeat=3)
    assert list(rows) == ["reference", "flat"]
    cost = reference.solve(fastboard.random_board(12, 0.5, solvable=True, seed=4))
    expected = {"size": 12, "density": 0.5, "seed": 4, "cost": cost, "baseline": "reference"}
    expected |= {"family": "random", "task": "solve", "threads": 1, "runs": 3, "status": "ok"}
    for row in rows.values():
        assert expected.items() <= row.items()
        assert row.keys() == bench.Row.__required_keys__
        assert (row["rows"], row["columns"]) == (12, 12)
        assert sorted(row["samples"])[:2] == [row["seconds"], row["median_seconds"]]
        assert 0 < row["speed_up_low"] <= row["speed_up"] <= row["speed_up_high"]
        assert row["cells_per_second"] == 144 / row["seconds"]
        assert row["speed_up"] == pytest.approx(
            rows["reference"]["typical_seconds"] / row["typical_seconds"]
        )
        assert row["processor"] and row["version"]


def test_spread_is_the_interquartile_range_over_the_median():
    assert Timing(runs=[1, 9, 10, 12, 500]).spread == pytest.approx(0.3)


@needs_scipy
def test_scipy_agrees_at_every_task():
    given = [drawn(rows) for rows in (".", ".R/RR", "R.", "R/.", "R../.../..R")]
    options = {"densities": [0, 0.35], "boards": 6, "threads": 2, "board": given}
    options |= {"sizes": [1, 2, "1x7", (21, 5)], "task": ["solve", "route", "cost_map"]}
    rows = bench.run(**QUICK | options, against="scipy")
    assert {(row["note"], row["baseline"]) for row in rows} == {(None, "scipy")}
    assert len(rows) == 3 * (4 * 2 + 5) * 2
    assert {row["threads"] for row in rows if row["solver"] != "scipy"} == {2}


def test_each_way_to_fail_is_reported_and_spoils_nothing():
    calls = itertools.count()

    def scribbles(grid):
        cost = fastboard.solve(grid)
        grid[:] = -1
        return cost

    def wrong_later(grid):
        return fastboard.solve(grid) + (len(grid) == 12 and next(calls) > 3)

    expected = {
        "wrong later": (wrong_later, "wrong", "gave"),
        "exits": (lambda grid: sys.exit(3), "error", "SystemExit: 3"),
        "dies": (lambda grid: os._exit(7), "error", "exit status 7"),
        "scribbles": (scribbles, "ok", ""),
    }
    rows = by_solver(against={name: each[0] for name, each in expected.items()}, repeat=2)
    for name, (_, status, note) in expected.items():
        assert (name, rows[name]["status"]) == (name, status)
        assert note in (rows[name]["note"] or "")
        assert (
            (rows[name]["speed_up"] is None) == (rows[name]["seconds"] is None) == (status != "ok")
        )
    assert rows["flat"]["status"] == "ok"
    board = fastboard.load(rows["wrong later"]["counterexample"])
    assert f"for {fastboard.solve(board)} on " in rows["wrong later"]["note"]


@pytest.mark.parametrize(
    ("first_call", "status"), [(lambda: 99, "wrong"), (lambda: 1 / 0, "error")]
)
def test_a_failure_on_the_first_call_ever_is_not_tried_again(tmp_path, first_call, status):
    def solver(grid):
        if (tmp_path / "called").exists():
            return fastboard.solve(grid)
        (tmp_path / "called").touch()
        return first_call()

    assert by_solver(against={"once": solver})["once"]["status"] == status


def test_a_wrong_answer_counts_before_a_crash_and_while_memory_is_measured(tmp_path):
    calls = itertools.count()

    def then_crashes(grid):
        if len(grid) == 65 and next(calls):
            os._exit(7)
        return fastboard.solve(grid) + (len(grid) == 65)

    def in_its_second_process(grid):
        (tmp_path / str(os.getpid())).touch()
        return fastboard.solve(grid) + (len(grid) == 65 and len(os.listdir(tmp_path)) > 1)

    against = {"crashes": then_crashes, "second": in_its_second_process}
    rows = by_solver(sizes=65, against=against, memory=True)
    assert [row["status"] for row in rows.values()] == ["wrong", "wrong", "ok"]
    assert "memory is measured on" in rows["second"]["note"]


@pytest.mark.parametrize(
    "end",
    [lambda: os._exit(7), lambda: 1 / 0, lambda: time.sleep(3600)],
    ids=["exit", "error", "hang"],
)
def test_the_timed_board_that_a_solver_fails_on_is_saved(tmp_path, end):
    calls = itertools.count()

    def solver(grid):
        if len(grid) == 65 and next(calls) == 4:
            np.save(tmp_path / "seen.npy", grid)
            end()
        return fastboard.solve(grid)

    row = by_solver(sizes=65, repeat=2, against={"mine": solver}, time_limit=2)["mine"]
    assert np.array_equal(fastboard.load(row["counterexample"]), np.load(tmp_path / "seen.npy"))


def test_every_speed_up_is_over_the_chosen_baseline_or_over_nothing():
    against = {"reference": "reference", "old": fastboard.solve, "wrong": lambda grid: 99}
    rows = by_solver(against=against, baseline="old")
    assert {row["baseline"] for row in rows.values()} == {"old"}
    assert rows["old"]["speed_up"] == 1
    assert rows["flat"]["speed_up"] == pytest.approx(
        rows["old"]["seconds"] / rows["flat"]["seconds"]
    )
    assert {row["speed_up"] for row in with_speed_ups(list(rows.values()), "wrong")} == {None}


def test_a_solver_that_never_finds_no_route_is_wrong_and_is_given_the_board():
    against = {"hopeful": lambda grid: max(0, fastboard.solve(grid))}
    first, _, second, _ = bench.run(**QUICK | {"sizes": [8, 12]}, against=against)
    assert (first["status"], second["status"]) == ("wrong", "wrong")
    assert first["note"].startswith("gave 0 for -1")
    assert fastboard.solve(fastboard.load(first["counterexample"])) == -1
    assert second["counterexample"] is None


def test_a_route_may_be_its_cells():
    def cells(grid):
        found = fastboard.route(grid)
        return found and found.cells

    assert by_solver(task="route", against={"cells": cells})["cells"]["status"] == "ok"


def test_a_large_map_names_its_first_wrong_cell():
    def nearly(grid):
        costs = fastboard.cost_map(grid)
        costs[70:, 4:5] = 999
        return costs

    row = by_solver(sizes="80x90", task="cost_map", against={"nearly": nearly})["nearly"]
    right = fastboard.cost_map(fastboard.load(row["counterexample"]))[70, 4]
    assert row["note"] == f"gave 999 for {right} at cell (70, 4) on board 0"


def test_the_users_boards_replace_the_random_ones_unless_a_size_is_given(tmp_path):
    fastboard.save(drawn("RY.R/...."), path := tmp_path / "wide.npy")

    def raced(**options):
        rows = bench.run(against=[], kernel="flat", repeat=1, **options)
        return [(row["board"], row["rows"], row["columns"], row["family"]) for row in rows]

    assert raced(board=path) == [(str(path), 2, 4, "given")]
    assert raced(board=np.zeros((5, 3), int), sizes="2×6", densities=1) == [
        (None, 2, 6, "random"),
        ("board 0", 5, 3, "given"),
    ]


@linux_only
def test_vast_boards_are_shared_and_not_copied(monkeypatch):
    monkeypatch.setattr("fastboard.bench.driver._MOST_BYTES_TO_COPY", 0)
    monkeypatch.setattr("fastboard.bench.worker.Worker.load", pytest.fail)
    assert by_solver(against=[])["flat"]["status"] == "ok"


def test_finished_rows_are_handed_over_before_an_interrupt():
    kept = []

    def finished(rows):
        kept.extend(rows)
        raise KeyboardInterrupt

    before = set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt):
        bench.run(**QUICK | {"sizes": [8, 12]}, against=[], finished=finished)
    assert [(row["size"], row["speed_up"]) for row in kept] == [(8, 1)]
    assert set(psutil.Process().children()) <= before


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
            if len(grid) == 65:  # the trial's boards are smaller
                with open(tmp_path / "log", "a") as log:
                    print(name, grid.dtype, grid.tobytes()[30:].hex(), file=log)
            return fastboard.solve(grid)

        return solve

    by_solver(sizes=65, densities=1, against={"a": logging("a"), "b": logging("b")}, repeat=2)
    calls = [line.split() for line in (tmp_path / "log").read_text().splitlines()]
    turns = [(name, list(turn)) for name, turn in itertools.groupby(calls, lambda call: call[0])]
    assert [name for name, _ in turns] == list("ababab")
    boards = (fastboard.random_board(65, 1, solvable=True, seed=seed) for seed in range(3))
    expected = {("int8", board.grid.tobytes()[30:].hex()) for board in boards}
    for _, turn in turns[2:]:
        assert {tuple(call[1:]) for call in turn} == expected


@pytest.mark.parametrize(
    ("options", "error", "fragment"),
    [
        ({"sizes": [8, 0]}, InputError, "at least 1"),
        ({"sizes": 8.5}, TypeError, "whole number"),
        ({"sizes": "8x"}, InputError, "RxC"),
        ({"sizes": "8x9", "families": "maze"}, InputError, "square"),
        ({"sizes": "8x9", "command": [sys.executable]}, InputError, "square"),
        ({"sizes": None, "board": [[0]]}, InputError, "needs a size"),
        ({"board": {"odd": [[7]]}}, InputError, "odd: "),
        ({"kernel": "fast"}, InputError, "flat"),
        ({"baseline": "heap"}, InputError, "not in the race; choose from .*'flat'"),
        ({"boards": 10**12}, InputError, "free memory"),
        ({"sizes": 2048, "boards": 10**6}, InputError, "free memory"),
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


def test_boards_are_sized_by_the_memory_that_this_process_may_use(monkeypatch):
    monkeypatch.setattr("fastboard.bench.lineup.free_memory", lambda: 10**7)
    with pytest.raises(InputError, match="take 16 MB, past the limit of 10 MB"):
        bench.run(
            **QUICK | {"sizes": 2048, "boards": 2}, against=[], threads=1, progress=pytest.fail
        )
