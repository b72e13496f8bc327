"""fastboard generate"""

import sys

import click

from ..families import FAMILIES
from ..formats import BOARD_SUFFIXES, save_in_order
from ..formats.names import checked_suffix
from ..formats.text import text_chunks
from ..generate.boards import counted_board, random_board
from ..generate.parameters import DEFAULT_DENSITY
from .inputs import seed_option
from .outputs import refuse_unwritable
from .progress import progress

_EXAMPLES = """\b
Examples:
  fastboard generate --size 100 --cells 1000 --solvable -o chess.in
  fastboard generate --size 4096 --seed 1 | fastboard solve
"""


@click.command("generate", epilog=_EXAMPLES)
@click.option("--size", type=click.IntRange(min=1), required=True, metavar="N", help="The side.")
@click.option(
    "--density",
    type=float,
    metavar="P",
    help=f"Colour each cell with probability P.  [default: {DEFAULT_DENSITY}]",
)
@click.option("--cells", type=int, metavar="N", help="Colour exactly N, listed in shuffled order.")
@click.option("--family", type=click.Choice(list(FAMILIES)), help="A board with a structure.")
@click.option("--solvable", is_flag=True, help="Make sure that a route exists.")
@seed_option(default=None)
@click.option("-o", "--output", metavar="FILE", help="Write here; .npy gives a NumPy array.")
def command(
    size: int,
    density: float | None,
    cells: int | None,
    family: str | None,
    solvable: bool,
    seed: int | None,
    output: str | None,
) -> None:
    """Make a random square board, and write it as contest text to standard output or a file.

    The top left cell is always coloured. Give at most one of --density, --cells and --family.
    """
    if sum(choice is not None for choice in (density, cells, family)) > 1:
        raise click.UsageError("give only one of --density, --cells and --family")
    output = None if output == "-" else output
    checked_suffix(output, *BOARD_SUFFIXES)
    refuse_unwritable(output)
    # Whatever reads a pipe may be writing to the same terminal.
    with progress("generating", wanted=output is not None or sys.stdout.seekable()) as update:
        order = None
        if family is not None:
            board = FAMILIES[family](size, seed=seed)
        elif cells is not None:
            board, order = counted_board(size, cells, solvable=solvable, seed=seed)
        else:
            density = DEFAULT_DENSITY if density is None else density
            board = random_board(size, density, solvable=solvable, seed=seed)
        update("writing")
        if output is None:
            sys.stdout.buffer.writelines(text_chunks(board, order))
        else:
            save_in_order(board, output, order)
