"""fastboard check"""

import contextlib
import json
import os
import shutil
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from ..formats.names import checked_suffix
from ..judge.allowance import Allowance
from ..judge.build import build, is_source
from ..judge.compiling import CompileError, Submission
from ..judge.confinement import can_confine
from ..judge.denials import denial_hint
from ..judge.diagnosis import diagnose
from ..judge.hunt import Finding, first_failure, investigate
from ..judge.launch import Launch, is_script
from ..judge.program import Program
from ..judge.runner import Runner
from ..judge.stored import StoredCase
from ..judge.suites import check_cases
from ..judge.verdict import Limits, Run, Verdict
from ..language import _, choose
from ..picture.terminal import print_lines
from ..printable import printable
from .findings import print_compile_error, print_finding, save_input, verdict_text
from .inputs import seed_option
from .judging import (
    case_record,
    flags_option,
    memory_limit_option,
    private_files,
    read_tests,
    time_limit_option,
)
from .messages import BAD_INPUT, FAULT_FOUND, note
from .outputs import refuse_unwritable
from .status_line import progress
from .translation import examples

_HELP = _(
    "Find a board that a program gets wrong, shrink it and show it.\n\n"
    "SOURCE is a .cpp, .cc, .c, .pas, .py or .java file, and is built as in the contest. COMMAND "
    "runs as given, with no shell. Either may use chess.in and chess.out, or the standard "
    "streams.\n\n"
    "SOURCE is confined to its own files on Linux 6.12 or later, with Landlock. Elsewhere it has "
    "all your rights, as COMMAND always has."
)
_EXAMPLES = """
  fastboard check chess.cpp
  fastboard check chess.cpp --flags "-O2" --tests cases.zip
  fastboard check -o failing.in -- java Main
"""


