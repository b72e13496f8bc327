"""The `fastboard` command. Each subcommand is a module, imported only when it runs."""

import contextlib
import gc
import importlib
import signal
import sys
from typing import NoReturn

import click

from . import streams
from .messages import BAD_INPUT, OUR_BUG, USER_ERRORS, note, report

_COMMANDS = ("solve", "show", "generate", "suite", "check", "grade", "bench")
_ENDING_SIGNALS = [
    getattr(signal, f"SIG{name}")
    for name in ("TERM", "HUP", "QUIT", "XCPU", "ALRM", "USR1", "USR2", "BREAK")
    if hasattr(signal, f"SIG{name}")
]
_EXAMPLES = """\b
Examples:
  fastboard solve chess.in
  fastboard show chess.in -o route.png
  fastboard generate --size 100 --cells 1000 --solvable -o chess.in
  fastboard suite cases.zip
  fastboard check chess.cpp
  fastboard grade class -o scores.csv
  fastboard bench --size 1024

`fastboard COMMAND --help` gives the options of each.
"""


class _Signalled(BaseException):
    """Unwinds as Ctrl-C does, so that drafts are removed and children ended."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        # Left to itself, Click would cut the summary off at the end of a line.
        command.short_help = " ".join((command.help or "").partition("\n\n")[0].split())
        return command


@click.group(
    cls=_LazyGroup, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="fastboard-solver")
@click.pass_context
def _fastboard(context: click.Context) -> None:
    """An exact solver for the coloured-board puzzle (NOIP 2017, Luogu P3956).

    Rows and columns count from 1, as in the contest's files.
    """
    if context.invoked_subcommand != "generate":  # which has nothing more to find out
        streams.outlast_the_reader()


def main() -> NoReturn:
    streams.prepare()
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # what nohup ignores stays ignored
            signal.signal(number, _unwind)
    try:
        status = _status_of(sys.argv[1:] or ["--help"])
        streams.finish()
    except (KeyboardInterrupt, _Signalled) as stop:
        status = 128 + (stop.args[0] if isinstance(stop, _Signalled) else signal.SIGINT)
        streams.discard(sys.stdout)  # or a reader that has stalled would hold us for ever
        streams.finish()
    gc.freeze()  # spares the exit a walk over all of NumPy's objects
    sys.exit(status)


def _unwind(number: int, _frame: object) -> None:
    for each in _ENDING_SIGNALS:  # a second one must not cut the clearing up short
        signal.signal(each, lambda *_: None)
    raise _Signalled(number)


def _status_of(arguments: list[str]) -> int:
    try:
        status = _run(_expanded(arguments) if sys.platform == "win32" else arguments)
        sys.stdout.flush()
        return status
    except USER_ERRORS as error:
        if isinstance(error, OSError) and streams.reader_has_left(error):
            return 0  # from `generate` or --help, whose reader has all that it wants
        report(error)
        return BAD_INPUT
    except Exception:
        with contextlib.suppress(OSError):
            sys.excepthook(*sys.exc_info())
        note("this is a bug in fastboard, not a fault in your input")
        return OUR_BUG


def _run(arguments: list[str]) -> int:
    """Click's own main would print several lines for an error, and exit 1 on Ctrl-C."""
    try:
        with _fastboard.make_context("fastboard", arguments) as context:
            return _fastboard.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code


def _expanded(arguments: list[str]) -> list[str]:
    """Windows leaves wildcards to the program. Words after `--` are another program's."""
    import glob

    ours = arguments.index("--") if "--" in arguments else len(arguments)
    matches = (sorted(glob.glob(word.replace("[", "[[]"))) or [word] for word in arguments[:ours])
    return [word for words in matches for word in words] + arguments[ours:]
