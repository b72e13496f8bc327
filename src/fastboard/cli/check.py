"""fastboard check"""

import contextlib
import signal
import sys
from pathlib import Path

import click

from ..formats.output import write_whole
from ..formats.strict import LONGEST_SIDE, MOST_COLOURED
from ..formats.text import decoded
from ..judge.boards import check_cases
from ..judge.files import read_cases
from ..judge.program import INPUT_NAME, OUTPUT_NAME, Program, Run, Verdict
from ..judge.shrink import shrink
from ..picture.terminal import print_scene
from .inputs import seed_option
from .messages import FAULT_FOUND, note, printable
from .progress import progress
from .show import caption, solved_scene

_SCREEN_LINES = 15  # past this, the first line of a report scrolls away
_SHOWN_LINES = 8
_SHOWN_CHARACTERS = 120


@click.command("check", context_settings={"allow_interspersed_args": False})
@click.option("--tests", metavar="PATH", help="Run this file, or a folder's or zip's .in files.")
@click.option("--file-io", is_flag=True, help=f"Give it {INPUT_NAME}, and read {OUTPUT_NAME}.")
@click.option(
    "--time-limit",
    type=float,
    default=1.0,
    show_default=True,
    metavar="SECONDS",
    help="For each board, by the clock.",
)
@seed_option(default=0)
@click.option("-o", "--output", metavar="FILE", help="Save the failing input here.")
@click.argument("words", nargs=-1, required=True, metavar="-- COMMAND...")
def command(
    tests: str | None,
    file_io: bool,
    time_limit: float,
    seed: int,
    output: str | None,
    words: tuple[str, ...],
) -> int:
    """Find a board that a program gets wrong, shrink it and show it.

    COMMAND reads contest text and prints the answer. It runs as given, with no shell and
    with all your rights: this is no sandbox.
    """
    if not time_limit > 0:
        raise click.UsageError(f"--time-limit must be above 0, not {time_limit}")
    for name in "SIGTERM", "SIGHUP":  # unwind, so that the program is ended too
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    program = Program(words, time_limit, file_io)
    first = _run_generated(program, seed) if tests is None else _run_stored(program, Path(tests))
    if first is None:
        return 0
    failure = first
    if first.verdict in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
        with progress("shrinking the board"):
            failure = shrink(first, program.run)
    with contextlib.suppress(BrokenPipeError):  # the fault stands, whoever reads the report
        _report(first, failure, program)
        sys.stdout.flush()
    if output is not None:
        write_whole(output, [failure.case.text.encode()])
        note(f"saved the input as {output}")
    return FAULT_FOUND


def _run_generated(program: Program, seed: int) -> Run | None:
    with progress("checking") as update:
        for count, case in enumerate(check_cases(seed), 1):
            update(f"board {count}, of side {case.side}")
            if (run := program.run(case)).verdict != Verdict.ACCEPTED:
                return run
    print(f"accepted: all {count:,} boards (seed {seed})")
    return None


def _run_stored(program: Program, path: Path) -> Run | None:
    failures = []
    stored = read_cases(path)
    for name, case, answers in stored:
        for file, answer in answers.items():
            if answer != str(case.answer):
                note(f"warning: {file} says {answer[:20]!r}, but the answer is {case.answer}")
        if case.side > LONGEST_SIDE or len(case.lines) > MOST_COLOURED:
            note(f"warning: {name} is past the contest's m ≤ {LONGEST_SIDE}, n ≤ {MOST_COLOURED}")
        with progress(f"running {name}"):
            run = program.run(case)
        print(f"{printable(name)}: {run.verdict}", flush=True)
        if run.verdict != Verdict.ACCEPTED:
            failures.append(run)
    print(f"{len(stored) - len(failures)} of {len(stored)} accepted" + "\n" * bool(failures))
    return failures[0] if failures else None


def _report(first: Run, failure: Run, program: Program) -> None:
    case = failure.case
    print(f"{failure.verdict}{_explanation(failure, program)}")
    print(f"The case tests: {printable(case.purpose)}")
    if case.purpose != first.case.purpose:
        print(f"It stands in for a larger failure: {printable(first.case.purpose)}.")
    elif case != first.case:
        print(f"It was shrunk from m={first.case.side}, n={len(first.case.lines)}.")
    print(f"\nInput:\n{case.text}")
    scene = solved_scene(case.board, (0, 0), (-1, -1))
    print_scene(scene)
    print(f"{caption(scene)}\n")
    if case.side + len(case.lines) > _SCREEN_LINES:
        print(f"Verdict:  {failure.verdict}")
    print(f"Expected: {case.answer}")
    print(f"Actual:   {_excerpt(failure.output)}")
    if failure.errors.strip():
        print(f"Stderr:   {_excerpt(failure.errors)}")


def _explanation(run: Run, program: Program) -> str:
    match run.verdict:
        case Verdict.TIME_LIMIT:
            return f": still running after {program.time_limit:g} s"
        case Verdict.RUNTIME_ERROR:
            return f": {run.ending}"
        case Verdict.OUTPUT_LIMIT:
            return ": it wrote far more than one number"
        case Verdict.NO_OUTPUT if program.file_io:
            return (
                f": nothing is in {OUTPUT_NAME}. Check the name given to freopen; without"
                " freopen, or when built with -DONLINE_JUDGE, leave out --file-io."
            )
        case Verdict.NO_OUTPUT:
            return (
                ": if it calls freopen, use --file-io, or compile with -DONLINE_JUDGE"
                " if that turns freopen off."
            )
    return ""


def _excerpt(data: bytes) -> str:
    lines = "".join(decoded([data])).rstrip().replace("\r\n", "\n").split("\n")
    if len(lines) > _SHOWN_LINES:  # a traceback has its cause at the end
        lines[_SHOWN_LINES // 2 : -_SHOWN_LINES // 2] = ["..."]
    shown = (
        printable(line[:_SHOWN_CHARACTERS]) + "..." * (len(line) > _SHOWN_CHARACTERS)
        for line in lines
    )
    return "\n          ".join(shown) or "(nothing)"
