"""Boards in files: contest text and .npy."""

import io
import os
from collections.abc import Iterator
from typing import Literal, overload

from ..board import Board, BoardLike, SparseBoard, checked_grid
from ..board.arrays import Integers
from .foreign import refuse_foreign
from .names import checked_suffix
from .npy import MAGIC, npy_chunks, read_npy
from .output import PathLike, write_whole
from .streams import CHUNK, Readable, Rereadable
from .text import read_text, text_chunks

BOARD_SUFFIXES = ".in", ".npy"


@overload
def load(path_or_file: PathLike | Readable, *, sparse: Literal[False] = False) -> Board: ...
@overload
def load(path_or_file: PathLike | Readable, *, sparse: Literal[True]) -> SparseBoard: ...
@overload
def load(path_or_file: PathLike | Readable, *, sparse: bool) -> Board | SparseBoard: ...
def load(path_or_file: PathLike | Readable, *, sparse: bool = False) -> Board | SparseBoard:
    """Read contest text or .npy, which are told apart by their content.

    `path_or_file` is a path, or any object with a `read` method.
    `sparse=True` gives a SparseBoard, and text then costs only what its cells cost.
    """
    if hasattr(path_or_file, "read"):
        return _read(path_or_file, bool(sparse))  # type: ignore[arg-type]
    with open(os.fspath(path_or_file), "rb") as file:
        return _read(file, bool(sparse))


@overload
def loads(text: str | bytes, *, sparse: Literal[False] = False) -> Board: ...
@overload
def loads(text: str | bytes, *, sparse: Literal[True]) -> SparseBoard: ...
@overload
def loads(text: str | bytes, *, sparse: bool) -> Board | SparseBoard: ...
def loads(text: str | bytes, *, sparse: bool = False) -> Board | SparseBoard:
    """Read a board from `text`, a file's contents. `sparse=True` gives a SparseBoard.

    >>> print(loads("2 2\\n1 1 0\\n2 2 1\\n"))
    R.
    .Y
    """
    if isinstance(text, bytes | bytearray):
        return load(io.BytesIO(text), sparse=sparse)
    if not isinstance(text, str):
        raise TypeError(f"loads takes text or bytes, not {type(text).__name__}; load takes a file")

    def chunks() -> Iterator[str]:
        return (text[first : first + CHUNK] for first in range(0, len(text), CHUNK))

    return read_text(chunks(), chunks, sparse=bool(sparse))


def load_cheaper(file: Readable) -> Board | SparseBoard:
    """The form that the file's header shows to be the cheaper one."""
    return _read(file, sparse=None)


def save(board: BoardLike, path: PathLike) -> None:
    """Write `board` to `path`: as .npy if the name ends so, and else as contest text.

    A name that promises another format, such as .npz, is refused.
    The file appears whole or not at all.
    """
    save_in_order(board, path, order=None)


def dumps(board: BoardLike) -> str:
    """A square `board` as contest text, in row order.

    >>> dumps([[0, -1], [-1, 1]])
    '2 2\\n1 1 0\\n2 2 1\\n'
    """
    return "".join(chunk.decode("ascii") for chunk in text_chunks(board))


def save_in_order(board: BoardLike, path: PathLike, order: Integers | None) -> None:
    is_npy = checked_suffix(path, *BOARD_SUFFIXES) == ".npy"
    write_whole(path, npy_chunks(checked_grid(board)) if is_npy else text_chunks(board, order))


def _read(file: Readable, sparse: bool | None) -> Board | SparseBoard:
    source = Rereadable(file, len(MAGIC))
    if isinstance(source.head, bytes | bytearray):
        if source.head == MAGIC:
            grid = read_npy(file)
            return SparseBoard.from_board(grid) if sparse else Board._adopt(grid)
        refuse_foreign(bytes(source.head))
    return read_text(source.chunks(), source.again, sparse=sparse, typed=source.typed)
