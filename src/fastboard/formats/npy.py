"""NumPy's .npy, read and written in pieces, from pipes too, and never with pickles."""

import io
import tokenize
from collections.abc import Iterator
from typing import IO

import numpy as np
from numpy.lib import format as npy_format

from ..board.arguments import board_shape
from ..board.arrays import PIECE_CELLS, Grid
from ..board.convert import to_grid
from ..errors import BoardError

MAGIC: bytes = npy_format.MAGIC_PREFIX


def read_npy(file: IO[bytes]) -> Grid:
    """Read what follows MAGIC. np.load would allocate before the size could be checked."""
    try:
        major, _ = npy_format.read_magic(io.BytesIO(MAGIC + file.read(2)))
        read_header = (
            npy_format.read_array_header_1_0 if major == 1 else npy_format.read_array_header_2_0
        )
        shape, by_columns, dtype = read_header(file)
    except (ValueError, TypeError, SyntaxError, RecursionError, tokenize.TokenError):
        raise BoardError("the .npy header is damaged or cut short") from None
    if dtype.hasobject:
        raise BoardError("the .npy file holds Python objects, which are never loaded")
    if dtype.kind not in "biuf":
        raise BoardError(f"the .npy file holds values of type {dtype}, not numbers")
    if any(isinstance(side, bool) for side in shape):
        raise BoardError("the .npy header is damaged or cut short")
    array = np.empty(board_shape(shape), dtype, order="F" if by_columns else "C")
    memory = array.reshape(-1, order="A").view(np.uint8)
    done = 0
    while done < memory.size:
        chunk = file.read(min(PIECE_CELLS, memory.size - done))
        if not chunk:
            raise BoardError(f"the .npy file is cut short: it has {done} of {memory.size} bytes")
        memory[done : done + len(chunk)] = np.frombuffer(chunk, np.uint8)
        done += len(chunk)
    try:
        return to_grid(array)
    except BoardError as error:
        raise BoardError(f"{error}; .npy cells count from 0") from None


def npy_chunks(grid: Grid) -> Iterator[bytes]:
    header = io.BytesIO()
    npy_format.write_array_header_1_0(header, npy_format.header_data_from_array_1_0(grid))
    yield header.getvalue()
    cells = grid.reshape(-1)
    for first in range(0, cells.size, PIECE_CELLS):
        yield cells[first : first + PIECE_CELLS].tobytes()
