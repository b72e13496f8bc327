"""Timing contenders in turns, with every answer checked."""

import contextlib
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .contender import Contender, difference
from .memory import Memory
from .worker import Failure, Run, Worker

FEWEST_RUNS, _MOST_RUNS = 3, 9
_ENOUGH_SECONDS = 1.5


@dataclass
class Timing:
    status: str = "ok"
    note: str | None = None  # what went wrong
    runs: list[float] = field(default_factory=list)  # each one's mean seconds a board
    memory: Memory | None = None

    @property
    def spread(self) -> float:
        """The interquartile range, as a share of the median."""
        if len(self.runs) < 2:
            return 0.0
        low, median, high = statistics.quantiles(self.runs, method="inclusive")
        return (high - low) / median


def race(
    contenders: Mapping[str, Contender],
    boards: Sequence[Any],
    expected: Sequence[object] = (),
    *,
    files: Sequence[Any] = (),
    repeat: int | None = None,
    time_limit: float,
    warm_up: bool = True,
) -> dict[str, Timing]:
    """They take turns, so that a slow spell of the machine falls on all alike.

    Programs get `files`, the boards as text. With nothing `expected`, all must agree with the
    first. With no `repeat`, a slow contender has fewer runs than a quick one.
    """
    timings = {name: Timing() for name in contenders}
    answers = dict(enumerate(expected))
    workers: dict[str, Worker] = {}

    def take_turn(name: str, warming_up: bool) -> None:
        try:
            if name not in workers:
                given = files if contenders[name].is_program else boards
                workers[name] = Worker(contenders[name], given)
            run = workers[name].run(time_limit, warm_up=warming_up)
            _check(run, answers, len(boards))
        except Failure as failure:
            timings[name] = Timing(failure.status, failure.note)
            if name in workers:
                workers.pop(name).close()
        else:
            timings[name].memory = run.memory
            if not warming_up:
                timings[name].runs.append(statistics.fmean(run.seconds))

    def is_due(timing: Timing) -> bool:
        if timing.status != "ok":
            return False
        has_had_enough = sum(timing.runs) * len(boards) > _ENOUGH_SECONDS
        return len(timing.runs) < (repeat or (FEWEST_RUNS if has_had_enough else _MOST_RUNS))

    try:
        for name in contenders if warm_up else ():
            take_turn(name, warming_up=True)
        while due := [name for name in contenders if is_due(timings[name])]:
            for name in due:
                take_turn(name, warming_up=False)
    finally:
        for worker in workers.values():
            worker.close()
    return timings


def memory_of(contender: Contender, board: Any, time_limit: float) -> Memory:
    """Of one search in a new process, which has no memory left over to use again."""
    with contextlib.closing(Worker(contender, [board], fresh=True)) as worker:
        return worker.run(time_limit, warm_up=True).memory


def _check(run: Run, expected: dict[int, object], boards: int) -> None:
    for number, answer in enumerate(run.answers):
        index = number % boards
        if answer != expected.setdefault(index, answer):
            raise Failure("wrong", f"gave {difference(answer, expected[index])} on board {index}")
