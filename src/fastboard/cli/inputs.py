"""What the commands read: board files, endpoints counted from 1, and seeds."""

import re
import sys
from collections.abc import Callable
from typing import IO, Any, TypeVar, overload

import click

from ..board import Board, SparseBoard
from ..board.arrays import BLANK, Cell, Shape
from ..formats import load
from ..language import _
from .messages import note
from .status_line import progress

STANDARD_INPUT = "-"
_Command = TypeVar("_Command", bound=Callable[..., Any])
_Board = TypeVar("_Board", bound=Board | SparseBoard)


@overload
def read_board(name: str) -> Board: ...
@overload
def read_board(name: str, reader: Callable[[IO[bytes]], _Board]) -> _Board: ...
def read_board(name: str, reader: Callable[[IO[bytes]], Any] = load) -> Any:
    if name != STANDARD_INPUT:
        doing = _("reading {name}").format(name=name)
        with open(name, "rb") as file, progress(doing, wanted=not file.isatty()):
            return reader(file)
    if sys.stdin is None:
        raise click.UsageError(_("standard input is closed"))
    with progress(_("reading"), wanted=not sys.stdin.isatty()):
        return reader(sys.stdin.buffer)


def endpoint_options(command: _Command) -> _Command:
    for name, default, text in (
        ("goal", "-1,-1", _("Counted in the same way.  [default: bottom right]")),
        ("start", "1,1", _("Counted from 1, or from the end if negative.  [default: top left]")),
    ):
        option = click.option(f"--{name}", metavar="R,C", default=default, callback=pair, help=text)
        command = option(command)
    return command


def seed_option(default: int) -> Callable[[_Command], _Command]:
    return click.option(
        "--seed",
        type=click.IntRange(min=0),
        default=default,
        show_default=True,
        metavar="S",
        help=_("The same seed gives the same boards."),
    )


def yellow_option(command: _Command) -> _Command:
    text = "The share of yellow among the coloured cells.  [default: 0.5]"
    return click.option("--yellow", default=0.5, metavar="P", help=text)(command)


def locate(
    board: Board | SparseBoard, start: Cell, goal: Cell, subject: str | None = None
) -> tuple[Cell, Cell]:
    """The endpoints counted from 0. Says so if the start is blank."""
    rows, columns = board.shape
    cells = []
    for name, (row, column) in ("--start", start), ("--goal", goal):
        check_on_board(board.shape, name, (row, column))
        cells.append((from_zero(row) % rows, from_zero(column) % columns))
    if board.colour_at(cells[0]) == BLANK:
        message = _("the start {cell} is blank, so there is no route").format(
            cell=cell_name(cells[0])
        )
        note(f"{subject}: {message}" if subject else message)
    return cells[0], cells[1]


def check_on_board(shape: Shape, option: str, cell: Cell) -> None:
    (rows, columns), (row, column) = shape, cell
    if abs(row) > rows or abs(column) > columns:
        message = _("{option} {row},{column} is off the {rows}×{columns} board")
        raise click.UsageError(
            message.format(option=option, row=row, column=column, rows=rows, columns=columns)
        )


def from_zero(number: int) -> int:
    """A row or a column that was counted from 1. A negative one still counts from the end."""
    return number - 1 if number > 0 else number


def cell_name(cell: Cell) -> str:
    return f"({cell[0] + 1}, {cell[1] + 1})"


def numbers_in(text: str) -> list[int]:
    """Whole numbers among commas, spaces and brackets. None at all, if it holds anything else."""
    words = text.translate(str.maketrans(dict.fromkeys(",，()（）", " "))).split()
    return list(map(int, words)) if all(re.fullmatch(r"-?\d{1,18}", word) for word in words) else []


def pair(_context: click.Context, _option: click.Parameter, text: str) -> Cell:
    numbers = numbers_in(text)
    if len(numbers) != 2:
        message = _("{text} is not a row and a column, such as 3,4")
        raise click.BadParameter(message.format(text=repr(text)))
    row, column = numbers
    if row == 0 or column == 0:
        message = _("{text} has a 0, but rows and columns count from 1")
        raise click.BadParameter(message.format(text=repr(text)))
    return row, column
