"""A whole benchmark: each task on each kind of board, as rows."""

import contextlib
import statistics
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..board.arguments import whole_number
from ..board.arrays import Grid
from ..formats import save
from ..search import solve
from .cases import Case
from .contender import Contender, answer_of
from .entries import OUR_PROGRAM, REFERENCE, SCIPY, TASKS, Rival
from .machine import processor_name, versions
from .plan import Lineup, planned_cases, time_limit_for
from .results import Row
from .timing import Timing, memory_of, race
from .worker import Failure

_MOST_BOARDS_FOR_A_PROGRAM = 4  # a new process has learnt nothing, and is slow to start
_PLAINEST_KERNEL = "flat"


def run(
    sizes: int | Iterable[int] | None = None,
    densities: float | Iterable[float] | None = None,
    *,
    families: str | Iterable[str] | None = None,
    task: str | Iterable[str] = "solve",
    against: Mapping[str, Rival] | str | Iterable[str] | None = None,
    command: Sequence[str] = (),
    threads: int | Iterable[int] | None = None,
    repeat: int | None = None,
    boards: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    memory: bool = False,
    progress: Callable[[str], object] = lambda _doing: None,
) -> list[Row]:
    """Race our kernels and their rivals, as `fastboard bench` does, and return its rows.

    `against` maps names to functions, each of which takes an int8 array and returns the
    cost. It also takes the words of `--against`. Each contender runs in a process of its own.

    >>> rows = run(16, 0.7, against={"zero": lambda grid: 0}, repeat=1)
    >>> rows[0]["status"], rows[0]["speed_up"], rows[-1]["status"]
    ('wrong', None, 'ok')
    """
    cases = planned_cases(sizes, densities, families)
    limits = {case: time_limit_for(case, time_limit) for case in cases}
    repeat = None if repeat is None else whole_number("repeat", repeat, least=1)
    boards = None if boards is None else whole_number("boards", boards, least=1)
    seed = whole_number("seed", seed, least=0)
    lineup = Lineup(cases, task, against, threads, command)
    common = {"processor": processor_name(), "version": versions()["fastboard"]}
    rows: list[Row] = []
    jobs = [(name, case) for name in lineup.tasks for case in cases]
    for number, (name, case) in enumerate(jobs, 1):
        progress(f"{number} of {len(jobs)}: {name}, {case}")
        count = min(case.usual_count, _MOST_BOARDS_FOR_A_PROGRAM) if command else case.usual_count
        grids = [case.board(seed + index) for index in range(boards or count)]
        shared = {"task": name, **case._asdict(), "seed": seed, "boards": len(grids)}
        shared["cost"] = solve(grids[0], kernel=_PLAINEST_KERNEL)
        contenders = lineup.contenders(name, case)
        left_out = _too_slow_already(rows, name, case)
        entered = {solver: each for solver, each in contenders.items() if solver not in left_out}
        timings = left_out | _timings(name, entered, grids, repeat, limits[case], memory)
        rows += (
            shared | _figures(solver, contender, timings[solver], case) | common
            for solver, contender in contenders.items()
        )
    _add_speed_ups(rows)
    return rows


def _too_slow_already(rows: list[Row], task: str, case: Case) -> dict[str, Timing]:
    return {
        row["solver"]: Timing("timeout", "not run, since a smaller board took too long")
        for row in rows
        if row["status"] == "timeout"
        and (row["task"], row["family"], row["density"]) == (task, case.family, case.density)
    }


def _timings(
    task: str,
    contenders: dict[str, Contender],
    grids: list[Grid],
    repeat: int | None,
    time_limit: float,
    memory: bool,
) -> dict[str, Timing]:
    expected = [answer_of(TASKS[task](grid, kernel=_PLAINEST_KERNEL, threads=1)) for grid in grids]
    has_program = any(contender.is_program for contender in contenders.values())
    with _as_files(grids) if has_program else contextlib.nullcontext(()) as files:
        raced = race(contenders, grids, expected, files=files, repeat=repeat, time_limit=time_limit)
    timings = {solver: replace(timing, memory=None) for solver, timing in raced.items()}
    for solver, timing in timings.items():
        if memory and timing.status == "ok" and not contenders[solver].is_program:
            try:
                timing.memory = memory_of(contenders[solver], grids[0], time_limit)
            except Failure as failure:
                timing.note = f"memory not measured: {failure.note}"
    return timings


@contextlib.contextmanager
def _as_files(grids: list[Grid]) -> Iterator[list[Path]]:
    with tempfile.TemporaryDirectory(prefix="fastboard-", ignore_cleanup_errors=True) as folder:
        files = [Path(folder, f"{index}.in") for index in range(len(grids))]
        for grid, file in zip(grids, files, strict=True):
            save(grid, file)
        yield files


def _figures(solver: str, contender: Contender, timing: Timing, case: Case) -> dict[str, Any]:
    best = min(timing.runs, default=None)
    return {
        "solver": solver,
        "threads": contender.threads,
        "status": timing.status,
        "runs": len(timing.runs),
        "seconds": best,
        "median_seconds": statistics.median(timing.runs) if timing.runs else None,
        "spread": timing.spread if timing.runs else None,
        "cells_per_second": best and case.size**2 / best,
        "speed_up": None,
        "baseline": None,
        "peak_megabytes": timing.memory and timing.memory.peak / 1e6,
        "added_megabytes": timing.memory and timing.memory.added / 1e6,
        "note": timing.note,
    }


def _add_speed_ups(rows: list[Row]) -> None:
    """One baseline serves every row: the first of the usual ones that never failed."""
    solvers = list(dict.fromkeys(row["solver"] for row in rows))
    failed = {row["solver"] for row in rows if row["status"] != "ok"}
    usual = [solver for solver in (OUR_PROGRAM, SCIPY, REFERENCE) if solver in solvers]
    usual += (solver for solver in solvers if solver.partition(", ")[0] == _PLAINEST_KERNEL)
    baseline = min(usual, key=failed.__contains__)

    def job(row: Row) -> tuple[str, Case]:
        return row["task"], Case.of(row)

    seconds = {job(row): row["seconds"] for row in rows if row["solver"] == baseline}
    for row in rows:
        row["baseline"] = baseline
        if row["seconds"] and seconds[job(row)]:
            row["speed_up"] = seconds[job(row)] / row["seconds"]
