"""The `fastboard` command. Each subcommand is a module, imported only when it runs."""

import gc
import importlib
import io
import os
import sys
from typing import NoReturn

import click

from .messages import BAD_INPUT, USER_ERRORS, report

_COMMANDS = ("solve", "show", "generate", "suite", "check", "bench")
_INTERRUPTED = 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fastboard-solver")
def _fastboard() -> None:
    """An exact solver for the coloured-board puzzle (NOIP 2017, Luogu P3956).

    Rows and columns count from 1, as in the contest's files.
    """


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = 0
    try:
        status = _run(sys.argv[1:] or ["--help"])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:  # the reader has all that it wants
        pass
    except USER_ERRORS as error:
        report(error)
        status = BAD_INPUT
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again at exit, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # spares the exit a walk over all of NumPy's objects
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    """Click's own main would print several lines for an error, and exit 1 on Ctrl-C."""
    try:
        with _fastboard.make_context("fastboard", arguments) as context:
            return _fastboard.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
