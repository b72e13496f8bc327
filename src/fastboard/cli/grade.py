"""fastboard grade"""

import contextlib
import json
from pathlib import Path
from typing import NamedTuple

import click

from ..errors import InputError
from ..judge.build import compiler_for
from ..judge.case import Case
from ..judge.confinement import can_confine
from ..judge.entrants import Entrant, find_entrants
from ..judge.grading import Grade, grade
from ..judge.runner import Runner
from ..judge.suites import check_cases, suite_cases
from ..judge.verdict import Limits
from ..language import _, in_english
from .judging import (
    case_record,
    flags_option,
    memory_limit_option,
    private_files,
    read_tests,
    time_limit_option,
    warn,
)
from .messages import BAD_INPUT, described, note, report
from .outputs import refuse_unwritable
from .partial_output import PartialOutput
from .reasons import reason
from .score_sheet import ScoreSheet
from .scoreboard import Scoreboard
from .status_line import progress
from .translation import examples

_HELP = _(
    "Score a class's programs, and find a counterexample for each wrong one.\n\n"
    "FOLDER holds NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp for each entrant, or the same "
    "with .cc, .c, .pas, .py or .java. --flags goes to the C and C++ compilers.\n\n"
    "Each program and its compiler are confined to the entrant's own files. That takes Linux 6.12 "
    "or later, with Landlock."
)
_EXAMPLES = """
  fastboard grade class
  fastboard grade class --tests cases.zip -o scores.csv
"""


@click.command("grade", help=_HELP, epilog=examples(_EXAMPLES))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--tests", metavar="PATH", help=_("Score on these .in files.  [default: the suite]"))
@time_limit_option
@memory_limit_option
@flags_option
@click.option("--unconfined", is_flag=True, help=_("Run the programs with all your rights."))
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object an entrant."))
@click.option(
    "-o", "--output", metavar="FILE.csv", help=_("Also write the table for a spreadsheet.")
)
def command(
    folder: Path,
    tests: str | None,
    time_limit: float,
    memory_limit: int,
    flags: list[str],
    unconfined: bool,
    as_json: bool,
    output: str | None,
) -> int:
    if output is not None and not output.lower().endswith(".csv"):
        text = _("the table is a CSV file, so its name must end in .csv: {name}")
        raise click.UsageError(text.format(name=output))
    refuse_unwritable(output)
    if not (unconfined or can_confine()):
        text = _(
            "programs cannot be confined here, as that takes Linux 6.12 or later with Landlock; "
            "--unconfined runs them with all your rights"
        )
        raise InputError(text)
    names, cases = zip(*_named_tests(tests), strict=True)
    found = find_entrants(folder, warn)
    entrants = list(filter(_can_be_built, found))
    if not entrants:
        return BAD_INPUT
    if unconfined:
        note(_("this is no sandbox: the programs run with all your rights"))
    private = [folder, *private_files(tests)]
    limits = Limits(time_limit, memory_limit)
    results = _Results(found, entrants, names, as_json, output)
    with results, Runner(confined=not unconfined) as runner:
        with progress(_("making boards")):
            hunted = list(check_cases(0))

        def attempt(entrant: Entrant) -> Grade | _Ungraded:
            try:
                return grade(entrant, runner, cases, hunted, limits, flags, private)
            except ChildProcessError:  # our own helper has gone, so no later grade would be true
                raise
            except (InputError, OSError) as error:
                return _Ungraded(entrant.name, error)

        with contextlib.closing(runner.as_they_end(attempt, entrants)) as outcomes:
            for done in range(len(entrants)):
                text = _("grading: {done} of {count} are done")
                with progress(text.format(done=done, count=len(entrants))):
                    outcome = next(outcomes)
                if isinstance(outcome, Grade):
                    results.add(outcome)
                else:
                    text = _("{name} has no score: {cause}")
                    note(text.format(name=outcome.name, cause=described(outcome.error)))
    return 0 if results.is_whole else BAD_INPUT


class _Ungraded(NamedTuple):
    name: str
    error: Exception


class _Results:
    """Each grade is saved and shown as it comes, so that none is lost however the run ends."""

    def __init__(
        self,
        found: list[Entrant],
        entrants: list[Entrant],
        tests: tuple[str, ...],
        as_json: bool,
        output: str | None,
    ) -> None:
        self._count, self._expected, self._tests = 0, len(found), tests
        self._board = None if as_json else Scoreboard([each.name for each in entrants], tests)
        self._sheet = ScoreSheet(tests)
        self._file = None if output is None else PartialOutput(output, self._sheet.save)
        self._warned = False

    @property
    def is_whole(self) -> bool:
        return self._count == self._expected

    def __enter__(self) -> None:
        pass

    def add(self, graded: Grade) -> None:
        if self._file is not None:
            self._sheet.add(graded)
            self._save_so_far(self._file)
        self._count += 1
        if self._board is not None:
            self._board.print_row(graded)
        else:
            print(json.dumps(_record(graded, self._tests)), flush=True)

    def __exit__(self, _kind: object, stop: BaseException | None, _traceback: object) -> None:
        try:
            if self._file is not None and self._count:
                self._file.finish(is_whole=self.is_whole)
        finally:  # a file that Excel holds open must not cost the results
            # After any other signal nobody may be reading, and to print could be to wait for ever.
            if self._board is not None and isinstance(stop, Exception | KeyboardInterrupt | None):
                self._board.print_ending()

    def _save_so_far(self, file: PartialOutput) -> None:
        try:
            file.save_part()
        except OSError as error:
            if not self._warned:
                text = _("{name} cannot be saved for now, and will be tried again: {cause}")
                warn(text.format(name=error.filename, cause=_(str(error.strerror))))
            self._warned = True


def _named_tests(path: str | None) -> list[tuple[str, Case]]:
    if path is None:
        return [(f"chess{number}", case) for number, case in enumerate(suite_cases(0), 1)]
    return [(each.name, each.case) for each in read_tests(path) if each.case]


def _can_be_built(entrant: Entrant) -> bool:
    """A missing compiler is not the entrant's fault, so it earns no score of 0."""
    try:
        if entrant.source is not None:
            compiler_for(entrant.source)
    except InputError as error:
        report(error)
        return False
    return True


def _record(graded: Grade, names: tuple[str, ...]) -> dict[str, object]:
    with in_english():
        why = reason(graded)
    return {
        "name": graded.name,
        "score": graded.score,
        "cases": list(map(case_record, names, graded.runs)),
        "counterexample": graded.finding.counterexample if graded.finding else None,
        "verdict": graded.verdict,
        "reason": why or None,
    }
