"""fastboard generate"""

import sys

import click

from ..board.arrays import Cell
from ..choices import shape_of_size
from ..families import FAMILIES
from ..formats import BOARD_SUFFIXES, save_in_order
from ..formats.names import checked_suffix
from ..formats.text import text_chunks
from ..generate.boards import counted_board, random_board
from ..generate.parameters import DEFAULT_DENSITY
from .inputs import check_on_board, from_zero, pair, yellow_option
from .outputs import refuse_unwritable
from .status_line import progress

_EXAMPLES = """\b
Examples:
  fastboard generate --size 100 --cells 1000 --solvable -o chess.in
  fastboard generate --size 4096 --seed 1 | fastboard solve
  fastboard generate --size 100x4000 --seed 3,4 -o board.npy
"""


def _seed(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> int | tuple[int, ...] | None:
    """As in Python, a comma makes a sequence: 3, is (3,)."""
    if text is None:
        return None
    words = text.replace("，", ",").strip("() ")
    try:
        numbers = tuple(map(int, words.removesuffix(",").split(",")))
    except ValueError:
        raise click.BadParameter(
            f"{text!r} is not a whole number, or several such as 3,4"
        ) from None
    return numbers if "," in words else numbers[0]


def _pairs(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Cell]:
    return [pair(context, option, text) for text in texts]


@click.command("generate", epilog=_EXAMPLES)
@click.option("--size", required=True, metavar="N|RxC", help="The side, or rows and columns.")
@click.option(
    "--density",
    type=float,
    metavar="P",
    help=f"Colour each cell with probability P.  [default: {DEFAULT_DENSITY}]",
)
@click.option("--cells", type=int, metavar="N", help="Colour exactly N, listed in shuffled order.")
@click.option("--family", type=click.Choice(list(FAMILIES)), help="A board with a structure.")
@click.option("--solvable", is_flag=True, help="Make sure that a route exists.")
@yellow_option
@click.option(
    "--coloured",
    multiple=True,
    callback=_pairs,
    metavar="R,C",
    help="Colour this cell too, as a sweep does its start.",
)
@click.option(
    "--seed", callback=_seed, metavar="S[,S...]", help="The same seed gives the same board."
)
@click.option("-o", "--output", metavar="FILE", help="Write here; .npy gives a NumPy array.")
def command(
    size: str,
    density: float | None,
    cells: int | None,
    family: str | None,
    solvable: bool,
    yellow: float,
    coloured: list[Cell],
    seed: int | tuple[int, ...] | None,
    output: str | None,
) -> None:
    """Make a random board, and write it as contest text to standard output or a file.

    The top left cell is always coloured. Give at most one of --density, --cells and --family.
    A board that is not square needs a .npy file.
    """
    if sum(choice is not None for choice in (density, cells, family)) > 1:
        raise click.UsageError("give only one of --density, --cells and --family")
    shape = rows, columns = shape_of_size(size)
    if (cells is not None or family) and (rows != columns or coloured or yellow != 0.5):
        raise click.UsageError("--cells and --family take no --size RxC, --yellow or --coloured")
    for cell in coloured:
        check_on_board(shape, "--coloured", cell)
    output = None if output == "-" else output
    if checked_suffix(output, *BOARD_SUFFIXES) != ".npy" and rows != columns:
        raise click.UsageError(
            f"contest text is square, so a {rows}×{columns} board needs -o FILE.npy"
        )
    refuse_unwritable(output)
    # Whatever reads a pipe may be writing to the same terminal.
    with progress("generating", wanted=output is not None or sys.stdout.seekable()) as update:
        order = None
        if family is not None:
            board = FAMILIES[family](rows, seed=seed)
        elif cells is not None:
            board, order = counted_board(rows, cells, solvable=solvable, seed=seed)
        else:
            board = random_board(
                shape,
                DEFAULT_DENSITY if density is None else density,
                yellow=yellow,
                solvable=solvable,
                coloured=[(from_zero(row), from_zero(column)) for row, column in coloured],
                seed=seed,
            )
        update("writing")
        if output is None:
            sys.stdout.buffer.writelines(text_chunks(board, order))
        else:
            save_in_order(board, output, order)
