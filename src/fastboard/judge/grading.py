"""Finding a class's programs, and scoring each."""

import collections
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..language import _
from .build import SOURCE_SUFFIXES, CompileError, build, is_c_or_cpp, is_source
from .case import Case
from .hunt import Finding, first_failure, investigate
from .program import Program
from .runner import Runner
from .stored import natural_order
from .verdict import Limits, Run, Verdict

_PROBLEM = "chess"


class Entrant(NamedTuple):
    name: str
    source: Path


@dataclass(frozen=True)
class Grade:
    name: str
    runs: list[Run]  # one for each test
    finding: Finding | None = None
    compiler_said: str | None = None  # if it failed to build

    @property
    def score(self) -> float:
        """Every test weighs the same. A whole score is an int, and prints as one."""
        score = round(100 * sum(run.passed for run in self.runs) / len(self.runs), 2)
        return int(score) if score.is_integer() else score

    @property
    def verdict(self) -> Verdict:
        if self.compiler_said is not None:
            return Verdict.COMPILE_ERROR
        return self.finding.run.verdict if self.finding else Verdict.ACCEPTED


def find_entrants(folder: Path, warn: Callable[[str], None]) -> list[Entrant]:
    """NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp, in any language and any letter case."""
    sources: dict[str, list[Path]] = collections.defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__")):
            continue
        if path.is_dir():
            try:
                sources[path.name] += _sources_in(path)
            except OSError as error:
                warn(f"{error.filename}: {_(str(error.strerror))}")
        elif is_source(path) and path.is_file():
            sources[path.stem].append(path)
    if not any(sources.values()):
        text = _("{folder}: no NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp, in any language")
        raise InputError(text.format(folder=folder))
    entrants = []
    for name in sorted(sources, key=natural_order):
        if not sources[name]:
            text = _("{name} is left out: it holds no chess.cpp, nor one in another language")
            warn(text.format(name=folder / name))
            continue
        source = min(sources[name], key=lambda path: SOURCE_SUFFIXES.index(path.suffix.lower()))
        if len(sources[name]) > 1:
            warn(_("{name} has several sources; {used} is graded").format(name=name, used=source))
        entrants.append(Entrant(name, source))
    return entrants


def _sources_in(folder: Path, deeper: bool = True) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if deeper and path.name.lower() == _PROBLEM and path.is_dir():
            yield from _sources_in(path, deeper=False)
        elif path.is_file() and (
            path.name == "Main.java" or (path.stem.lower() == _PROBLEM and is_source(path))
        ):
            yield path


def grade(
    entrant: Entrant,
    runner: Runner,
    tests: Sequence[Case],
    hunted: Sequence[Case],
    limits: Limits,
    flags: Sequence[str],
) -> Grade:
    """`tests` give the score. A counterexample is sought in `hunted` first, whatever the score."""
    try:
        own_flags = flags if is_c_or_cpp(entrant.source) else ()
        program = Program(
            runner, build(runner, entrant.source, own_flags, limits.megabytes), limits
        )
        runs = list(program.judge_all(tests))
        found = first_failure(program.judge_all(hunted))
        failure = first_failure([found, *runs] if found else runs)
        return Grade(entrant.name, runs, investigate(program, failure) if failure else None)
    except ChildProcessError:  # our own helper has gone, so no later grade would be true
        raise
    except (CompileError, InputError, OSError) as error:  # or unreadable, or it cannot start
        runs = [Run(case, Verdict.COMPILE_ERROR) for case in tests]
        return Grade(entrant.name, runs, compiler_said=str(error))
