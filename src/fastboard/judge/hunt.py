"""From many runs to one counterexample, and to what is known about it."""

import dataclasses
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from ..language import Message
from .case import Case
from .program import Program
from .shrink import MOST_RUNS, closed_up, shrink
from .verdict import Run, Verdict

# Other failures are too slow to shrink, and one that fills the memory is slow enough.
_SHRINKING_RUNS = {
    Verdict.WRONG_ANSWER: MOST_RUNS,
    Verdict.RUNTIME_ERROR: MOST_RUNS,
    Verdict.NO_OUTPUT: MOST_RUNS,
    Verdict.MEMORY_LIMIT: MOST_RUNS // 10,
}
_MOST_CELLS_SHRUNK = 10**5
_MOST_SMALL_CELLS = 200
_SECONDS_ON_LARGE_BOARDS = 10.0  # or a slow program could take a second on each of hundreds
_LAST_TRIES = 4
_LONGEST_SMALL_SIDE = 20
_MOST_EDGE_TRIES = 100


@dataclass(frozen=True)
class Finding:
    run: Run  # on the board to show
    origin: Case  # the board that failed first
    at_edge: bool = False  # the side of the board seems to be the cause
    wrong_names: tuple[str, ...] = ()  # of files that it opens, if they are the cause
    denial: Message | None = None  # a hint that it was refused something

    @property
    def counterexample(self) -> str | None:
        return None if self.run.verdict == Verdict.UNSTEADY else self.run.case.text


def first_failure(runs: Iterable[Run]) -> Run | None:
    """An unsteady run is the last resort, since it gives no board that always fails."""
    unsteady = None
    for run in runs:
        if run.verdict == Verdict.UNSTEADY:
            unsteady = unsteady or run
        elif not run.passed:
            return run
    return unsteady


def investigate(program: Program, first: Run) -> Finding:
    if first.verdict not in _SHRINKING_RUNS or len(first.case.lines) > _MOST_CELLS_SHRUNK:
        return Finding(first, first.case)

    seconds_left = _SECONDS_ON_LARGE_BOARDS

    def judge(case: Case) -> Run:
        """Only a failure that would be kept is worth a second run."""
        nonlocal seconds_left
        is_large = len(case.lines) > _MOST_SMALL_CELLS
        if is_large and seconds_left <= 0:
            return Run(case, Verdict.TIME_LIMIT)  # which is never the verdict sought
        run = program.run(case)
        if is_large:
            seconds_left -= run.seconds
        return program.run(case) if run.verdict == first.verdict else run

    small = shrink(first, judge, _SHRINKING_RUNS[first.verdict])
    # Among hundreds of runs, a program that fails by chance will fail twice running.
    for run in small, first:
        if not any(program.run(run.case).passed for _ in range(_LAST_TRIES)):
            return Finding(run, first.case, _fails_by_its_side(program, run.case))
    return Finding(dataclasses.replace(first, verdict=Verdict.UNSTEADY), first.case)


def _fails_by_its_side(program: Program, case: Case) -> bool:
    """A wide board, with too few cells to overflow anything, that passes once it is narrower."""
    if case.side <= _LONGEST_SMALL_SIDE or len(case.lines) > 3 * case.side:
        return False
    narrower = itertools.islice(closed_up(case), _MOST_EDGE_TRIES)
    return all(run.passed for run in program.judge_all(narrower))
