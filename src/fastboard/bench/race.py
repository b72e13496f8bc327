"""A whole benchmark: each task on each kind of board, as rows."""

from __future__ import annotations

import contextlib
import math
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

from ..board.arguments import whole_number
from .checking import right_answer, saved_counterexample
from .comparison import with_speed_ups
from .contender import Failure
from .driver import Driver, Workload
from .estimates import log_time
from .kinds import GIVEN, BoardKind
from .lineup import Lineup
from .machine import processor_name, versions
from .plan import given_boards, planned_kinds, time_limit_for
from .rows import Row
from .solvers import Rival
from .timing import Timing, take_turns

_MOST_BOARDS_FOR_A_PROGRAM = 4  # a new process has learnt nothing, and is slow to start

# Short names, so that `help` shows a signature that can be read.
Int: TypeAlias = SupportsIndex
Count: TypeAlias = Int | None
Ints: TypeAlias = Int | Iterable[Int] | None
Sizes: TypeAlias = Int | str | Iterable[Int | str | tuple[Int, Int]] | None
Odds: TypeAlias = SupportsFloat | Iterable[SupportsFloat] | None
Time: TypeAlias = float | None
Name: TypeAlias = str | None
Names: TypeAlias = str | Iterable[str] | None
Argv: TypeAlias = Sequence[str]
Who: TypeAlias = Mapping[str, Rival] | Names
Hook: TypeAlias = Callable[[Any], object] | None


def run(
    sizes: Sizes = None,
    densities: Odds = None,
    *,
    families: Names = None,
    board: Any = None,
    task: Names = "solve",
    against: Who = None,
    command: Argv = (),
    baseline: Name = None,
    kernel: Names = None,
    threads: Ints = None,
    repeat: Count = None,
    boards: Count = None,
    seed: Int = 0,
    time_limit: Time = None,
    memory: bool = False,
    progress: Hook = None,
    finished: Hook = None,
) -> list[Row]:
    """Race our kernels and their rivals, as `fastboard bench` does, and return its rows.

    `sizes`, `densities` and `families` choose the random boards, and `seed` their seeds.
    `board` is a file or a board of your own, a list of them, or a mapping from their names.
    `task` is "solve", "route" or "cost_map".
    `against` maps names to functions, each of which takes an int8 array and returns the
    cost. It also takes the words of `--against`. Each contender runs in a process of its own.
    `command` is the words of a program that reads contest text and prints the cost.
    `baseline` names the contender that every speed-up is over.
    `kernel` keeps only those of our kernels, and `threads` gives each up to so many threads.
    Each of the above but `seed`, `command` and `baseline` takes one value or several.

    `repeat` is the number of timed runs, and `boards` the number of boards in a run.
    `time_limit` is in seconds, for each board. `memory=True` measures peak memory too.
    `progress` is called with a line that says what is being done.
    As each kind of board ends, `finished` is called with all the rows so far.

    >>> rows = run(["8x30"], 0.7, against="heap", kernel="flat", repeat=1)
    >>> [(row["solver"], row["columns"], row["status"]) for row in rows]
    [('heap', 30, 'ok'), ('flat', 30, 'ok')]
    """
    given = given_boards(board)
    kinds = planned_kinds(sizes, densities, families, list(given))
    limits = {kind: time_limit_for(kind, time_limit) for kind in kinds}
    runs = None if repeat is None else whole_number("repeat", repeat, least=1)
    chosen_count = None if boards is None else whole_number("boards", boards, least=1)
    first_seed = whole_number("seed", seed, least=0)

    def count_of(kind: BoardKind) -> int:
        if kind in given:
            return 1
        most = _MOST_BOARDS_FOR_A_PROGRAM if lineup.has_programs else kind.usual_count
        return chosen_count or min(kind.usual_count, most)

    def workload_of(task: str, kind: BoardKind) -> Workload:
        seeds = range(first_seed, first_seed + count_of(kind))
        grids = [given[kind]] if kind in given else list(map(kind.board, seeds))
        return Workload(task, grids, limits[kind])

    rows: list[Row] = []
    with contextlib.closing(Lineup(kinds, task, against, kernel, threads, command)) as lineup:
        if baseline is not None:
            lineup.require_baseline(baseline, kinds)
        for kind in kinds:
            lineup.require_memory(kind, count_of(kind))
        lineup.require_imports()
        jobs = [(name, kind) for name in lineup.tasks for kind in kinds]
        for number, (name, kind) in enumerate(jobs, 1):
            if progress:
                progress(f"{number} of {len(jobs)}: {name}, {kind}")
            drivers = lineup.drivers(name, kind)
            new_rows = _race(workload_of(name, kind), kind, first_seed, drivers, rows, runs, memory)
            rows = with_speed_ups(rows + new_rows, baseline)
            if finished:
                finished(rows)
            if kind == kinds[-1]:
                lineup.close()
    return rows


