"""From the clock to a row's samples, with a clock that only the solver moves."""

import collections
import itertools
import types

import numpy as np
import pytest

import fastboard
from fastboard.bench import checking, stopwatch
from fastboard.bench.contender import Contender
from fastboard.bench.driver import FunctionDriver, Workload
from fastboard.bench.machine import cores
from fastboard.bench.solvers import _rival, kernel_contender
from fastboard.bench.timing import take_turns

GRIDS = [np.zeros((side, side), np.int8) for side in (2, 3, 7)]


@pytest.fixture
def spend(monkeypatch):
    clock = types.SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(stopwatch, "time", clock)

    def spend(seconds, result):
        clock.now += seconds
        return result

    return spend


def sample_of(contender, task):
    """The driver checks the answers too."""
    entries = []
    journal = types.SimpleNamespace(add=entries.append)
    stopwatch.Stopwatch(contender, GRIDS, journal).run(warm_up=False)
    ended = list(map(stopwatch.TimedCall._make, entries[1::2]))
    driver = FunctionDriver(contender)
    driver._worker = types.SimpleNamespace(run=lambda *_, **__: (ended, None))
    return driver.run(Workload(task, GRIDS, time_limit=60))


def test_a_sample_is_the_mean_time_of_the_search_alone(spend):
    contender = Contender(
        search=lambda grid: spend(len(grid), fastboard.solve(grid)),
        prepare=lambda grid: spend(100, grid),
        read=lambda _grid, cost: spend(1000, cost),
    )
    assert sample_of(contender, "solve") == 4


@pytest.mark.parametrize("kind", ["generator", "cells", "cost", "rows"])
def test_the_clock_runs_until_a_lazy_answer_is_whole(spend, kind):
    def generator(grid):
        yield from spend(5, fastboard.route(grid).cells.tolist())

    class Cost:
        def __init__(self, grid):
            self.grid = grid

        cost = property(lambda self: spend(5, fastboard.solve(self.grid)))

    def rows(grid):
        class First(collections.UserList):
            def __array__(self, dtype=None, copy=None):
                return spend(5, fastboard.cost_map(grid)[0])

        return [First(), *fastboard.cost_map(grid)[1:]]

    task, solver = {
        "generator": ("route", generator),
        "cells": ("route", lambda grid: types.SimpleNamespace(cells=generator(grid))),
        "cost": ("solve", Cost),
        "rows": ("cost_map", rows),
    }[kind]
    assert sample_of(_rival(task, solver), task) == 5


@pytest.mark.parametrize(
    ("seconds", "repeat", "runs"), [(0.001, None, 41), (0.03, None, 9), (9, None, 7), (9, 5, 5)]
)
def test_a_slow_contender_has_fewer_runs_unless_they_are_given(seconds, repeat, runs):
    timings = take_turns({"only": itertools.repeat(seconds).__next__}, 4, repeat)
    assert timings["only"].runs == [seconds] * runs


def test_a_kernels_row_times_that_kernel_on_those_threads(monkeypatch):
    asked = {}
    monkeypatch.setitem(checking.TASKS, "route", lambda _grid, **options: asked.update(options))
    kernel_contender("route", "flat", 3).search(None)
    assert asked == {"kernel": "flat", "threads": min(3, cores())}
