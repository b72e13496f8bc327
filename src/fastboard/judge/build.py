"""Building a source file, and telling its own faults from those of the machine."""

import dataclasses
import os
import shutil
from pathlib import Path

from ..errors import InputError
from ..formats.text import text_of
from ..language import N_, Message, _
from .allowance import Allowance
from .case import Case
from .compiling import LARGEST_SOURCE, Compilation, CompileError, Submission
from .denials import DENIAL
from .languages import CPP, LANGUAGES, C, Language
from .launch import Launch
from .program import Program
from .runner import Runner
from .verdict import MEGABYTE, Limits, Verdict

SOURCE_SUFFIXES = tuple(LANGUAGES)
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


def build(submission: Submission) -> Launch:
    with submission.source.open("rb") as file:
        data = file.read(LARGEST_SOURCE + 1)
    if len(data) > LARGEST_SOURCE:
        text = N_("The source is past the limit of {megabytes} MB.")
        raise CompileError(Message(text, megabytes=LARGEST_SOURCE // MEGABYTE))
    try:
        return _build(submission, data)
    except CompileError as error:
        _build_trial(submission)
        for header in _language_of(submission.source).contest_headers:
            if header in str(error) and header in text_of(data):
                _require_header(submission, header)
        raise


def require_programs_run(submission: Submission, limits: Limits) -> None:
    """Before a crash is blamed on the source: a runtime or a library may be what is broken."""
    run = Program(submission.runner, _build_trial(submission), limits).run(Case.drawn("", "R"))
    if run.verdict == Verdict.RUNTIME_ERROR:
        text = _("{source} cannot be judged: here even a one-line program of its language fails")
        fault = text.format(source=submission.source)
        raise _broken_tool(submission.runner, fault, text_of(run.errors + run.output))


def _language_of(source: Path) -> Language:
    return LANGUAGES[source.suffix.lower()]


def _build(submission: Submission, data: bytes) -> Launch:
    language = _language_of(submission.source)
    work = Compilation(
        **vars(submission),
        data=data,
        compiler=compiler_for(submission.source),
        locating_flags=language.locating_flags,
        folder=submission.runner.new_folder(),
    )
    return language.build(work)


def _build_right_program(submission: Submission, heading: str = "") -> Launch:
    """A program of ours, built as the submission is."""
    source = Path(f"trial{submission.source.suffix}")
    trial = dataclasses.replace(submission, source=source, allowance=Allowance())
    return _build(trial, (heading + _language_of(source).prints_zero).encode())


def _build_trial(submission: Submission) -> Launch:
    """A compiler on PATH may be only a stub, as on a new Mac, or lack its libraries."""
    try:
        return _build_right_program(submission)
    except CompileError as error:
        text = _("{source} cannot be judged: here `{command}` cannot build even a one-line program")
        command = " ".join([_language_of(submission.source).compiler, *submission.flags])
        fault = text.format(source=submission.source, command=command)
        raise _broken_tool(submission.runner, fault, str(error)) from None


def _require_header(submission: Submission, header: str) -> None:
    source = submission.source
    try:  # it is not included, since some headers compile only after others
        _build_right_program(submission, f"#if !__has_include(<{header}>)\n#error\n#endif\n")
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
