"""fastboard solve"""

import sys
from collections.abc import Iterator

import click

from .. import reference
from .._core.kernels import KernelName, kernels
from ..board import Board, SparseBoard
from ..board.arrays import RED, SPELL_COST, UNREACHABLE, YELLOW, Cell, pieces
from ..classic import METHODS
from ..formats import load_cheaper
from ..language import _
from ..printable import printable
from ..search import Route, route, solve
from .inputs import STANDARD_INPUT, cell_name, endpoint_options, locate, read_board
from .messages import BAD_INPUT, USER_ERRORS, report
from .status_line import progress
from .translation import examples

_METHODS = {"reference": reference.solve, **METHODS}
_EXAMPLES = """
  fastboard solve chess.in
  fastboard solve --route --goal 3,3 chess.in
"""


@click.command(
    "solve",
    help=_(
        "Print the least cost, or -1 if there is no route, for each FILE or for standard input. "
        "A FILE is contest text or .npy."
    ),
    epilog=examples(_EXAMPLES),
)
@click.argument("files", nargs=-1, metavar="[FILE]...")
@endpoint_options
@click.option("--route", "with_route", is_flag=True, help=_("List the steps of a cheapest route."))
@click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a file."))
@click.option("--strict", is_flag=True, help=_("Refuse what the contest does not allow."))
@click.option(
    "--kernel",
    type=click.Choice(kernels()),
    help=_("Search with this kernel.  [default: the fastest]"),
)
@click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help=_("Use at most N threads.")
)
@click.option(
    "--method", type=click.Choice(list(_METHODS)), help=_("Solve in plain Python instead.")
)
def command(
    files: tuple[str, ...],
    start: Cell,
    goal: Cell,
    with_route: bool,
    as_json: bool,
    strict: bool,
    kernel: KernelName | None,
    threads: int | None,
    method: str | None,
) -> int:
    if method and (with_route or kernel):
        raise click.UsageError(_("--method gives a cost alone; it takes no --route or --kernel"))
    if strict:
        from ..formats.strict import load_strict  # kept out of the start-up of a plain solve
    status = 0
    for name in files or [STANDARD_INPUT]:
        subject = None if name == STANDARD_INPUT and len(files) < 2 else name
        try:
            board = read_board(name, load_strict if strict else load_cheaper)
            ends = locate(board, start, goal, subject)
            with progress(_("solving")):
                found = route(board, *ends, kernel=kernel, threads=threads) if with_route else None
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
                sys.stdout.writelines(_step_lines(board, found))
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


def _step_lines(board: Board | SparseBoard, found: Route) -> Iterator[str]:
    from rich.cells import set_cell_size  # pads by width on the screen, in any script

    ways = {
        (-1, 0): _("up    to {cell}"),
        (1, 0): _("down  to {cell}"),
        (0, -1): _("left  to {cell}"),
        (0, 1): _("right to {cell}"),
    }
    colours = {RED: _("red"), YELLOW: _("yellow")}
    spells = {RED: _("spell: paint it red"), YELLOW: _("spell: paint it yellow")}
    width = len(cell_name(board.shape))
    row, column = found.cells[0].tolist()
    held, total = board.colour_at((row, column)), 0
    yield (
        _("start at {cell}").format(cell=cell_name((row, column)).ljust(width))
        + f" {colours[held]}\n"
    )
    for part, _columns in pieces(found.cells.shape):
        steps = zip(found.cells[1:][part].tolist(), found.step_costs[part].tolist(), strict=True)
        for (next_row, next_column), price in steps:
            way = ways[next_row - row, next_column - column]
            row, column, total = next_row, next_column, total + price
            if price == 1:  # only a change of colour costs 1
                held = 1 - held
            what = set_cell_size((spells if price == SPELL_COST else colours)[held], 22)
            move = way.format(cell=cell_name((row, column)).ljust(width))
            yield f"{move} {what} +{price} = {total}\n"
