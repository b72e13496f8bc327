"""Running the program under test, and giving verdicts that can be trusted."""

import contextlib
import dataclasses
import os
from collections.abc import Generator, Iterable
from pathlib import Path

from ..errors import InputError
from .case import Case
from .launch import Launch
from .runner import CannotStart, Runner
from .scratch import Scratch
from .supervisor import Order, Outcome
from .verdict import MEGABYTE, Limits, Run, Verdict

ANSWER_LIMIT = MEGABYTE
DISK_LIMIT = 64 * MEGABYTE  # for streams and files together
_KEPT_BYTES = 2**13  # of each end of a stream
_COLD_START_SECONDS = 2
_RUNS_AHEAD = 32
_JAVA_HEAP_FULL = b"java.lang.OutOfMemoryError"


class Program:
    """It may use chess.in and chess.out or the standard streams; with `file_io`, only the files."""

    def __init__(
        self, runner: Runner, launch: Launch, limits: Limits, file_io: bool = False
    ) -> None:
        self.limits, self.file_io = limits, file_io
        self._runner, self._launch = runner, launch
        self._spare_folders: list[Scratch] = []
        self._grace = _COLD_START_SECONDS

    def judge_all(self, cases: Iterable[Case]) -> Generator[Run, None, None]:
        """`judge` for each case in order, on every core if that is safe."""
        if self._launch.one_at_a_time:
            yield from map(self.judge, cases)
        else:
            yield from map(self._confirmed, self._runner.spread(self.run, cases, _RUNS_AHEAD))

    def judge(self, case: Case) -> Run:
        """A failure counts only if it happens twice."""
        return self._confirmed(self.run(case))

    def run(self, case: Case, *, alone: bool = False) -> Run:
        """One run. The first may overstay, so that a cold start gets to fill its caches."""
        grace, self._grace = self._grace, 0
        try:
            scratch = self._spare_folders.pop()
        except IndexError:
            scratch = Scratch(self._runner.new_folder, self._launch.home)
        scratch.input.write_bytes(case.text.encode())
        try:
            outcome = self._runner.run(self._order(scratch, grace), alone=alone)
        except CannotStart as error:
            raise InputError(self._launch.why_it_cannot_start(error)) from None
        output, errors = _head(scratch.output), both_ends(scratch.stderr)
        if not (self.file_io or output.strip()):
            output = _head(scratch.stdout)
        scratch.clear()
        self._spare_folders.append(scratch)
        verdict = self._verdict(outcome, output, errors, case.answer)
        megabytes = outcome.memory / MEGABYTE
        return Run(
            case, verdict, output[:_KEPT_BYTES], errors, outcome.status, outcome.seconds, megabytes
        )

    def _confirmed(self, first: Run) -> Run:
        """Lateness may be the machine's doing, so it is forgiven if a run alone is in time."""
        if first.verdict == Verdict.TIME_LIMIT:
            first = self.run(first.case, alone=True)
        if first.verdict in (Verdict.ACCEPTED, Verdict.TIME_LIMIT):
            return first
        second = self.run(first.case)
        if second.verdict == Verdict.TIME_LIMIT:
            second = self.run(first.case, alone=True)
        return dataclasses.replace(first, verdict=Verdict.UNSTEADY) if second.passed else first

    def _order(self, scratch: Scratch, grace: float) -> Order:
        environment = self._launch.environment
        if self._runner.confined:
            environment = environment | {"TMPDIR": str(scratch.folder)}
        writable = scratch.folder, scratch.stdout, scratch.stderr, os.devnull
        return Order(
            command=self._launch.words_in(scratch.folder),
            environment=environment,
            access=self._launch.access._replace(writable=list(map(str, writable))),
            folder=str(scratch.folder),
            stdin=os.devnull if self.file_io else str(scratch.input),
            stdout=str(scratch.stdout),
            stderr=str(scratch.stderr),
            watched=str(scratch.root),
            seconds=self.limits.seconds + grace,
            memory=self.limits.megabytes * MEGABYTE,
            stack=self.limits.megabytes * MEGABYTE,
            disk=DISK_LIMIT,
        )

    def _verdict(self, outcome: Outcome, output: bytes, errors: bytes, answer: int) -> Verdict:
        if outcome.disk > DISK_LIMIT or len(output) > ANSWER_LIMIT:
            return Verdict.OUTPUT_LIMIT
        if outcome.memory > self.limits.megabytes * MEGABYTE:
            return Verdict.MEMORY_LIMIT
        if outcome.seconds > self.limits.seconds:
            return Verdict.TIME_LIMIT
        if outcome.status is None:  # stopped for files that it has since removed
            return Verdict.OUTPUT_LIMIT
        if outcome.status != 0:
            return Verdict.MEMORY_LIMIT if _JAVA_HEAP_FULL in errors else Verdict.RUNTIME_ERROR
        if not output.strip():
            return Verdict.NO_OUTPUT
        return Verdict.ACCEPTED if output.rstrip() == b"%d" % answer else Verdict.WRONG_ANSWER


def both_ends(path: Path) -> bytes:
    """A long stream without its middle: the cause of a crash comes first or last."""
    with contextlib.suppress(OSError):  # the program may have taken our right to read it
        if (size := path.stat().st_size) and path.is_file():
            with path.open("rb") as file:
                head = file.read(_KEPT_BYTES)
                file.seek(max(len(head), size - _KEPT_BYTES))
                return head + file.read(_KEPT_BYTES)
    return b""


def _head(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        if path.is_file():  # opening a pipe would wait for ever
            with path.open("rb") as file:
                return file.read(ANSWER_LIMIT + 1)
    return b""
