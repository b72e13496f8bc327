"""Running the program under test on one case, and giving the verdict."""

import contextlib
import enum
import os
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .case import Case
from .processes import running

INPUT_NAME, OUTPUT_NAME = "chess.in", "chess.out"
OUTPUT_LIMIT = 2**20
_CHATTER_LIMIT = 2**26  # for the streams that are not judged
_POLL_SECONDS = 0.01
_COMPILERS = {".cpp": "g++", ".cc": "g++", ".cxx": "g++", ".c": "gcc"}


class Verdict(enum.StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    TIME_LIMIT = "time limit"
    RUNTIME_ERROR = "runtime error"
    OUTPUT_LIMIT = "output limit"
    NO_OUTPUT = "no output"


@dataclass(frozen=True)
class Run:
    case: Case
    verdict: Verdict
    output: bytes
    errors: bytes
    status: int | None  # None if it had to be stopped

    @property
    def ending(self) -> str:
        if self.status is not None and self.status < 0:
            return f"signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}"


class Program:
    def __init__(self, command: Sequence[str], time_limit: float, file_io: bool) -> None:
        self.name = command[0]
        self.time_limit, self.file_io = time_limit, file_io
        self.command = _anchored(command) if file_io else list(command)

    def run(self, case: Case) -> Run:
        """All three streams are files, so a program that ignores or floods one blocks nothing."""
        with tempfile.TemporaryDirectory(prefix="fastboard-") as scratch:
            folder = Path(scratch)
            given, printed, errors = folder / INPUT_NAME, folder / ".stdout", folder / ".stderr"
            answer = folder / OUTPUT_NAME if self.file_io else printed
            limits = {printed: _CHATTER_LIMIT, errors: _CHATTER_LIMIT, answer: OUTPUT_LIMIT}
            given.write_bytes(case.text.encode())
            with contextlib.ExitStack() as stack:
                streams = {
                    "stdin": stack.enter_context(open(os.devnull if self.file_io else given, "rb")),
                    "stdout": stack.enter_context(open(printed, "wb")),
                    "stderr": stack.enter_context(open(errors, "wb")),
                }
                try:
                    process = stack.enter_context(
                        running(self.command, cwd=folder if self.file_io else None, **streams)
                    )
                except OSError as error:
                    raise ValueError(self._why_it_cannot_start(error)) from None
                status = self._wait(process, limits)
            output = _head(answer)
            if _over(limits):
                verdict = Verdict.OUTPUT_LIMIT
            else:
                verdict = _verdict(status, output, case.answer)
            return Run(case, verdict, output, _head(errors), status)

    def _wait(self, process: "subprocess.Popen[bytes]", limits: dict[Path, int]) -> int | None:
        deadline = time.monotonic() + self.time_limit
        while (left := deadline - time.monotonic()) > 0 and not _over(limits):
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.wait(min(left, _POLL_SECONDS))
        return None

    def _why_it_cannot_start(self, error: OSError) -> str:
        path = Path(self.name)
        if " " in self.name and not path.exists():
            return (
                f"cannot start {self.name!r}: {error.strerror}; "
                "no shell reads the command, so give its words without quotes round them all"
            )
        if compiler := _COMPILERS.get(path.suffix.lower()):
            binary = os.path.join(os.curdir, path.with_suffix(""))
            source = os.path.join(os.curdir, path) if self.name.startswith("-") else self.name
            line = shlex.join([compiler, "-O2", "-o", binary, source])
            return (
                f"{self.name} is source code; compile it with `{line}`, "
                f"then check {shlex.quote(binary)}"
            )
        advice = ""
        if path.suffix == ".py":
            advice = f"; try `{shlex.join(['python', self.name])}`"
        elif isinstance(error, FileNotFoundError) and path.name == self.name and path.is_file():
            advice = f"; try {shlex.quote(os.path.join(os.curdir, self.name))}"
        return f"cannot start {self.name}: {error.strerror}{advice}"


def _verdict(status: int | None, output: bytes, answer: int) -> Verdict:
    if status is None:
        return Verdict.TIME_LIMIT
    if status != 0:
        return Verdict.RUNTIME_ERROR
    if not output.strip():
        return Verdict.NO_OUTPUT
    return Verdict.ACCEPTED if output.rstrip() == b"%d" % answer else Verdict.WRONG_ANSWER


def _anchored(command: Sequence[str]) -> list[str]:
    """The command with its relative paths made to work from another folder."""

    def is_path(index: int, word: str) -> bool:
        if index == 0:  # a bare name is looked up on PATH
            return bool(os.path.dirname(word))
        return os.path.exists(word) and os.path.normpath(word) not in (INPUT_NAME, OUTPUT_NAME)

    return [
        os.path.join(os.getcwd(), word) if is_path(index, word) else word
        for index, word in enumerate(command)
    ]


def _over(limits: dict[Path, int]) -> bool:
    for path, limit in limits.items():
        with contextlib.suppress(OSError):
            if path.stat().st_size > limit:
                return True
    return False


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(OUTPUT_LIMIT)
