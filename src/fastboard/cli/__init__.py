"""The `fastboard` command. Each subcommand is a module, imported only when it runs."""

import contextlib
import gc
import importlib
import signal
import sys
from typing import NoReturn

import click

from ..language import N_, _
from . import standard_streams
from .messages import BAD_INPUT, OUR_BUG, USER_ERRORS, note, report
from .translation import choose_language, examples, language_option

_COMMANDS = ("solve", "show", "generate", "sweep", "suite", "check", "grade", "bench")
_ONLY_WRITERS = "generate", "sweep"  # with no reader, they have nothing more to find out
_ENDING_SIGNALS = [
    getattr(signal, f"SIG{name}")
    for name in ("TERM", "HUP", "QUIT", "XCPU", "ALRM", "USR1", "USR2", "BREAK")
    if hasattr(signal, f"SIG{name}")
]
_HELP = N_(
    "An exact solver for the coloured-board puzzle (NOIP 2017, Luogu P3956).\n\n"
    "Rows and columns count from 1, as in the contest's files."
)
_EXAMPLES = """
  fastboard solve chess.in
  fastboard show chess.in -o route.png
  fastboard generate --size 100 --cells 1000 --solvable -o chess.in
  fastboard sweep --size 100 --size 200 --seeds 1000 -o study.csv
  fastboard suite cases.zip
  fastboard check chess.cpp
  fastboard grade class -o scores.csv
  fastboard bench --size 1024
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
        command.short_help = _(" ".join((command.help or "").partition("\n\n")[0].split()))
        return command

    def get_help(self, ctx: click.Context) -> str:
        """Unlike its commands, the group is made before the language is known."""
        self.help = _(_HELP)
        self.epilog = f"{examples(_EXAMPLES)}\n" + _(
            "`fastboard COMMAND --help` gives the options of each."
        )
        for option in self.params:
            if isinstance(option, click.Option) and option.help:
                option.help = _(option.help)
        return super().get_help(ctx)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@language_option
@click.version_option(package_name="fastboard-solver", help=N_("Show the version and exit."))
@click.pass_context
def _fastboard(context: click.Context, lang: str) -> None:
    if context.invoked_subcommand not in _ONLY_WRITERS:
        standard_streams.outlast_the_reader()


def main() -> NoReturn:
    standard_streams.prepare()
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # what nohup ignores stays ignored
            signal.signal(number, _unwind)
    try:
        status = _status_of(sys.argv[1:])
        standard_streams.finish()
    except (KeyboardInterrupt, _Signalled) as stop:
        status = 128 + (stop.args[0] if isinstance(stop, _Signalled) else signal.SIGINT)
        standard_streams.discard(sys.stdout)  # or a reader that has stalled would hold us for ever
        standard_streams.finish()
    gc.freeze()  # spares the exit a walk over all of NumPy's objects
    sys.exit(status)


def _unwind(number: int, _frame: object) -> None:
    for each in _ENDING_SIGNALS:  # a second one must not cut the clearing up short
        signal.signal(each, lambda *_signal: None)
    raise _Signalled(number)


def _status_of(arguments: list[str]) -> int:
    try:
        status = _run(_expanded(arguments) if sys.platform == "win32" else arguments)
        sys.stdout.flush()
        return status
    except USER_ERRORS as error:
        if isinstance(error, OSError) and standard_streams.reader_has_left(error):
            return 0  # from `generate`, `sweep` or --help, whose reader has all that it wants
        report(error)
        return BAD_INPUT
    except Exception:
        with contextlib.suppress(OSError):
            sys.excepthook(*sys.exc_info())
        note(_("this is a bug in fastboard, not a fault in your input"))
        return OUR_BUG


def _run(arguments: list[str]) -> int:
    """Click's own main exits 1 when a pipe's reader leaves, and 1 means that a fault was found."""
    if not choose_language(arguments):
        arguments = [*arguments, "--help"]
    try:
        with _fastboard.make_context("fastboard", arguments) as context:
            return _fastboard.invoke(context) or 0
    except click.NoSuchOption as error:
        if error.option_name != "--lang":
            raise
        raise click.UsageError(
            _("--lang goes before the command: fastboard --lang zh ...")
        ) from None
    except click.exceptions.Exit as stop:
        return stop.exit_code


def _expanded(arguments: list[str]) -> list[str]:
    """Windows leaves wildcards to the program. Words after `--` are another program's.

    Click's expansion would change those too, and would take the [1] in a name for a pattern.
    """
    import glob

    ours = arguments.index("--") if "--" in arguments else len(arguments)
    matches = (sorted(glob.glob(word.replace("[", "[[]"))) or [word] for word in arguments[:ours])
    return [word for words in matches for word in words] + arguments[ours:]
