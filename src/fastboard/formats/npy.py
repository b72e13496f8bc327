"""NumPy's .npy, read and written in pieces, from pipes too, and never with pickles."""

import io
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib import format as npy_format

from ..board.arguments import board_shape
from ..board.arrays import PIECE_CELLS, Grid, Shape
from ..board.convert import to_grid
from ..errors import BoardError
from ..language import _
from .streams import Readable, read_fully

MAGIC: bytes = npy_format.MAGIC_PREFIX
# For each version, the bytes that give the header's length, and the header's reader.
_VERSIONS = {
    (1, 0): (2, npy_format.read_array_header_1_0),
    (2, 0): (4, npy_format.read_array_header_2_0),
    (3, 0): (4, npy_format.read_array_header_2_0),  # differs only in the names of fields
}
_LONGEST_HEADER = 10_000  # NumPy's own limit


def read_npy(file: Readable) -> Grid:
    """Read what follows MAGIC. np.load would allocate on the header's word alone."""
    shape, by_columns, dtype = _read_header(file)
    size = shape[0] * shape[1] * dtype.itemsize
    chunks = _data(file, size)
    # A sixteenth of the data has to arrive before there is memory for it all.
    first_chunks = list(itertools.islice(chunks, 1 + size // 16 // PIECE_CELLS))
    array = np.empty(shape, dtype, order="F" if by_columns else "C")
    memory = array.reshape(-1, order="A").view(np.uint8)
    for index, chunk in enumerate(itertools.chain(first_chunks, chunks)):
        memory[index * PIECE_CELLS :][: len(chunk)] = np.frombuffer(chunk, np.uint8)
    try:
        return to_grid(array)
    except BoardError as error:
        raise BoardError(_("{cause}; .npy cells count from 0").format(cause=error)) from None


def _read_header(file: Readable) -> tuple[Shape, bool, np.dtype[Any]]:
    damaged = BoardError(_("the .npy header is damaged or cut short"))
    version = tuple(read_fully(file, 2))
    if len(version) < 2:
        raise damaged
    if version not in _VERSIONS:
        message = _("the .npy file has the unknown format version {major}.{minor}")
        raise BoardError(message.format(major=version[0], minor=version[1]))
    width, parse = _VERSIONS[version]
    length = read_fully(file, width)
    header = read_fully(file, min(int.from_bytes(length, "little"), _LONGEST_HEADER))
    try:
        shape, by_columns, dtype = parse(io.BytesIO(length + header))
    except Exception:  # it is parsed as Python, and NumPy passes on whatever that raises
        raise damaged from None
    if any(isinstance(side, bool) or side < 0 for side in shape):
        raise damaged
    if dtype.hasobject:
        raise BoardError(_("the .npy file holds Python objects, which are never loaded"))
    if dtype.kind not in "biuf":
        message = _("the .npy file holds values of type {type}, not numbers")
        raise BoardError(message.format(type=dtype))
    return board_shape(shape), by_columns, dtype


def _data(file: Readable, size: int) -> Iterator[bytes]:
    for done in range(0, size, PIECE_CELLS):
        wanted = min(PIECE_CELLS, size - done)
        chunk = read_fully(file, wanted)
        if len(chunk) < wanted:
            message = _("the .npy file is cut short: it has {found} of {size} bytes")
            raise BoardError(message.format(found=done + len(chunk), size=size))
        yield chunk


def npy_chunks(grid: Grid) -> Iterator[bytes]:
    header = io.BytesIO()
    npy_format.write_array_header_1_0(header, npy_format.header_data_from_array_1_0(grid))
    yield header.getvalue()
    cells = grid.reshape(-1)
    for first in range(0, cells.size, PIECE_CELLS):
        yield cells[first : first + PIECE_CELLS].tobytes()
