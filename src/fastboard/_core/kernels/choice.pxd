# Which kind of kernel searches a board.

from libc.stdint cimport int8_t, int64_t

from ..boards.arrays cimport holds_bytes, item_at
from ..boards.board cimport Board, Kind, count_blocks

cdef enum:
    FASTEST_OR_NAMED
    FLAT
    JUMPS

cdef enum:
    THINNEST_TILED_BOARD = 3
    SAMPLED_ROWS = 8


cdef inline int choose_kernel(const Board* board, bint is_named) noexcept nogil:
    """Tiles would be nearly empty on a thin board, or on a small one with few colours."""
    if board.kind == Kind.LISTED:
        return JUMPS
    if is_named:
        return FASTEST_OR_NAMED
    if min(board.rows, board.columns) < THINNEST_TILED_BOARD:
        return FLAT
    if count_blocks(board) == 1 and board.kind == Kind.ARRAY and holds_bytes(&board.array):
        return FLAT if has_few_colours(board) else FASTEST_OR_NAMED
    return FASTEST_OR_NAMED


cdef inline bint has_few_colours(const Board* board) noexcept nogil:
    cdef int64_t sample, row, column, coloured = 0
    cdef const int8_t* line
    for sample in range(SAMPLED_ROWS):
        row = (2 * sample + 1) * board.rows // (2 * SAMPLED_ROWS)
        line = <int8_t*>item_at(&board.array, row, 0)
        for column in range(board.columns):
            coloured += line[column] >= 0
        if 7 * coloured > SAMPLED_ROWS * board.columns:
            return False
    return True