def _race(
    workload: Workload,
    kind: BoardKind,
    seed: int,
    drivers: Mapping[str, Driver],
    earlier: list[Row],
    repeat: int | None,
    memory: bool,
) -> list[Row]:
    left_out = _too_slow_already(earlier, workload.task, kind)
    entered = {solver: each for solver, each in drivers.items() if solver not in left_out}
    timings = left_out | _timings(workload, entered, repeat)
    cost = right_answer("solve", workload.grids[0])
    have_counterexamples = {
        (row["task"], row["solver"]) for row in earlier if row["counterexample"]
    }
    rows = []
    for solver, driver in drivers.items():
        timing, used = timings[solver], None
        if memory and not timing.failure:
            try:
                used = driver.memory(workload)
            except Failure as failure:
                timing = Timing(failure=failure)
        row = _row(workload, kind, seed, cost, solver, driver, timing)
        if used:
            row["peak_megabytes"], row["added_megabytes"] = used.peak / 1e6, used.added / 1e6
        board = timing.failure.board if timing.failure else None
        if board is not None and (workload.task, solver) not in have_counterexamples:
            with contextlib.suppress(OSError):  # a full disk must not end the race
                row["counterexample"] = saved_counterexample(board)
        rows.append(row)
    return rows


def _too_slow_already(rows: list[Row], task: str, kind: BoardKind) -> dict[str, Timing]:
    failure = Failure("timeout", "not run, since a smaller board took too long")
    return {
        row["solver"]: Timing(failure=failure)
        for row in rows
        if row["status"] == "timeout"
        and (row["task"], row["family"], row["density"]) == (task, kind.family, kind.density)
        and kind.family != GIVEN
        and row["rows"] <= kind.shape[0]
        and row["columns"] <= kind.shape[1]
    }


def _timings(
    workload: Workload, drivers: Mapping[str, Driver], repeat: int | None
) -> dict[str, Timing]:
    for driver in drivers.values():
        driver.start()
    failed, runs = {}, dict[str, Callable[[], float]]()
    for solver, driver in drivers.items():
        try:
            driver.warm_up(workload)
            runs[solver] = partial(driver.run, workload)
        except Failure as failure:
            failed[solver] = Timing(failure=failure)
    return failed | take_turns(runs, len(workload.grids), repeat)


def _row(
    workload: Workload,
    kind: BoardKind,
    seed: int,
    cost: int,
    solver: str,
    driver: Driver,
    timing: Timing,
) -> Row:
    best = min(timing.runs, default=None)
    return Row(
        task=workload.task,
        size=max(kind.shape),
        rows=kind.shape[0],
        columns=kind.shape[1],
        family=kind.family,
        density=kind.density,
        board=kind.name,
        seed=seed,
        boards=len(workload.grids),
        cost=cost,
        solver=solver,
        threads=driver.threads,
        status=timing.failure.status if timing.failure else "ok",
        runs=len(timing.runs),
        samples=timing.runs,
        seconds=best,
        typical_seconds=best and math.exp(log_time(timing.runs).mean),
        median_seconds=statistics.median(timing.runs) if timing.runs else None,
        spread=timing.spread if timing.runs else None,
        cells_per_second=best and kind.cells / best,
        speed_up=None,
        speed_up_low=None,
        speed_up_high=None,
        baseline=None,
        peak_megabytes=None,
        added_megabytes=None,
        note=timing.failure.note if timing.failure else driver.remark,
        counterexample=None,
        processor=processor_name(),
        version=versions()["fastboard"],
    )
