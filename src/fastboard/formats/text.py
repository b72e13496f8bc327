"""Contest text: 'm n', then n cells 'x y c'."""

import itertools
from collections.abc import Callable, Iterable, Iterator

import webencodings

from ..board import Board, BoardLike, SparseBoard, checked_grid
from ..board.arrays import PIECE_CELLS, Cell, Integers, coloured_indices, count_coloured, pieces
from ..errors import BoardError
from ..language import _
from ._scanner import Scanner
from ._store import BothColours
from ._writer import cell_lines, table_lines
from .foreign import looks_like_matrix

Chunks = Iterable[bytes | str]


def decoded(chunks: Chunks) -> Iterator[str]:
    """UTF-8, unless a byte-order mark says otherwise. Bad bytes matter only among numbers."""
    decoder = webencodings.IncrementalDecoder("utf-8", errors="replace")
    for chunk in chunks:
        yield chunk if isinstance(chunk, str) else decoder.decode(chunk)
    yield decoder.decode(b"", final=True)


def text_of(*chunks: bytes | str) -> str:
    return "".join(decoded(chunks))


def read_text(
    chunks: Chunks, again: Callable[[], Chunks], *, sparse: bool | None = False, typed: bool = False
) -> Board | SparseBoard:
    """`again` gives the chunks once more, for an error's sake. Typing ends at the last cell.

    With `sparse` None, the header decides.
    """
    scanner, rest = Scanner(sparse=sparse), iter(chunks)
    beginning = list(itertools.islice(rest, 0 if typed else 2))  # the first may be a few bytes
    try:
        _scan(scanner, itertools.chain(beginning, rest), typed)
        return scanner.board()
    except BothColours as clash:
        suspects = set(clash.args)
    except BoardError as error:
        if not looks_like_matrix(text_of(*beginning)):
            raise
        message = _(
            "this looks like a matrix of cells, so read it with np.loadtxt or pandas.read_csv, "
            "or save it as .npy; as contest text, {cause}"
        )
        raise BoardError(message.format(cause=error)) from None
    raise _first_clash(again(), suspects)


def listed_cells(data: bytes) -> tuple[int, list[tuple[int, int, int]]]:
    """The side, and the cells as the text lists them: in its order, counted from 1."""
    side = read_text([data], lambda: [data]).shape[0]
    cells = []
    _scan(Scanner(lambda row, column, colour, _line: cells.append((row, column, colour))), [data])
    return side, cells


def _scan(scanner: Scanner, chunks: Chunks, typed: bool = False) -> None:
    for text in decoded(chunks):
        scanner.feed(text)
        if scanner.has_ended or (typed and scanner.has_every_cell):
            break
    scanner.finish()


def _first_clash(chunks: Chunks, suspects: set[Cell]) -> BoardError:
    """A second reading, since keeping every cell's line would take eight bytes a cell."""
    message = _("line {line}: cell ({row}, {column}) has the other colour on line {first}")
    first_seen: dict[Cell, tuple[int, int]] = {}

    def note(row: int, column: int, colour: int, line: int) -> None:
        if (row - 1, column - 1) in suspects:
            first_colour, first = first_seen.setdefault((row, column), (colour, line))
            if colour != first_colour:
                raise BoardError(message.format(line=line, row=row, column=column, first=first))

    try:
        _scan(Scanner(note, sparse=None), chunks)
    except BoardError as error:
        return error
    return BoardError(_("the file changed while it was being read"))


def text_chunks(board: BoardLike, order: Integers | None = None) -> Iterator[bytes]:
    """The text in pieces. `order` lists a dense board's flat indices; the default is row order."""
    if isinstance(board, SparseBoard):
        (rows, columns), count = board.shape, len(board.cells)
        lines = (table_lines(board.cells[piece]) for piece in pieces(board.cells.shape))
    else:
        grid = checked_grid(board)
        (rows, columns), count = grid.shape, count_coloured(grid)
        batches = coloured_indices(grid) if order is None else _batches(order)
        lines = (cell_lines(grid, indices) for indices in batches)
    if rows != columns:
        raise BoardError(f"contest text is square, so save this {rows}×{columns} board as .npy")
    return itertools.chain([b"%d %d\n" % (rows, count)], lines)


def _batches(order: Integers) -> Iterator[Integers]:
    return (order[first : first + PIECE_CELLS] for first in range(0, len(order), PIECE_CELLS))