class _CheckCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Options may follow a source file. After a command's name, they are the command's."""
        ctx.allow_interspersed_args = False
        words = self.make_parser(ctx).parse_args(list(args))[0].get("words")
        if isinstance(words, tuple) and words and _is_source(words[0]):
            ctx.allow_interspersed_args = True
        return super().parse_args(ctx, args)


@click.command("check", cls=_CheckCommand, help=_HELP, epilog=examples(_EXAMPLES))
@click.option("--tests", metavar="PATH", help=_("Run this file, or a folder's or zip's .in files."))
@click.option("--file-io", is_flag=True, help=_("Insist on chess.in and chess.out."))
@time_limit_option
@memory_limit_option
@flags_option
@seed_option(default=0)
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object instead."))
@click.option("-o", "--output", metavar="FILE", help=_("Save the failing input here."))
@click.argument("words", nargs=-1, required=True, metavar="SOURCE | -- COMMAND...")
def command(
    tests: str | None,
    file_io: bool,
    time_limit: float,
    memory_limit: int,
    flags: list[str],
    seed: int,
    as_json: bool,
    output: str | None,
    words: tuple[str, ...],
) -> int:
    _check_words(words, flags, output)
    stored = None if tests is None else read_tests(tests)
    if as_json:
        choose("en")  # a message of ours can end up in the record
    record: dict[str, Any] = dict.fromkeys(("counterexample", "expected", "actual", "errors"))
    record |= {"verdict": Verdict.ACCEPTED, "boards": 0, "cases": []}
    finding = submission = None
    source = Path(words[0]) if _is_source(words[0]) else None
    with Runner(confined=source is not None and can_confine()) as runner:
        if source is None:
            launch = Launch.typed(words)
        else:
            allowance = Allowance.of_a_lone_source(source, private_files(tests))
            submission = Submission(runner, source, flags, memory_limit, allowance)
            try:
                with progress(_("building {name}").format(name=words[0])):
                    launch = build(submission)
            except CompileError as error:
                said = str(error)
                if as_json:
                    print(json.dumps(record | {"verdict": Verdict.COMPILE_ERROR, "errors": said}))
                else:
                    print_compile_error(said, denial_hint(submission, said))
                return FAULT_FOUND
        program = Program(runner, launch, Limits(time_limit, memory_limit), file_io)
        if stored is None:
            with contextlib.closing(_generated_runs(program, seed, record)) as runs:
                failure = first_failure(runs)
        else:
            failure = first_failure(list(_stored_runs(program, stored, record, as_json)))
        if failure is not None:
            with progress(_("shrinking the board")):
                if submission is None:
                    finding = investigate(program, failure)
                else:
                    finding = diagnose(submission, program, failure)
    if finding is not None:
        _report(finding, program, record if as_json else None, output)
        return FAULT_FOUND
    if stored and not all(each.case for each in stored):
        record["verdict"] = Verdict.BAD_TEST
    if as_json:
        print(json.dumps(record))
    elif stored is None:
        text = _("all {count:,} boards (seed {seed})").format(count=record["boards"], seed=seed)
        print_lines(Text.assemble(verdict_text(Verdict.ACCEPTED), _(": "), text))
    return 0 if record["verdict"] == Verdict.ACCEPTED else BAD_INPUT


def _is_source(word: str) -> bool:
    """`./chess.py` is a command if it can run by itself."""
    return is_source(word) and not (os.path.dirname(word) and is_script(word))


def _check_words(words: Sequence[str], flags: list[str], output: str | None) -> None:
    if os.path.isdir(words[0]) and not shutil.which(words[0]):
        text = _("{name} is a folder: name a source file in it, or try `fastboard grade` on it")
        raise click.UsageError(text.format(name=words[0]))
    if _is_source(words[0]) and len(words) > 1:
        raise click.UsageError(_("check takes one source file; `fastboard grade` takes many"))
    if flags and not _is_source(words[0]):
        raise click.UsageError(_("--flags is for building a source file, not for a command"))
    refuse_unwritable(output)
    if output and os.path.realpath(output) == os.path.realpath(words[0]):
        raise click.UsageError(_("-o {name} would replace the program").format(name=output))
    checked_suffix(output)


def _generated_runs(
    program: Program, seed: int, record: dict[str, Any]
) -> Generator[Run, None, None]:
    with progress(_("checking")) as update:
        for count, run in enumerate(program.judge_all(check_cases(seed)), 1):
            record["boards"] = count
            update(_("board {count}, of side {side}").format(count=count, side=run.case.side))
            yield run


def _stored_runs(
    program: Program, stored: list[StoredCase], record: dict[str, Any], quiet: bool
) -> Iterator[Run]:
    runs = program.judge_all(each.case for each in stored if each.case)
    passed = 0
    for name, case, _remarks in stored:
        with progress(_("running {name}").format(name=name)):
            run = next(runs) if case else None
        record["cases"].append(case_record(name, run))
        if not quiet:
            verdict = verdict_text(run.verdict if run else Verdict.BAD_TEST)
            print_lines(Text.assemble(printable(name), _(": "), verdict))
        if run:
            record["boards"] += 1
            passed += run.passed
            yield run
    if not quiet:
        total = _("{passed} of {count} accepted").format(passed=passed, count=len(stored))
        print(total)
        if passed < record["boards"]:  # a failure is about to be shown
            print()


def _report(
    finding: Finding, program: Program, record: dict[str, Any] | None, output: str | None
) -> None:
    run, input_shown = finding.run, True
    if record is None:
        input_shown = print_finding(finding, program)
    else:
        record |= {
            "verdict": run.verdict,
            "counterexample": finding.counterexample,
            "expected": run.case.answer,
            "actual": run.output.decode(errors="replace"),
            "errors": run.errors.decode(errors="replace"),
        }
        print(json.dumps(record))
    name = output if finding.counterexample else None
    if name is not None or not input_shown:
        note(_("saved the input as {name}").format(name=save_input(run.case, name)))
