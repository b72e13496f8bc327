"""fastboard sweep"""

import re
import sys

import click
import numpy as np

from ..board.arrays import UNREACHABLE, Cell, Integers
from ..choices import shape_of_size
from ..generate.parameters import DEFAULT_DENSITY, check_unstored_size
from ..study import complete
from ..study.cost_table import UNSOLVED, CostTable, Listener, Solved
from ..study.csv_lines import HEADER, ROWS_A_CHUNK, row_chunks
from ..study.question import END_NAMES, Question
from .inputs import check_on_board, from_zero, numbers_in, pair, yellow_option

_EXAMPLES = """\b
Examples:
  fastboard sweep --size 100 --size 200 --density 0.5 --seeds 1000 -o study.csv
  fastboard sweep --size 50x400 --seeds 100:200 --start left --goal right
"""
_HEADINGS = "size", "density", "boards", "with a route", "mean cost", "standard error", "variance"


def _seeds(_context: click.Context, _option: click.Parameter, text: str) -> range:
    match = re.fullmatch(r"(?:(\d{1,30}):)?(\d{1,30})", text.strip())
    if not (match and (seeds := range(int(match[1] or 0), int(match[2])))):
        raise click.BadParameter(f"{text!r} is not N, or A:B with A below B, such as 1000 or 50:80")
    return seeds


def _end(context: click.Context, option: click.Parameter, text: str) -> Cell | str:
    if text in END_NAMES:
        return text
    if not numbers_in(text):
        raise click.BadParameter(f"{text!r} is not R,C or one of {', '.join(END_NAMES)}")
    return pair(context, option, text)


@click.command("sweep", epilog=_EXAMPLES)
@click.option(
    "--size",
    "sizes",
    multiple=True,
    required=True,
    metavar="N|RxC",
    help="A side, or rows and columns.",
)
@click.option(
    "--density",
    "densities",
    type=float,
    multiple=True,
    default=[DEFAULT_DENSITY],
    metavar="P",
    help=f"The share of coloured cells.  [default: {DEFAULT_DENSITY}]",
)
@click.option(
    "--seeds", required=True, callback=_seeds, metavar="N|A:B", help="0 to N - 1, or A to B - 1."
)
@click.option("-o", "--output", metavar="FILE", help="Keep the rows here, and print a summary.")
@click.option(
    "--start",
    default="1,1",
    callback=_end,
    metavar="WHERE",
    help=f"R,C or one of {', '.join(END_NAMES)}.  [default: top left]",
)
@click.option(
    "--goal",
    default="-1,-1",
    callback=_end,
    metavar="WHERE",
    help="Given in the same way.  [default: bottom right]",
)
@click.option(
    "--limit", type=click.IntRange(min=0), metavar="C", help="A dearer route counts as none."
)
@click.option("--solvable", is_flag=True, help="Make sure that a route joins the corners.")
@yellow_option
@click.option("--threads", type=click.IntRange(min=1), metavar="N", help="Use at most N threads.")
def command(
    sizes: tuple[str, ...],
    densities: tuple[float, ...],
    seeds: range,
    output: str | None,
    start: Cell | str,
    goal: Cell | str,
    limit: int | None,
    solvable: bool,
    yellow: float,
    threads: int | None,
) -> None:
    """Solve a random board for every size, density and seed, and write the costs as CSV.

    --size and --density may be repeated. With -o, only what the file lacks is solved, so the same
    command goes on after any interruption.
    """
    ends = _from_zero("--start", start, sizes), _from_zero("--goal", goal, sizes)
    table = CostTable(sizes, densities, seeds, Question.checked(*ends, limit, yellow, solvable))
    if output in (None, "-"):
        # Whatever reads a pipe may be writing to the same terminal.
        progress = sys.stderr.isatty() and sys.stdout.seekable() and not sys.stdout.isatty()
        complete(table, None, None, threads, progress, _printer(table))
    else:
        complete(table, output, None, threads, sys.stderr.isatty())
        _print_summary(table)


def _from_zero(option: str, end: Cell | str, sizes: tuple[str, ...]) -> Cell | str:
    if isinstance(end, str):
        return end
    for size in sizes:
        check_on_board(shape_of_size(size, check_unstored_size), option, end)
    return from_zero(end[0]), from_zero(end[1])


def _printer(table: CostTable) -> Listener:
    """Rows are printed in order, each once all before it are solved."""
    sys.stdout.buffer.write(HEADER.encode())
    printed = 0

    def print_more(_news: list[Solved]) -> None:
        nonlocal printed
        if sys.exception():  # the study is being stopped, and a stalled reader must not hold it
            return
        while printed < table.costs.size:
            index, first = divmod(printed, len(table.seeds))
            costs = table.costs[index, first : first + ROWS_A_CHUNK]
            count = int(np.append(costs == UNSOLVED, True).argmax())
            if count == 0:
                break
            printed += count
            ready = Solved(table.points[index], table.seeds[first : first + count], costs[:count])
            sys.stdout.buffer.writelines(row_chunks(table.question, [ready]))
        sys.stdout.buffer.flush()

    return print_more


def _print_summary(table: CostTable) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headings = (Column(heading, justify="right") for heading in _HEADINGS)
    summary = Table(*headings, box=None, pad_edge=False)
    for ((rows, columns), density), costs in table.costs_at.items():
        size = str(rows) if rows == columns else f"{rows}x{columns}"
        summary.add_row(size, str(density), str(len(costs)), *_statistics(costs))
    Console(width=1000).print(summary)  # a narrow terminal must not cut a number short


def _statistics(costs: Integers) -> list[str]:
    """The mean and its spread are over the boards with a route."""
    found = costs[costs != UNREACHABLE]
    share = f"{len(found) / len(costs):.2%}"
    if len(found) < 2:
        return [share, f"{found[0]:.2f}" if len(found) else "-", "-", "-"]
    variance = found.var(ddof=1)
    return [
        share,
        f"{found.mean():.2f}",
        f"{np.sqrt(variance / len(found)):.3f}",
        f"{variance:.2f}",
    ]
