"""fastboard bench"""

import contextlib
import json
import logging
import math
import os
import shlex
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
import tqdm  # noqa: F401 - or a worker could be forked while another thread imports it

from .. import bench
from .._core.kernels import kernels
from ..bench.checking import TASKS
from ..bench.comparison import gate_failures
from ..bench.kinds import MIX, RANDOM
from ..bench.machine import cores
from ..bench.plan import SIZES
from ..bench.plot import CHART_SUFFIXES, require_matplotlib
from ..bench.report import RaceReport
from ..bench.results import Results
from ..bench.timing import FEWEST_RUNS, MOST_RUNS
from ..classic import METHODS
from ..families import FAMILIES
from .inputs import seed_option
from .messages import FAULT_FOUND, note
from .outputs import refuse_unwritable
from .partial_output import PartialOutput
from .status_line import progress

_TABLE_WRITERS = {".json": bench.save, ".csv": bench.save_csv}
_NOBODY = "none"
_COUNT = click.IntRange(min=1)
_EXAMPLES = """\b
Examples:
  fastboard bench
  fastboard bench --size 50 --size 100 --against mine:solve -o chart.png
  fastboard bench --board chess.in --size 100x4000 -o table.csv
  fastboard bench --size 100 -- ./my_program
  fastboard bench --size 100 --against ./old --against ./new --baseline ./old
  fastboard bench -o before.json
  fastboard bench --compare before.json --fail-if-slower 1.2
"""


def _repeatable(*names: str, text: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, multiple=True, help=text, **settings)


def _listed(values: tuple[float, ...]) -> str:
    return f"  [default: {', '.join(map(str, values))}]"


@click.command("bench", epilog=_EXAMPLES, context_settings={"allow_interspersed_args": False})
@_repeatable("--board", metavar="FILE", text="Race on this board, in place of random ones.")
@_repeatable(
    "--size", "sizes", metavar="N|RxC", text=f"A side, or rows and columns.{_listed(SIZES)}"
)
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
    text=f"scipy, reference, {', '.join(METHODS)}, a program's path, or your own "
    "MODULE:FUNCTION or FILE.py:FUNCTION, which takes an int8 array and returns the cost. With "
    "none, our kernels race alone.",
)
@_repeatable("--kernel", metavar="NAME", text=f"Keep only these of {', '.join(kernels())}.")
@_repeatable("--threads", type=_COUNT, metavar="N", text="Give every kernel up to N threads.")
@click.option("--baseline", metavar="WHO", help="The contender that every speed-up is over.")
@click.option(
    "--repeat",
    type=_COUNT,
    metavar="N",
    help=f"Timed runs of each.  [default: {FEWEST_RUNS} to {MOST_RUNS}]",
)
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
    "-o",
    "--output",
    "outputs",
    metavar="FILE",
    text="Save the results (.json, .csv) or a chart (.png, .svg, .pdf).",
)
@click.option("--compare", metavar="EARLIER.json", help="Set each row beside saved results.")
@click.option(
    "--fail-if-slower",
    "most_ratio",
    type=float,
    metavar="RATIO",
    help="With --compare, exit 1 if a contender of yours is shown to take over RATIO times as "
    "long, or has no saved row. With none of yours, ours are judged.",
)
@click.argument("words", nargs=-1, metavar="[-- COMMAND...]")
def command(
    as_json: bool,
    outputs: tuple[str, ...],
    compare: str | None,
    most_ratio: float | None,
    against: tuple[str, ...],
    words: tuple[str, ...],
    **options: Any,
) -> int:
    """Race the kernels, SciPy and your own solver, with every answer checked.

    The options from --board to --threads, and -o, may be repeated. COMMAND reads contest text
    and prints the cost, and races `fastboard solve`. The exit status is 1 if a contender is
    wrong, fails, runs out of time or does not pass --fail-if-slower.
    """
    for output in outputs:
        _check_output(output, options["board"])
    if most_ratio is not None:
        _check_gate(most_ratio, compare)
    if max(options["threads"], default=1) > cores():
        count = "1 core" if cores() == 1 else f"{cores()} cores"
        note(f"only {count} can be used here, so a row that names more threads had no more")
    # It would report each fallback font that has no face of the usual weight.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    earlier = None if compare is None else bench.load(compare)
    with contextlib.closing(_Record(outputs, earlier, as_json)) as record:
        bench.run(
            against=[word for word in against if word != _NOBODY] if against else None,
            command=words,
            progress=record.show_progress,
            finished=record.add,
            **options,
        )
        rows = record.conclude()
    refusals = [] if most_ratio is None else list(gate_failures(rows, most_ratio))
    for refusal in refusals:
        note(refusal)
    return FAULT_FOUND if refusals or any(row["status"] != "ok" for row in rows) else 0


