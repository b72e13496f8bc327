"""A walk as text: one 'row column' a line, counted from 1."""

import re
import reprlib
import unicodedata
from typing import IO

import numpy as np

from ..board.arrays import Cell, Integers
from ..errors import BoardError
from ..language import _
from .text import text_of

_MOST_MEBIBYTES = 16
_WORD = re.compile(r"""[^\s,;()\[\]"'\u200b\ufeff]+""")
_COMMENT = re.compile(r"#(\s.*|$)")  # not a spreadsheet's #N/A
_NUMBER_START = re.compile(r"[-+]?\d")
_NUMBER = re.compile(r"[-+]?\d{1,18}(\.\d*)?(e[-+]?\d\d?)?")  # as numpy.savetxt writes them too
_AXES = {"row": 0, "r": 0, "行": 0, "column": 1, "col": 1, "c": 1, "列": 1}


def read_walk(file: IO[bytes], shape: tuple[int, ...]) -> Integers:
    """The cells, counted from 0. As round a board, titles may stand above and below them."""
    data = file.read((_MOST_MEBIBYTES << 20) + 1)
    if len(data) > _MOST_MEBIBYTES << 20:
        raise BoardError(_("a walk file is at most {most} MiB").format(most=_MOST_MEBIBYTES))
    text = unicodedata.normalize("NFKC", text_of(data)).replace("−", "-")
    cells: list[Cell] = []
    heading: list[int | None] = []  # the axis of each field, if a line names them
    interruption = None
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        words = _WORD.findall(_COMMENT.sub("", line).lower())
        if any(map(_NUMBER_START.match, words if heading else words[:1])):
            cell = _cell(words, heading)
            if interruption is not None or cell is None:
                raise interruption or _not_a_cell(number, line)
            _check_on_board(cell, shape, number)
            cells.append(cell)
        elif not cells:
            axes = [_AXES.get(word) for word in _WORD.findall(line.lower().lstrip("#"))]
            heading = axes if 0 in axes and 1 in axes else heading
        elif words:
            interruption = interruption or _not_a_cell(number, line)
    if not cells:
        raise BoardError(_("no line starts with a number; a walk is one 'row column' a line"))
    return np.array(cells, np.int64) - 1


def _cell(words: list[str], heading: list[int | None]) -> Cell | None:
    """A remark may follow the two numbers. A third number needs a heading to say which is which."""
    row_at, column_at = (heading.index(0), heading.index(1)) if heading else (0, 1)
    if len(words) == len(heading):
        pair = [words[row_at], words[column_at]]
    elif any(map(_NUMBER_START.match, words[2:])):
        return None
    else:
        pair = words[:2] if row_at < column_at else words[1::-1]
    values = [float(word) for word in pair if _NUMBER.fullmatch(word)]
    if len(values) != 2 or not all(value.is_integer() for value in values):
        return None
    return int(values[0]), int(values[1])


def _check_on_board(cell: Cell, shape: tuple[int, ...], number: int) -> None:
    if not (1 <= cell[0] <= shape[0] and 1 <= cell[1] <= shape[1]):
        text = _("line {line}: {cell} is off the board, which is (1, 1) to {last}")
        raise BoardError(text.format(line=number, cell=cell, last=shape))


def _not_a_cell(number: int, line: str) -> BoardError:
    text = _("line {line}: {text} is not a row and a column, such as 3 4")
    return BoardError(text.format(line=number, text=reprlib.repr(line.strip())))
