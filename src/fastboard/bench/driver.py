"""A driver takes one contender through a task: its process, its trial, and its answers."""

import contextlib
import statistics
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from ..board.arrays import Grid
from ..errors import InputError
from .answers import ArrayAnswer, condensed
from .checking import mistake, right_answer, small_board, trial_boards
from .contender import CannotCopy, Contender, Failure
from .resident import MemoryUse
from .stopwatch import TimedCall
from .variants import variant
from .worker import Start, Worker

_MOST_BYTES_TO_COPY = 2**28  # to each of our own contenders
_REPEATS = "the board has too few coloured cells to vary, so a cache could have helped"


@dataclass(frozen=True)
class Workload:
    """One task on the boards of one kind."""

    task: str
    grids: list[Grid]
    time_limit: float  # for each board

    @cached_property
    def answers(self) -> list[object]:
        return [condensed(right_answer(self.task, grid)) for grid in self.grids]


class Driver(Protocol):
    """Of a function or a program. `warm_up`, `run` and `memory` may raise a Failure."""

    threads: int | None
    remark: str | None  # about the last workload

    def start(self) -> None:
        """Get ready, without waiting."""

    def warm_up(self, workload: Workload) -> None: ...

    def run(self, workload: Workload) -> float:
        """The mean seconds a board."""

    def memory(self, workload: Workload) -> MemoryUse | None: ...

    def close(self) -> None:
        """It can be started again."""


class FunctionDriver:
    """Its process lasts through all the workloads, so that it imports and compiles only once."""

    def __init__(self, contender: Contender) -> None:
        self.threads, self._contender = contender.threads, contender
        self.remark: str | None = None
        self._start = Start.COPY if contender.was_given_as_object else Start.IMPORT
        self._worker: Worker | None = None
        self._has_passed_trial = False
        self._failed_trial: Failure | None = None

    def start(self) -> None:
        if not (self._worker or self._failed_trial or self._contender.was_given_as_object):
            self._worker = Worker(self._contender, self._start)

    def require_import(self) -> None:
        """A name that leads to no function is bad input, not a lost race."""
        if word := self._contender.word:
            self.start()
            assert self._worker
            try:
                self._worker.wait_until_ready()
            except Failure as failure:
                named = failure.note if word in failure.note else f"cannot import {word}: {failure}"
                raise InputError(named) from None

    def shares(self, board_bytes: int) -> bool:
        """Whether boards of so many bytes are left where they are, for a fork to read."""
        is_vast = board_bytes > _MOST_BYTES_TO_COPY
        return is_vast and sys.platform == "linux" and not self._contender.is_users

    def warm_up(self, workload: Workload) -> None:
        """Only a function that cannot be copied is started again. Any other failure stands."""
        if self._failed_trial:
            raise self._failed_trial
        self.remark = None
        try:
            self._warm_up(workload)
        except Failure as failure:
            self.close()
            if isinstance(failure, CannotCopy) and self._start is Start.COPY:
                self._start = Start.FORK if sys.platform == "linux" else Start.IMPORT
                return self.warm_up(workload)
            if self._contender.is_users and not self._has_passed_trial:
                self._failed_trial = failure
            raise

    def run(self, workload: Workload) -> float:
        try:
            calls = self._checked_run(workload)
        except Failure:
            self.close()  # at once, or one that is still busy would slow the rest
            raise
        if any(call.is_repeat for call in calls):
            self.remark = _REPEATS
        return statistics.fmean(call.seconds or 0 for call in calls)

    def memory(self, workload: Workload) -> MemoryUse | None:
        """In a new interpreter, which has no memory left over to use again."""
        start = Start.IMPORT if self._start is Start.FORK else self._start
        small, first = small_board(), workload.grids[0]
        try:
            with contextlib.closing(Worker(self._contender, start)) as worker:
                worker.wait_until_ready()
                _try_on(worker, workload, "the first in a new process", small)  # for a compiler
                worker.load([first])
                with on_trial("the one that memory is measured on", first):
                    used, answer = worker.weigh(workload.time_limit)
                    if fault := mistake(first, answer, workload.answers[0]):
                        raise Failure("wrong", fault)
        except Failure as failure:
            # Imported in place of a fork, it may lack some state that it relies on.
            lacks_state = start is not self._start and failure.status == "error"
            if not (lacks_state or isinstance(failure, CannotCopy)):
                raise
            self.remark = "; ".join(filter(None, [self.remark, f"memory not measured: {failure}"]))
            return None
        return used

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _warm_up(self, workload: Workload) -> None:
        if self.shares(sum(grid.nbytes for grid in workload.grids)):
            self.close()
            self._worker = Worker(self._contender, Start.FORK, workload.grids)
        else:
            self._worker = self._worker or Worker(self._contender, self._start)
            self._worker.wait_until_ready()
            if self._contender.is_users and not self._has_passed_trial:
                for purpose, grid in trial_boards(workload.grids[0]):
                    _try_on(self._worker, workload, purpose, grid)
                self._has_passed_trial = True
            self._worker.load(workload.grids)
        self._checked_run(workload, warm_up=True)

    def _checked_run(self, workload: Workload, *, warm_up: bool = False) -> list[TimedCall]:
        """A wrong answer counts before a crash or a hang that came after it."""
        assert self._worker
        calls, failure = self._worker.run(workload.time_limit, warm_up=warm_up)
        for call in calls:
            if call.seconds is not None:
                self._check(workload, call, can_ask_again=not failure)
        if failure:
            if calls:
                failure.board = variant(workload.grids[calls[-1].board], calls[-1].variant)
            raise failure
        return calls

    def _check(self, workload: Workload, call: TimedCall, can_ask_again: bool) -> None:
        grid, right = workload.grids[call.board], workload.answers[call.board]
        if call.variant:
            grid = variant(grid, call.variant)
            right = condensed(right_answer(workload.task, grid))
        if fault := mistake(grid, call.answer, right):
            if isinstance(call.answer, ArrayAnswer) and isinstance(right, ArrayAnswer):
                fault = (can_ask_again and self._wrong_cell(workload, grid)) or "gave a wrong map"
            which = f"a variant of board {call.board}" if call.variant else f"board {call.board}"
            raise Failure("wrong", f"{fault} on {which}", grid)

    def _wrong_cell(self, workload: Workload, grid: Grid) -> str | None:
        assert self._worker
        with contextlib.suppress(Failure):  # it has been wrong, whatever it does now
            again = self._worker.ask(grid, workload.time_limit)
            return mistake(grid, again, right_answer(workload.task, grid))
        return None


def _try_on(worker: Worker, workload: Workload, purpose: str, grid: Grid) -> None:
    with on_trial(purpose, grid):
        answer = worker.ask(grid, workload.time_limit)
        if fault := mistake(grid, answer, right_answer(workload.task, grid)):
            raise Failure("wrong", fault)


@contextlib.contextmanager
def on_trial(purpose: str, grid: Grid) -> Iterator[None]:
    """A failure within says which board it was."""
    try:
        yield
    except Failure as failure:
        note = failure.note.rstrip(",")
        failure.note = "{}; the board is {}×{}: {}".format(note, *grid.shape, purpose)
        failure.board = grid
        raise
