# A board as a search sees it: its shape, its blocks, and where their cells come from.

from libc.stdint cimport int64_t, uint8_t

from ..grid cimport Area, Cell
from .arrays cimport Array
from .generator cimport Generator
from .listed cimport List

cdef enum:
    BLOCK_SHIFT = 6
    LARGEST_SINGLE_BLOCK = 1 << 14  # cells
    SHIFT_OF_A_SINGLE_BLOCK = 32

cdef enum Kind:
    ARRAY
    RANDOM
    LISTED

# How a board is cut into blocks.
cdef struct BlockLayout:
    int row_shift, column_shift  # a cell's row and column, shifted so far, are its block's place
    int64_t height, width        # of a block that no edge cuts short
    int64_t rows, columns        # of blocks

cdef struct Board:
    int64_t rows, columns
    BlockLayout layout
    Kind kind
    Array array
    Generator generator
    List listed
    bint is_valid     # whether its cells are known to be
    uint8_t* checked  # for each block, whether it has been found valid; NULL for no record


cdef inline void lay_out(Board* board, int shift) noexcept nogil:
    """With a shift of 0, it chooses. Tests give a small one."""
    cdef BlockLayout* layout = &board.layout
    layout.row_shift = layout.column_shift = shift or BLOCK_SHIFT
    if board.kind == LISTED or (not shift and board.rows * board.columns <= LARGEST_SINGLE_BLOCK):
        layout.row_shift = layout.column_shift = SHIFT_OF_A_SINGLE_BLOCK
    elif not shift:  # on a thin board, blocks keep their size by growing long
        while board.rows <= 1 << (layout.row_shift - 1) and layout.row_shift > 2:
            layout.row_shift, layout.column_shift = layout.row_shift - 1, layout.column_shift + 1
        while board.columns <= 1 << (layout.column_shift - 1) and layout.column_shift > 2:
            layout.row_shift, layout.column_shift = layout.row_shift + 1, layout.column_shift - 1
    layout.height = min(<int64_t>1 << layout.row_shift, board.rows)
    layout.width = min(<int64_t>1 << layout.column_shift, board.columns)
    layout.rows = ((board.rows - 1) >> layout.row_shift) + 1
    layout.columns = ((board.columns - 1) >> layout.column_shift) + 1


cdef inline int64_t count_blocks(const Board* board) noexcept nogil:
    return board.layout.rows * board.layout.columns


cdef inline Area whole_area(const Board* board) noexcept nogil:
    return Area(0, 0, board.rows, board.columns)


cdef inline Cell place_of(const BlockLayout* layout, Cell cell) noexcept nogil:
    """Of the cell's block."""
    return Cell(cell.row >> layout.row_shift, cell.column >> layout.column_shift)


cdef inline Area places_of(const BlockLayout* layout, Area area) noexcept nogil:
    """Of the blocks that an area lies in."""
    cdef Cell first = place_of(layout, Cell(area.top, area.left))
    cdef Cell last = place_of(layout, Cell(area.bottom - 1, area.right - 1))
    return Area(first.row, first.column, last.row + 1, last.column + 1)


cdef inline Area area_of(const Board* board, Cell place) noexcept nogil:
    """The cells of the block in this place."""
    return Area(
        place.row << board.layout.row_shift,
        place.column << board.layout.column_shift,
        min((place.row + 1) << board.layout.row_shift, board.rows),
        min((place.column + 1) << board.layout.column_shift, board.columns),
    )
