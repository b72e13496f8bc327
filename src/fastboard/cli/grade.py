"""fastboard grade"""

import json
from pathlib import Path

import click

from ..errors import InputError
from ..formats.output import write_whole
from ..judge.boards import check_cases, suite_cases
from ..judge.build import compiler_for
from ..judge.case import Case
from ..judge.grading import Entrant, Grade, find_entrants, grade
from ..judge.runner import Runner
from ..judge.verdict import Limits
from ..language import _
from .judging import (
    case_record,
    flags_option,
    memory_limit_option,
    read_tests,
    time_limit_option,
    warn,
)
from .languages import examples
from .messages import BAD_INPUT, note, report
from .outputs import refuse_unwritable
from .progress import progress
from .scoreboard import print_scoreboard, scores_csv

_HELP = _(
    "Score a class's programs, and find a counterexample for each wrong one.\n\n"
    "FOLDER holds NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp for each entrant, or the same "
    "with .cc, .c, .pas, .py or .java. --flags goes to the C and C++ compilers.\n\n"
    "The programs have all your rights: this is no sandbox."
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
    as_json: bool,
    output: str | None,
) -> int:
    if output is not None and not output.lower().endswith(".csv"):
        text = _("the table is a CSV file, so its name must end in .csv: {name}")
        raise click.UsageError(text.format(name=output))
    refuse_unwritable(output)
    names, cases = zip(*_named_tests(tests), strict=True)
    found = find_entrants(folder, warn)
    entrants = list(filter(_can_be_built, found))
    if not entrants:
        return BAD_INPUT
    note(_("this is no sandbox: the programs run with all your rights"))
    limits, grades = Limits(time_limit, memory_limit), list[Grade]()
    with Runner() as runner, progress(_("making boards")) as update:
        hunted = list(check_cases(0))

        def graded(entrant: Entrant) -> Grade:
            text = _("grading {name}: {number} of {count}")
            number = entrants.index(entrant) + 1
            update(text.format(name=entrant.name, number=number, count=len(entrants)))
            return grade(entrant, runner, cases, hunted, limits, flags)

        grades += runner.spread(graded, entrants, ahead=len(entrants))
    try:
        if output is not None:
            write_whole(output, [scores_csv(grades, names)])
    finally:  # a file that Excel holds open must not cost the results
        if as_json:
            print(*(json.dumps(_record(each, names)) for each in grades), sep="\n")
        else:
            print_scoreboard(grades, names)
    return 0 if entrants == found else BAD_INPUT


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
    return {
        "name": graded.name,
        "score": graded.score,
        "cases": list(map(case_record, names, graded.runs)),
        "counterexample": graded.finding.counterexample if graded.finding else None,
        "verdict": graded.verdict,
    }
