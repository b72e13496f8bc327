"""The limits of a run, and what came of it."""

import enum
from dataclasses import dataclass

from .case import Case

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """For each board. The defaults are the contest's."""

    seconds: float = 1.0
    megabytes: int = 256


class Verdict(enum.StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    TIME_LIMIT = "time limit"
    MEMORY_LIMIT = "memory limit"
    RUNTIME_ERROR = "runtime error"
    OUTPUT_LIMIT = "output limit"
    NO_OUTPUT = "no output"
    COMPILE_ERROR = "compile error"
    UNSTEADY = "unsteady"
    BAD_TEST = "bad test file"


@dataclass(frozen=True)
class Run:
    case: Case
    verdict: Verdict
    output: bytes = b""
    errors: bytes = b""
    status: int | None = None  # None if it had to be stopped
    seconds: float = 0.0
    megabytes: float = 0.0

    @property
    def passed(self) -> bool:
        return self.verdict == Verdict.ACCEPTED