class _Record:
    """Prints and saves the rows as they end, so that nothing that stops the race loses them."""

    def __init__(self, outputs: Iterable[str], earlier: Results | None, as_json: bool) -> None:
        self._earlier, self._as_json = earlier, as_json
        self._files = [PartialOutput(name, self._save) for name in dict.fromkeys(outputs)]
        self._rows: list[bench.Row] = []
        self._is_whole = False
        self._report = RaceReport()
        self._spinner = contextlib.ExitStack()

    def show_progress(self, doing: str) -> None:
        self._spinner.enter_context(progress(doing))

    def add(self, rows: list[bench.Row]) -> None:
        """A file or a stream that fails does not end the race. It is reported at the end."""
        count, self._rows = len(self._rows), rows
        for file in self._files:
            with contextlib.suppress(OSError):
                file.save_part()
        self._spinner.close()
        new_rows = self._compared()[0][count:]
        lines = map(json.dumps, new_rows) if self._as_json else self._report.more(new_rows)
        with contextlib.suppress(OSError):
            print(*lines, sep="\n", flush=True)

    def conclude(self) -> list[bench.Row]:
        """Returns the rows, beside the earlier run if there is one."""
        self._is_whole = True
        rows, warnings = self._compared()
        for warning in warnings:
            note(warning)
        if not self._as_json:
            print(*self._report.ending(rows), sep="\n")
        sys.stdout.flush()
        return rows

    def close(self) -> None:
        """Brings every file up to date, even if one of them fails."""
        self._spinner.close()
        with contextlib.ExitStack() as saves:
            for file in self._files if self._rows else []:
                saves.callback(file.finish, is_whole=self._is_whole)

    def _compared(self) -> tuple[list[bench.Row], list[str]]:
        return bench.compare(self._rows, self._earlier) if self._earlier else (self._rows, [])

    def _save(self, name: str) -> None:
        if writer := _TABLE_WRITERS.get(Path(name).suffix.lower()):
            writer(self._rows, name, command=shlex.join(["fastboard", *sys.argv[1:]]))
        else:
            bench.save_chart(self._rows, name, earlier=self._earlier)


def _check_gate(ratio: float, compare: str | None) -> None:
    if compare is None:
        raise click.UsageError("--fail-if-slower needs --compare, with the saved results")
    if not 1 <= ratio < math.inf:
        raise click.UsageError(f"--fail-if-slower takes a ratio of 1 or more, not {ratio:g}")


def _check_output(name: str, boards: Iterable[str]) -> None:
    suffix = Path(name).suffix.lower()
    if suffix not in (*_TABLE_WRITERS, *CHART_SUFFIXES):
        raise click.UsageError(
            f"-o {name} must end in .json or .csv for results, or .png, .svg or .pdf for a chart"
        )
    refuse_unwritable(name)
    if os.path.realpath(name) in map(os.path.realpath, boards):
        raise click.UsageError(f"-o {name} would replace a board of the race")
    if suffix in CHART_SUFFIXES:
        try:
            require_matplotlib()
        except ModuleNotFoundError as error:
            raise click.UsageError(str(error)) from None
