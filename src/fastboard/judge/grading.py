"""Scoring an entrant's program."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..language import N_, Message
from .allowance import Allowance
from .build import build, is_c_or_cpp
from .case import Case
from .compiling import CompileError, Submission
from .denials import denial_hint
from .diagnosis import diagnose
from .entrants import Entrant
from .hunt import Finding, first_failure
from .program import Program
from .runner import Runner
from .verdict import Limits, Run, Verdict

_MOST_NAMED = 3


@dataclass(frozen=True)
class Grade:
    name: str
    runs: list[Run]  # one for each test
    finding: Finding | None = None
    why_unbuilt: str | Message | None = None
    denial: Message | None = None  # a hint that its compiler was refused something

    @property
    def score(self) -> float:
        """Every test weighs the same. A whole score is an int, and prints as one."""
        score = round(100 * sum(run.passed for run in self.runs) / len(self.runs), 2)
        return int(score) if score.is_integer() else score

    @property
    def verdict(self) -> Verdict:
        if self.why_unbuilt is not None:
            return Verdict.COMPILE_ERROR
        return self.finding.run.verdict if self.finding else Verdict.ACCEPTED


def grade(
    entrant: Entrant,
    runner: Runner,
    tests: Sequence[Case],
    hunted: Sequence[Case],
    limits: Limits,
    flags: Sequence[str],
    private: Collection[Path],
) -> Grade:
    """`tests` give the score. A counterexample is sought in `hunted` first, whatever the score.

    What is not the entrant's fault earns no score: it is raised as an InputError or an OSError.
    """
    source = entrant.source
    if source is None:
        names = list(entrant.misnamed[:_MOST_NAMED])
        if len(entrant.misnamed) > _MOST_NAMED:
            names.append("...")
        text = N_("found {names}, but no {name}/chess.cpp or {name}.cpp, in any language")
        return _unbuilt(entrant, tests, Message(text, names=", ".join(names), name=entrant.name))
    own_flags = flags if is_c_or_cpp(source) else ()
    home = None if entrant.folder is None else source.absolute().parent
    allowance = Allowance(home, [entrant.folder or source], private)
    submission = Submission(runner, source, own_flags, limits.megabytes, allowance)
    try:
        launch = build(submission)
    except CompileError as error:
        return _unbuilt(entrant, tests, error.said, denial_hint(submission, str(error)))
    program = Program(runner, launch, limits)
    runs = list(program.judge_all(tests))
    found = first_failure(program.judge_all(hunted))
    failure = first_failure([found, *runs] if found else runs)
    if failure is None:
        return Grade(entrant.name, runs)
    return Grade(entrant.name, runs, diagnose(submission, program, failure))


def _unbuilt(
    entrant: Entrant, tests: Sequence[Case], why: str | Message, denial: Message | None = None
) -> Grade:
    runs = [Run(case, Verdict.COMPILE_ERROR) for case in tests]
    return Grade(entrant.name, runs, why_unbuilt=why, denial=denial)
