"""A coverage-guided fuzzer for the text scanner; `make fuzz` runs it.

Read whole, text goes through the scanner's fast path. Read a byte at a time, it never does.
Both must give the same board or the same error.
"""

import sys
from unittest import mock

import atheris

from fastboard import Board, BoardError, dumps, loads
from fastboard.formats import _scanner
from fastboard.formats.text import read_text

LONGEST_SIDE = 120


def refuse_large(rows: int, columns: int) -> None:
    if rows > LONGEST_SIDE:
        raise BoardError("too large to be worth the fuzzer's time")


def outcome(chunks: list[bytes]) -> Board | str:
    try:
        return Board(read_text(chunks, lambda: chunks))
    except BoardError as error:
        return str(error)


def try_input(data: bytes) -> None:
    whole = outcome([data])
    assert whole == outcome([bytes([byte]) for byte in data])
    if isinstance(whole, Board):
        assert loads(dumps(whole)) == whole
    else:
        assert whole.startswith("line ") and whole.isprintable()


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    with mock.patch.object(_scanner, "check_size", refuse_large):
        atheris.Fuzz()
