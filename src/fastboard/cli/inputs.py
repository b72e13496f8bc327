"""What the commands read: board files, endpoints counted from 1, and seeds."""

import re
import sys
from collections.abc import Callable
from typing import IO, Any, TypeVar

import click

from ..board import Board
from ..board.arrays import BLANK, Cell
from ..formats import load
from .messages import note
from .progress import progress

STANDARD_INPUT = "-"
_Command = TypeVar("_Command", bound=Callable[..., Any])


def read_board(name: str, reader: Callable[[IO[bytes]], Board] = load) -> Board:
    if name != STANDARD_INPUT:
        with open(name, "rb") as file, progress(f"reading {name}", wanted=not file.isatty()):
            return reader(file)
    if sys.stdin is None:
        raise click.UsageError("standard input is closed")
    with progress("reading", wanted=not sys.stdin.isatty()):
        return reader(sys.stdin.buffer)


def endpoint_options(command: _Command) -> _Command:
    for name, default, corner in ("goal", "-1,-1", "bottom right"), ("start", "1,1", "top left"):
        text = f"Counted from 1, or from the end if negative.  [default: {corner}]"
        option = click.option(
            f"--{name}", metavar="R,C", default=default, callback=_pair, help=text
        )
        command = option(command)
    return command


def seed_option(default: int | None) -> Callable[[_Command], _Command]:
    return click.option(
        "--seed",
        type=click.IntRange(min=0),
        default=default,
        show_default=True,
        metavar="S",
        help="The same seed gives the same boards.",
    )


def locate(board: Board, start: Cell, goal: Cell, subject: str | None = None) -> tuple[Cell, Cell]:
    """The endpoints counted from 0. Says so if the start is blank."""
    rows, columns = board.shape
    cells = []
    for name, (row, column) in ("--start", start), ("--goal", goal):
        if abs(row) > rows or abs(column) > columns:
            raise click.UsageError(f"{name} {row},{column} is off the {rows}×{columns} board")
        cells.append(((row - (row > 0)) % rows, (column - (column > 0)) % columns))
    if board.grid[cells[0]] == BLANK:
        prefix = f"{subject}: " if subject else ""
        note(f"{prefix}the start {cell_name(cells[0])} is blank, so there is no route")
    return cells[0], cells[1]


def cell_name(cell: Cell) -> str:
    return f"({cell[0] + 1}, {cell[1] + 1})"


def _pair(_context: click.Context, _option: click.Parameter, text: str) -> Cell:
    match = re.fullmatch(r"[\s(]*(-?\d{1,18})[\s,，]+(-?\d{1,18})[\s)]*", text)
    if match is None:
        raise click.BadParameter(f"{text!r} is not a row and a column, such as 3,4")
    row, column = map(int, match.groups())
    if row == 0 or column == 0:
        raise click.BadParameter(f"{text!r} has a 0, but rows and columns count from 1")
    return row, column
