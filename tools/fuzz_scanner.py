"""A coverage-guided fuzzer for the text scanner; `make fuzz` runs it.

Read whole, text goes through the scanner's fast path. Read a byte at a time, it never does.
Both must give the same board or the same error, and so must the dense and sparse forms.
"""

import sys

import atheris

from fastboard import Board, BoardError, SparseBoard, dumps, loads
from fastboard.formats.text import read_text

LONGEST_DENSE_SIDE = 600  # a larger grid is not worth the fuzzer's time


def outcome(chunks: list[bytes], sparse: bool | None) -> SparseBoard | str:
    try:
        return SparseBoard.from_board(read_text(chunks, lambda: chunks, sparse=sparse))
    except BoardError as error:
        return str(error)


def try_input(data: bytes) -> None:
    whole = outcome([data], sparse=True)
    assert whole == outcome([bytes([byte]) for byte in data], sparse=True)
    assert whole == outcome([data], sparse=None)
    if isinstance(whole, str):
        assert whole.startswith("line ") and whole.isprintable()
        return
    assert loads(dumps(whole), sparse=True) == whole
    if whole.shape[0] <= LONGEST_DENSE_SIDE:
        assert read_text([data], lambda: [data]) == Board(whole)


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
