"""Boards in files: contest text and .npy."""

import os
from collections.abc import Iterator
from typing import IO, Any

from ..board import Board, BoardLike, checked_grid
from ..board.arrays import Grid, Integers
from .npy import MAGIC, npy_chunks, read_npy
from .output import PathLike, write_whole
from .text import read_text, text_chunks

_CHUNK = 2**16  # stays in the cache between reading, decoding and scanning


def load(path_or_file: PathLike | IO[Any]) -> Board:
    """Read contest text or .npy, told apart by content, from a path or an open file."""
    if hasattr(path_or_file, "read"):
        return Board._adopt(_read(path_or_file))  # type: ignore[arg-type]
    with open(os.fspath(path_or_file), "rb") as file:
        return Board._adopt(_read(file))


def loads(text: str | bytes) -> Board:
    """Read contest text.

    >>> print(loads("2 2\\n1 1 0\\n2 2 1\\n"))
    R.
    .Y
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"loads takes text or bytes, not {type(text).__name__}; load takes a file")

    def chunks() -> Iterator[Any]:
        return (text[first : first + _CHUNK] for first in range(0, len(text), _CHUNK))

    return Board._adopt(read_text(chunks(), chunks))


def save(board: BoardLike, path: PathLike) -> None:
    """Write .npy if the path ends so, and else contest text. It appears whole or not at all."""
    save_grid(checked_grid(board), path)


def dumps(board: BoardLike) -> str:
    """A square board as contest text, in row order.

    >>> dumps([[0, -1], [-1, 1]])
    '2 2\\n1 1 0\\n2 2 1\\n'
    """
    return "".join(chunk.decode("ascii") for chunk in text_chunks(checked_grid(board)))


def save_grid(grid: Grid, path: PathLike, order: Integers | None = None) -> None:
    is_npy = os.fsdecode(path).lower().endswith(".npy")
    write_whole(path, npy_chunks(grid) if is_npy else text_chunks(grid, order))


def _read(file: IO[Any]) -> Grid:
    typed = file.isatty()
    origin = file.tell() if file.seekable() else None
    head = file.readline() if typed else file.read(len(MAGIC))
    if isinstance(head, bytes) and head == MAGIC:
        return read_npy(file)
    kept = []  # a pipe cannot be read twice

    def chunks(chunk: Any) -> Iterator[Any]:
        while chunk:
            if origin is None:
                kept.append(chunk)
            yield chunk
            chunk = file.readline() if typed else file.read(_CHUNK)

    def again() -> Iterator[Any]:
        if origin is None:
            return iter(kept)
        file.seek(origin)
        return chunks(file.read(_CHUNK))

    return read_text(chunks(head), again, typed=typed)
