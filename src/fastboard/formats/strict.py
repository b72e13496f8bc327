"""Contest text held to the contest's own limits and layout."""

import codecs
import re
from typing import IO

from ..board import Board
from ..errors import BoardError
from . import loads

LONGEST_SIDE = 100
MOST_COLOURED = 1000
_MOST_BYTES = 2**20  # far above any contest file, so that the real cause is the one named
_NUMBER = rb"(0|[1-9][0-9]{0,17})"
_HEADER, _CELL = (re.compile(b" ".join([_NUMBER] * count)) for count in (2, 3))


def load_strict(file: IO[bytes]) -> Board:
    """LF or CRLF ends a line; the last line may lack it."""
    data = file.read(_MOST_BYTES + 1)
    if not data:
        return loads(data)
    lines = [line.removesuffix(b"\r") for line in data.removesuffix(b"\n").split(b"\n")]
    side, count = _numbers(_HEADER, lines[0], 1, "m n")
    if side > LONGEST_SIDE:
        raise BoardError(f"line 1: m is {side}, and the contest allows {LONGEST_SIDE}")
    if count > MOST_COLOURED:
        raise BoardError(f"line 1: n is {count}, and the contest allows {MOST_COLOURED}")
    first_lines: dict[tuple[int, int], int] = {}
    for number, line in enumerate(lines[1:], 2):
        row, column, _ = _numbers(_CELL, line, number, "x y c")
        if (first := first_lines.setdefault((row, column), number)) != number:
            raise BoardError(f"line {number}: cell ({row}, {column}) is already on line {first}")
    board = loads(data)
    if (1, 1) not in first_lines:
        raise BoardError("no line colours the start (1, 1), as the contest requires")
    return board


def _numbers(layout: re.Pattern[bytes], line: bytes, number: int, form: str) -> list[int]:
    match = layout.fullmatch(line)
    if match is None:
        found = repr(line[:40])[1:] if line else "a blank line"
        if line.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            found = "a byte-order mark"
        raise BoardError(
            f"line {number}: the contest's layout is '{form}', in plain numbers with single "
            f"spaces, but here is {found}"
        )
    return [int(group) for group in match.groups()]
