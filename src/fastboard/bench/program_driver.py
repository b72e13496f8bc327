"""A program's part in a race. It is run and judged as `fastboard check` would."""

import contextlib
import errno
import os
import shutil
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .._core.runtime.quotas import free_memory
from ..board.arrays import Grid
from ..errors import InputError
from ..formats import dumps
from ..judge.build import is_source
from ..judge.case import Case
from ..judge.launch import Launch
from ..judge.program import Program
from ..judge.runner import Runner
from ..judge.verdict import MEGABYTE, Limits, Run, Verdict
from .checking import right_answer, trial_boards
from .contender import Failure
from .driver import Workload, on_trial
from .worker import ending

_MOST_TRAPS = 6  # each takes a new process, and `check` is there for the rest
_SHARE_OF_MEMORY = 0.75
_LONGEST_QUOTE = 100


def our_launch() -> Launch:
    return Launch([sys.executable, "-P", "-m", "fastboard", "solve"])


def typed_launch(command: Sequence[str]) -> Launch:
    launch, name = Launch.typed(command), command[0]
    if shutil.which(name) is None:
        if is_source(name) and not name.endswith(".py"):
            raise InputError(f"{name} is a source file: build it, and give the program after --")
        cause = errno.EACCES if os.path.dirname(name) and os.path.exists(name) else errno.ENOENT
        raise InputError(launch.why_it_cannot_start(OSError(cause, os.strerror(cause))))
    return launch


@dataclass(frozen=True, kw_only=True)
class _GridCase(Case):
    """A tuple for each cell would not do for millions of them."""

    grid: Grid

    @cached_property
    def answer(self) -> int:
        return int(right_answer("solve", self.grid))

    @cached_property
    def text(self) -> str:
        return dumps(self.grid)


class ProgramDriver:
    threads: int | None = None
    remark: str | None = None

    def __init__(self, launch: Launch, *, is_users: bool) -> None:
        self._launch, self._needs_trial = launch, is_users
        self._failed_trial: Failure | None = None
        self._resources = contextlib.ExitStack()

    def start(self) -> None:
        pass

    def warm_up(self, workload: Workload) -> None:
        if self._failed_trial:
            raise self._failed_trial
        self.close()
        megabytes = int(free_memory() * _SHARE_OF_MEMORY) // MEGABYTE
        runner = self._resources.enter_context(Runner())
        self._program = Program(runner, self._launch, Limits(workload.time_limit, megabytes))
        if self._needs_trial:
            self._trial(workload)
        self._seconds(workload.grids[0], " on board 0")

    def run(self, workload: Workload) -> float:
        boards = enumerate(workload.grids)
        return statistics.fmean(self._seconds(grid, f" on board {at}") for at, grid in boards)

    def memory(self, workload: Workload) -> None:
        return None

    def close(self) -> None:
        self._resources.close()

    def _trial(self, workload: Workload) -> None:
        try:
            for purpose, grid in trial_boards(workload.grids[0], _MOST_TRAPS):
                with on_trial(purpose, grid):
                    self._seconds(grid, "")
        except Failure as failure:
            self._failed_trial = failure
            raise
        self._needs_trial = False

    def _seconds(self, grid: Grid, where: str) -> float:
        run = self._program.judge(_GridCase("", len(grid), (), grid=grid))
        if run.verdict == Verdict.TIME_LIMIT:
            raise Failure.too_slow(self._program.limits.seconds, grid)
        if not run.passed:
            status, fault = _fault(run)
            raise Failure(status, fault + where, grid)
        return run.seconds


def _fault(run: Run) -> tuple[str, str]:
    match run.verdict:
        case Verdict.WRONG_ANSWER:
            printed = run.output.decode(errors="replace").rstrip()[:_LONGEST_QUOTE]
            is_number = printed.removeprefix("-").isdecimal()
            return "wrong", f"gave {printed if is_number else repr(printed)} for {run.case.answer}"
        case Verdict.NO_OUTPUT:
            return "wrong", "printed nothing"
        case Verdict.OUTPUT_LIMIT:
            return "wrong", "printed too much"
        case Verdict.UNSTEADY:
            return "wrong", "failed once and passed once"
        case Verdict.MEMORY_LIMIT:
            return "error", "ran out of memory"
    last_line = run.errors.decode(errors="replace").strip().rpartition("\n")[2][:_LONGEST_QUOTE]
    return "error", ending(run.status) + (f" ({last_line})" if last_line else "")
