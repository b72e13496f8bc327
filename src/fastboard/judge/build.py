"""Building a source file, and telling its own faults from those of the machine."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..language import N_, Message, _
from .allowance import Allowance
from .case import Case
from .compiling import LARGEST_SOURCE, Compilation, CompileError, source_text
from .denials import DENIAL
from .languages import CPP, LANGUAGES, C, Language
from .launch import Launch
from .program import Program
from .runner import Runner
from .verdict import MEGABYTE, Limits, Verdict

SOURCE_SUFFIXES = tuple(LANGUAGES)
_ALONE = Allowance()
_MOST_QUOTED = 200  # characters of what a broken tool says


class MachineFault(InputError):
    """This machine cannot judge the source, which may well be right."""


def is_source(name: str | Path) -> bool:
    return Path(name).suffix.lower() in LANGUAGES


def is_c_or_cpp(source: Path) -> bool:
    return _language_of(source) in (C, CPP)


def compiler_for(source: Path) -> str:
    name = _language_of(source).compiler
    if found := shutil.which(name):
        return os.path.abspath(found)
    text = _("{source} needs the compiler {name}, which is not installed, or not on PATH")
    raise MachineFault(text.format(source=source, name=name))


def build(
    runner: Runner,
    source: Path,
    flags: Sequence[str],
    megabytes: int,
    allowance: Allowance = _ALONE,
) -> Launch:
    with source.open("rb") as file:
        data = file.read(LARGEST_SOURCE + 1)
    if len(data) > LARGEST_SOURCE:
        text = N_("The source is past the limit of {megabytes} MB.")
        raise CompileError(Message(text, megabytes=LARGEST_SOURCE // MEGABYTE))
    try:
        return _build(runner, source, data, flags, megabytes, allowance)
    except CompileError as error:
        _build_trial(runner, source, flags, megabytes)
        for header in _language_of(source).contest_headers:
            if header in str(error) and header in source_text(data):
                _require_header(runner, source, header, flags, megabytes)
        raise


def require_programs_run(
    runner: Runner, source: Path, flags: Sequence[str], limits: Limits
) -> None:
    """Before a crash is blamed on the source: a runtime or a library may be what is broken."""
    trial = Program(runner, _build_trial(runner, source, flags, limits.megabytes), limits)
    run = trial.run(Case.drawn("", "R"))
    if run.verdict == Verdict.RUNTIME_ERROR:
        text = _("{source} cannot be judged: here even a one-line program of its language fails")
        said = source_text(run.errors + run.output)
        raise _broken_tool(runner, text.format(source=source), said)


def _language_of(source: Path) -> Language:
    return LANGUAGES[source.suffix.lower()]


def _build(
    runner: Runner,
    source: Path,
    data: bytes,
    flags: Sequence[str],
    megabytes: int,
    allowance: Allowance,
) -> Launch:
    language = _language_of(source)
    compiler = compiler_for(source), language.locating_flags
    folder = runner.new_folder()
    return language.build(
        Compilation(runner, source, allowance, data, folder, *compiler, flags, megabytes)
    )


def _build_right_program(
    runner: Runner, source: Path, flags: Sequence[str], megabytes: int, heading: str = ""
) -> Launch:
    """A program of ours, built as `source` is."""
    data = (heading + _language_of(source).prints_zero).encode()
    return _build(runner, Path(f"trial{source.suffix}"), data, flags, megabytes, _ALONE)


def _build_trial(runner: Runner, source: Path, flags: Sequence[str], megabytes: int) -> Launch:
    """A compiler on PATH may be only a stub, as on a new Mac, or lack its libraries."""
    try:
        return _build_right_program(runner, source, flags, megabytes)
    except CompileError as error:
        text = _("{source} cannot be judged: here `{command}` cannot build even a one-line program")
        command = " ".join([_language_of(source).compiler, *flags])
        fault = text.format(source=source, command=command)
        raise _broken_tool(runner, fault, str(error)) from None


def _require_header(
    runner: Runner, source: Path, header: str, flags: Sequence[str], megabytes: int
) -> None:
    try:  # it is not included, since some headers compile only after others
        heading = f"#if !__has_include(<{header}>)\n#error\n#endif\n"
        _build_right_program(runner, source, flags, megabytes, heading)
    except CompileError:
        text = _(
            "{source} needs <{header}>, which the contest's compiler has and this machine's "
            "{name} lacks; put GNU's {name} first on PATH, or add the header with --flags -IFOLDER"
        )
        name = _language_of(source).compiler
        raise MachineFault(text.format(source=source, header=header, name=name)) from None


def _broken_tool(runner: Runner, fault: str, said: str) -> MachineFault:
    message = _(": ").join(filter(None, [fault, " ".join(said.split())[:_MOST_QUOTED]]))
    if runner.confined and DENIAL.search(said):
        text = _("{fault}; it is confined, so put the real compiler's bin folder first on PATH")
        message = text.format(fault=message)
    return MachineFault(message)
