"""fastboard bench"""

import contextlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .. import bench
from ..bench.cases import MIX, RANDOM
from ..bench.entries import TASKS
from ..bench.plan import SIZES
from ..bench.plot import require_matplotlib, save_chart
from ..bench.report import report
from ..bench.results import Row
from ..classic import METHODS
from ..families import FAMILIES
from .inputs import seed_option
from .messages import FAULT_FOUND, note, printable
from .progress import progress

_WRITERS = {".json": bench.save, ".png": save_chart}
_COUNT = click.IntRange(min=1)
_EXAMPLES = """\b
Examples:
  fastboard bench
  fastboard bench --size 50 --size 100 --against my_solver:solve -o chart.png
  fastboard bench --size 100 -- ./my_program
  fastboard bench -o before.json; fastboard bench --compare before.json
"""


def _repeatable(*names: str, text: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, multiple=True, help=text, **settings)


def _listed(values: tuple[float, ...]) -> str:
    return f"  [default: {', '.join(map(str, values))}]"


@click.command("bench", epilog=_EXAMPLES, context_settings={"allow_interspersed_args": False})
@_repeatable("--size", "sizes", type=_COUNT, metavar="N", text=f"A board's side.{_listed(SIZES)}")
@_repeatable(
    "--density",
    "densities",
    type=float,
    metavar="P",
    text=f"The share of coloured cells.{_listed(MIX)}",
)
@_repeatable(
    "--family", "families", metavar="NAME", text=f"One of {', '.join([RANDOM, *FAMILIES])}."
)
@_repeatable("--task", type=click.Choice(list(TASKS)), text="What to time.  [default: solve]")
@_repeatable(
    "--against",
    metavar="WHO",
    text=f"scipy, reference, {', '.join(METHODS)}, or MODULE:FUNCTION, which takes an int8 array "
    "and returns the cost.",
)
@_repeatable("--threads", type=_COUNT, metavar="N", text="Run every kernel on N threads.")
@click.option("--repeat", type=_COUNT, metavar="N", help="Timed runs of each.  [default: 3 to 9]")
@click.option("--boards", type=_COUNT, metavar="N", help="Boards in a run.  [default: 1 to 32]")
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="For each board.  [default: 10, and 5 more for each million cells]",
)
@click.option("--memory", is_flag=True, help="Measure peak resident memory too.")
@seed_option(default=0)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a row.")
@_repeatable(
    "-o", "--output", "outputs", metavar="FILE", text="Save the results (.json) or a chart (.png)."
)
@click.option("--compare", metavar="EARLIER.json", help="Set each row beside saved results.")
@click.argument("words", nargs=-1, metavar="[-- COMMAND...]")
def command(
    as_json: bool,
    outputs: tuple[str, ...],
    compare: str | None,
    against: tuple[str, ...],
    words: tuple[str, ...],
    **options: Any,
) -> int:
    """Race the kernels, SciPy and your own solver, with every answer checked.

    --size, --density, --family, --task, --against, --threads and -o may be repeated. COMMAND
    reads contest text and prints the cost, and races `fastboard solve`. The exit status is 1
    if a contender is wrong, fails or runs out of time.
    """
    for output in outputs:
        _check_output(Path(output))
    earlier = None if compare is None else bench.load(compare)
    with progress("timing") as update:
        rows = bench.run(against=against or None, command=words, progress=update, **options)
    shown, warnings = (rows, []) if earlier is None else bench.compare(rows, earlier)
    try:  # neither a full disk nor a closed pipe loses the results
        for output in outputs:
            _WRITERS[Path(output).suffix.lower()](rows, output)
    finally:
        for warning in warnings:
            note(warning)
        _print(shown, as_json)
    return FAULT_FOUND if any(row["status"] != "ok" for row in rows) else 0


def _check_output(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise click.UsageError(f"-o {path} must end in .json for results or .png for a chart")
    if not path.parent.is_dir():
        raise click.UsageError(f"-o {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise click.UsageError(f"-o {path} cannot be written")
    if path.suffix.lower() == ".png":
        try:
            require_matplotlib()
        except ModuleNotFoundError as error:
            raise click.UsageError(str(error)) from None


def _print(rows: list[Row], as_json: bool) -> None:
    with contextlib.suppress(BrokenPipeError):  # a fault stands, whoever reads the report
        print(*(map(json.dumps, rows) if as_json else report(rows, printable)), sep="\n")
