"""Contest text: 'm n', then n cells 'x y c'."""

import contextlib
from collections.abc import Callable, Iterable, Iterator

import webencodings

from ..board.arrays import PIECE_CELLS, Grid, Integers, coloured_indices, count_coloured
from ..errors import BoardError
from ._scanner import BothColours, Scanner
from ._writer import cell_lines

Chunks = Iterable[bytes] | Iterable[str]


def decoded(chunks: Chunks) -> Iterator[str]:
    """UTF-8, unless a byte-order mark says otherwise. Bad bytes matter only among numbers."""
    decoder = webencodings.IncrementalDecoder("utf-8", errors="replace")
    for chunk in chunks:
        yield chunk if isinstance(chunk, str) else decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def read_text(chunks: Chunks, again: Callable[[], Chunks], *, typed: bool = False) -> Grid:
    """`again` gives the chunks once more, for an error's sake. Typing ends at the last cell."""
    scanner = Scanner()
    try:
        for text in decoded(chunks):
            scanner.feed(text)
            if scanner.has_ended or (typed and scanner.has_every_cell):
                break
        return scanner.finish()
    except BothColours as clash:
        (row, column), line = clash.args
    raise BoardError(
        f"line {line}: cell ({row}, {column}) has the other colour on line "
        f"{_first_line(again(), row, column)}"
    )


def listed_cells(data: bytes) -> tuple[int, list[tuple[int, int, int]]]:
    """The side, and the cells as the text lists them: in its order, counted from 1."""
    side = len(read_text([data], lambda: [data]))
    cells = []
    scanner = Scanner(lambda row, column, colour, _: cells.append((row, column, colour)))
    for text in decoded([data]):
        scanner.feed(text)
    scanner.finish()
    return side, cells


def _first_line(chunks: Chunks, row: int, column: int) -> int:
    """A second reading, since keeping every cell's line would take eight bytes a cell."""
    lines = []

    def note(cell_row: int, cell_column: int, _: int, line: int) -> None:
        if cell_row == row and cell_column == column:
            lines.append(line)

    scanner = Scanner(note)
    with contextlib.suppress(BothColours):
        for text in decoded(chunks):
            scanner.feed(text)
            if lines:
                break
        else:
            scanner.finish()
    if not lines:
        raise BoardError("the file changed while it was being read")
    return lines[0]


def text_chunks(grid: Grid, order: Integers | None = None) -> Iterator[bytes]:
    """The text in pieces. `order` lists the cells' flat indices; the default is row order."""
    rows, columns = grid.shape
    if rows != columns:
        raise BoardError(f"contest text is square, so save this {rows}×{columns} board as .npy")

    def chunks() -> Iterator[bytes]:
        yield b"%d %d\n" % (rows, count_coloured(grid))
        if order is None:
            yield from (cell_lines(grid, indices) for indices in coloured_indices(grid))
        else:
            for first in range(0, len(order), PIECE_CELLS):
                yield cell_lines(grid, order[first : first + PIECE_CELLS])

    return chunks()
