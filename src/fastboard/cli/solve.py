"""fastboard solve"""

import sys
from collections.abc import Iterator

import click

from .. import reference
from .._core import kernels
from ..board.arrays import BLANK, RED, UNREACHABLE, YELLOW, Cell, Grid, pieces
from ..classic import METHODS
from ..formats import load
from ..formats.strict import load_strict
from ..search import Route, route, solve
from .inputs import STANDARD_INPUT, cell_name, endpoint_options, locate, read_board
from .messages import BAD_INPUT, USER_ERRORS, printable, report
from .progress import progress

_METHODS = {"reference": reference.solve, **METHODS}
_COLOURS = {RED: "red", YELLOW: "yellow"}


@click.command("solve")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@endpoint_options
@click.option("--route", "with_route", is_flag=True, help="List the steps of a cheapest route.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a file.")
@click.option("--strict", is_flag=True, help="Refuse what the contest does not allow.")
@click.option("--kernel", type=click.Choice(kernels()), help="[default: the fastest]")
@click.option("--threads", type=click.IntRange(min=1), metavar="N", help="Use at most N threads.")
@click.option("--method", type=click.Choice(list(_METHODS)), help="Solve in plain Python instead.")
def command(
    files: tuple[str, ...],
    start: Cell,
    goal: Cell,
    with_route: bool,
    as_json: bool,
    strict: bool,
    kernel: str | None,
    threads: int | None,
    method: str | None,
) -> int:
    """Print the least cost, or -1, for each FILE or for standard input."""
    if method and (with_route or kernel):
        raise click.UsageError("--method gives a cost alone; it takes no --route or --kernel")
    status = 0
    for name in files or [STANDARD_INPUT]:
        subject = None if name == STANDARD_INPUT and len(files) < 2 else name
        try:
            board = read_board(name, load_strict if strict else load)
            ends = locate(board, start, goal, subject)
            with progress("solving"):
                found = route(board, *ends, kernel=kernel) if with_route else None
                if with_route:
                    cost = found.cost if found else UNREACHABLE
                elif method:
                    cost = _METHODS[method](board, *ends)
                else:
                    cost = solve(board, *ends, kernel=kernel, threads=threads)
        except USER_ERRORS as error:
            report(error, subject)
            status = BAD_INPUT
            continue
        if as_json:
            print(_json_line(name, cost, with_route, found))
        else:
            print(f"{printable(name)}: {cost}" if len(files) > 1 else cost)
            if found:
                sys.stdout.writelines(_step_lines(board.grid, found))
        sys.stdout.flush()
    return status


def _json_line(name: str, cost: int, with_route: bool, found: Route | None) -> str:
    import json  # kept out of the start-up of a plain solve

    record: dict[str, object] = {"file": name, "cost": cost}
    if with_route:
        record["cells"] = (found.cells + 1).tolist() if found else None
        record["step_costs"] = found.step_costs.tolist() if found else None
        record["spells"] = (found.spells + 1).tolist() if found else None
    return json.dumps(record)


def _step_lines(grid: Grid, found: Route) -> Iterator[str]:
    ways = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
    width = len(cell_name((grid.shape[0], grid.shape[1])))
    row, column = found.cells[0].tolist()
    held, total = _COLOURS[grid.item(row, column)], 0
    yield f"start at {cell_name((row, column)):{width}} {held}\n"
    for part, _ in pieces(found.cells.shape):
        steps = zip(found.cells[1:][part].tolist(), found.step_costs[part].tolist(), strict=True)
        for (next_row, next_column), price in steps:
            way = ways[next_row - row, next_column - column]
            row, column, total = next_row, next_column, total + price
            colour = grid.item(row, column)
            held = _COLOURS.get(colour, held)
            what = f"spell: paint it {held}" if colour == BLANK else held
            yield f"{way:5} to {cell_name((row, column)):{width}} {what:22} +{price} = {total}\n"
