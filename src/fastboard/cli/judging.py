"""The options, warnings and records that `check` and `grade` share."""

import shlex
import sys
from pathlib import Path

import click

from ..judge.stored import StoredCase, files_of_tests, read_cases
from ..judge.verdict import Limits, Run, Verdict
from ..language import _
from .messages import note
from .status_line import progress

_LEAST_MEGABYTES = 20  # just above the least that can be measured


def _above_zero(_context: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not seconds > 0:
        text = _("--time-limit must be above 0, not {seconds}")
        raise click.UsageError(text.format(seconds=seconds))
    return seconds


def _words(_context: click.Context, _option: click.Parameter, text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


time_limit_option = click.option(
    "--time-limit",
    type=float,
    default=Limits.seconds,
    callback=_above_zero,
    show_default=True,
    metavar="SECONDS",
    help=_("For each board, by the clock."),
)
memory_limit_option = click.option(
    "--memory-limit",
    type=click.IntRange(_LEAST_MEGABYTES, 2**20),
    default=Limits.megabytes,
    show_default=True,
    metavar="MB",
    help=_("For memory in use, the stack included."),
)
flags_option = click.option(
    "--flags",
    default="",
    callback=_words,
    metavar='"..."',
    help=_("For the compiler, such as -O2."),
)


def warn(message: str) -> None:
    note(_("warning: {message}").format(message=message))


def read_tests(path: str) -> list[StoredCase]:
    with progress(_("reading {name}").format(name=path)):
        stored = read_cases(Path(path))
    for each in stored:
        for remark in each.remarks:
            (warn if each.case else note)(remark)
    return stored


def private_files(tests: str | None) -> list[Path]:
    return [] if tests is None else files_of_tests(Path(tests))


def case_record(name: str, run: Run | None) -> dict[str, object]:
    return {
        "name": name,
        "verdict": run.verdict if run else Verdict.BAD_TEST,
        "seconds": round(run.seconds, 4) if run else 0.0,
        "megabytes": round(run.megabytes, 1) if run else 0.0,
    }
