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
from .file_names import with_wrong_names
from .hunt import Finding, first_failure, investigate
from .program import Program
from .runner import Runner
from .stored import natural_order
from .verdict import Limits, Run, Verdict

_PROBLEM = "chess"
_TEST_FOLDERS = "test", "tests", "data", "cases"
_MOST_SAMPLES = 4  # an entrant may keep the paper's samples, and a board or two besides
_NOT_HANDED_IN = ".", "__"
_MOST_NAMED = 3


class Entrant(NamedTuple):
    name: str
    source: Path | None
    misnamed: tuple[str, ...] = ()  # what was handed in, if there is no source


@dataclass(frozen=True)
class Grade:
    name: str
    runs: list[Run]  # one for each test
    finding: Finding | None = None
    why_unbuilt: str | None = None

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


def find_entrants(folder: Path, warn: Callable[[str], None]) -> list[Entrant]:
    """NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp, in any language and any letter case."""
    sources: dict[str, list[Path]] = collections.defaultdict(list)
    misnamed: dict[str, list[Path]] = collections.defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_NOT_HANDED_IN):
            continue
        if path.is_dir():
            try:
                sources[path.name] += _sources_in(path)
                if not sources[path.name]:
                    misnamed[path.name] += _misnamed_in(path)
            except OSError as error:
                warn(f"{error.filename}: {_(str(error.strerror))}")
        elif is_source(path) and path.is_file():
            sources[path.stem].append(path)
        elif path.is_file() and _has_source_suffix(path):
            misnamed[path.name.partition(".")[0]].append(path)
    if not any(sources.values()) and not any(misnamed.values()):
        text = _("{folder}: no NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp, in any language")
        raise InputError(text.format(folder=folder))
    entrants = []
    for name in sorted(sources | misnamed, key=natural_order):
        if not sources[name] and misnamed[name]:
            found = tuple(path.relative_to(folder).as_posix() for path in misnamed[name])
            entrants.append(Entrant(name, None, found))
            continue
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


def _misnamed_in(folder: Path) -> list[Path]:
    """What looks meant as a program. A folder of tests has none, though it may hold a generator."""
    files = [
        path
        for pattern in ("*", "*/*", "*/*/*")
        for path in sorted(folder.glob(pattern))
        if path.is_file()
        and not any(part.startswith(_NOT_HANDED_IN) for part in path.relative_to(folder).parts)
    ]
    inputs = sum(path.suffix.lower() == ".in" for path in files)
    if inputs > _MOST_SAMPLES or (inputs and folder.name.lower() in _TEST_FOLDERS):
        return []
    return [
        path
        for path in files
        if _has_source_suffix(path)
        or (path.stem.lower() == _PROBLEM and path.suffix.lower() in ("", ".txt", ".exe"))
    ]


def _has_source_suffix(path: Path) -> bool:
    """Also before another, as in chess.cpp.txt."""
    return any(suffix.lower() in SOURCE_SUFFIXES for suffix in path.suffixes)


def grade(
    entrant: Entrant,
    runner: Runner,
    tests: Sequence[Case],
    hunted: Sequence[Case],
    limits: Limits,
    flags: Sequence[str],
) -> Grade:
    """`tests` give the score. A counterexample is sought in `hunted` first, whatever the score."""
    if entrant.source is None:
        found_names = entrant.misnamed[:_MOST_NAMED] + ("...",) * bool(
            entrant.misnamed[_MOST_NAMED:]
        )
        text = _("found {names}, but no {name}/chess.cpp or {name}.cpp, in any language")
        return _unbuilt(
            entrant, tests, text.format(names=", ".join(found_names), name=entrant.name)
        )
    try:
        own_flags = flags if is_c_or_cpp(entrant.source) else ()
        program = Program(
            runner, build(runner, entrant.source, own_flags, limits.megabytes), limits
        )
        runs = list(program.judge_all(tests))
        found = first_failure(program.judge_all(hunted))
        failure = first_failure([found, *runs] if found else runs)
        if failure is None:
            return Grade(entrant.name, runs)
        finding = investigate(program, failure)
        finding = with_wrong_names(finding, program, runner, entrant.source, own_flags)
        return Grade(entrant.name, runs, finding)
    except ChildProcessError:  # our own helper has gone, so no later grade would be true
        raise
    except (CompileError, InputError, OSError) as error:  # or unreadable, or it cannot start
        return _unbuilt(entrant, tests, str(error))


def _unbuilt(entrant: Entrant, tests: Sequence[Case], why: str) -> Grade:
    return Grade(
        entrant.name, [Run(case, Verdict.COMPILE_ERROR) for case in tests], why_unbuilt=why
    )
