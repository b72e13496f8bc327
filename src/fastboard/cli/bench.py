"""fastboard bench"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import rich.progress  # noqa: F401 - or a worker could be forked while another thread imports it

from .. import bench
from ..bench.cases import MIX, RANDOM
from ..bench.entries import TASKS
from ..bench.plan import SIZES
from ..bench.plot import require_matplotlib, save_chart
from ..bench.report import report
from ..classic import METHODS
from ..families import FAMILIES
from .inputs import seed_option
from .messages import FAULT_FOUND, note, printable
from .outputs import refuse_unwritable
from .progress import progress

_WRITERS = {".json": bench.save, ".png": save_chart}
_COUNT = click.IntRange(min=1)
_EXAMPLES = """\b
Examples:
  fastboard bench
  fastboard bench --size 50 --size 100 --against mine:solve -o chart.png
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
    text=f"scipy, reference, {', '.join(METHODS)}, or your own MODULE:FUNCTION or "
    "FILE.py:FUNCTION, which takes an int8 array and returns the cost.",
)
@_repeatable("--threads", type=_COUNT, metavar="N", text="Give every kernel up to N threads.")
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
        _check_output(output)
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
        print(*(map(json.dumps, shown) if as_json else report(shown, printable)), sep="\n")
    return FAULT_FOUND if any(row["status"] != "ok" for row in rows) else 0


def _check_output(name: str) -> None:
    suffix = Path(name).suffix.lower()
    if suffix not in _WRITERS:
        raise click.UsageError(f"-o {name} must end in .json for results or .png for a chart")
    refuse_unwritable(name)
    if suffix == ".png":
        try:
            require_matplotlib()
        except ModuleNotFoundError as error:
            raise click.UsageError(str(error)) from None
