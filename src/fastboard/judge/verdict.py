"""The limits of a run, and what came of it."""

import enum
from dataclasses import dataclass

from ..language import N_
from .case import Case

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """For each board. The defaults are the contest's."""

    seconds: float = 1.0
    megabytes: int = 256


class Verdict(enum.StrEnum):
    ACCEPTED = N_("accepted")
    WRONG_ANSWER = N_("wrong answer")
    TIME_LIMIT = N_("time limit")
    MEMORY_LIMIT = N_("memory limit")
    RUNTIME_ERROR = N_("runtime error")
    OUTPUT_LIMIT = N_("output limit")
    NO_OUTPUT = N_("no output")
    COMPILE_ERROR = N_("compile error")
    UNSTEADY = N_("unsteady")
    BAD_TEST = N_("bad test file")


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
