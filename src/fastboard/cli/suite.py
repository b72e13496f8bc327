"""fastboard suite"""

from pathlib import Path

import click

from ..formats.names import checked_suffix
from ..judge.suite_files import write_suite
from ..judge.suites import suite_cases
from ..language import _
from .inputs import seed_option
from .translation import examples

_HELP = _(
    "Write twenty strong test cases for a judge.\n\n"
    "The files are chess1.in to chess20.out, in a folder or a .zip. They keep the contest's three "
    "sizes, and each catches known mistakes. Nothing is overwritten."
)
_EXAMPLES = """
  fastboard suite cases.zip
"""


@click.command("suite", help=_HELP, epilog=examples(_EXAMPLES))
@click.argument("destination", metavar="DIR_OR_ZIP")
@seed_option(default=0)
def command(destination: str, seed: int) -> None:
    checked_suffix(destination, ".zip")
    cases = suite_cases(seed)
    write_suite(Path(destination), cases)
    for number, case in enumerate(cases, 1):
        sizes = f"m={case.side:<3} n={len(case.lines):<4} answer={case.answer:<4}"
        print(f"chess{number:<2} {sizes} {_(case.purpose)}")
