# Getting a block's tiles ready: read when a front comes near, and linked when it enters.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from ...boards.reading cimport Bytes
from ...grid cimport (
    BLANK, BOTTOM, LEFT, RED, RIGHT, TOP, YELLOW, Area, Cell, height_of, width_of,
)
from ...vectors.contract cimport SIDE, Cells, Rim, on_side, read_colours, rim_of
from ..pool cimport Block
from .tile cimport (
    BORDER_SIZE, NO_LEVEL, OFFSET_UNIT, Tile, Tiling, border_of, same_tile_in, tile_in, tiles_in,
)

cdef enum:
    WHOLE_SIDE = 0xFFFF


cdef inline void clear_tiles(
    const Tiling* tiling, Block* block, Area area, uint8_t watched
) noexcept nogil:
    cdef Cell count = tiles_in(area)
    cdef int64_t row, column, top = area.top // SIDE
    cdef Tile* tile = border_of(block)
    memset(<void*>tile, 0, BORDER_SIZE)
    tile.queued[RED] = tile.queued[YELLOW] = True
    for row in range(count.row):
        for column in range(count.column):
            tile = tile_in(tiling, block, row, column)
            tile.handed_over = tile.touched = 0
            tile.queued[RED] = tile.queued[YELLOW] = tile.code = 0
            tile.watched, tile.open_until = watched, NO_LEVEL
            tile.row, tile.column = <int32_t>(top + row), <uint16_t>column
            tile.offset = <uint16_t>(<size_t>(<char*>tile - <char*>block) // OFFSET_UNIT)
            memset(&tile.settled, 0, sizeof(Cells))


cdef inline bint read_tiles(
    const Tiling* tiling, Block* block, Area area, Bytes given
) noexcept nogil:
    """Returns whether their cells are valid."""
    cdef Cell count = tiles_in(area)
    cdef int64_t row, column, height, width
    cdef const int8_t* cells
    cdef Tile* tile
    cdef bint valid = True
    for row in range(count.row):
        height = height_of(area) - row * SIDE
        for column in range(count.column):
            tile, width = tile_in(tiling, block, row, column), width_of(area) - column * SIDE
            cells = given.first + (row * given.stride + column) * SIDE
            if height >= SIDE and width >= SIDE:
                valid &= read_colours(cells, given.stride, tile.colours)
            else:
                valid &= read_short_tile(tile, cells, given, Cell(height, width))
    # A loop of its own: reading a set straight after its narrow stores would stall.
    for row in range(count.row):
        for column in range(count.column):
            tile = tile_in(tiling, block, row, column)
            tile.rims[RED] = rim_of(tile.colours[RED])
            tile.rims[YELLOW] = rim_of(tile.colours[YELLOW])
    return valid


cdef inline bint read_short_tile(
    Tile* tile, const int8_t* cells, Bytes given, Cell size
) noexcept nogil:
    cdef int64_t line, width = min(size.column, <int64_t>SIDE)
    cdef int8_t padded[SIDE * SIDE + SIDE]
    memset(padded, BLANK, sizeof(padded))
    for line in range(min(size.row, <int64_t>SIDE)):
        if given.end - (cells + line * given.stride) >= SIDE:  # a fixed size needs no call
            memcpy(padded + line * SIDE, cells + line * given.stride, SIDE)
            memset(padded + line * SIDE + width, BLANK, SIDE)
        else:
            memcpy(padded + line * SIDE, cells + line * given.stride, width)
    return read_colours(padded, SIDE, tile.colours)


cdef inline void copy_tiles(
    const Tiling* tiling, Block* block, Area area, const Block* same
) noexcept nogil:
    cdef Cell count = tiles_in(area)
    cdef int64_t row, column
    cdef Tile* tile
    for row in range(count.row):
        for column in range(count.column):
            tile = tile_in(tiling, block, row, column)
            memcpy(tile.colours, same_tile_in(same, tile).colours, sizeof(tile.colours))
            memcpy(tile.rims, same_tile_in(same, tile).rims, sizeof(tile.rims))


cdef inline void link_tiles(
    const Tiling* given, Block* block, Area area, int32_t open_until
) noexcept nogil:
    """Only the block's own tiles are written, since those beside it may be another thread's."""
    cdef Tiling tiling = given[0]
    cdef Cell count = tiles_in(area)
    cdef int64_t row, column
    cdef Tile* tile
    cdef Tile* above
    cdef Tile* left
    cdef Tile* right
    cdef Tile* below
    cdef int colour
    for row in range(count.row):
        left = tile_across(&tiling, block, LEFT, row, tiling.columns - 1)
        for column in range(count.column):
            tile = tile_in(&tiling, block, row, column)
            above, below = moved(tile, -tiling.row_size), moved(tile, tiling.row_size)
            right = moved(tile, tiling.tile_size)
            if row == 0:
                above = tile_across(&tiling, block, TOP, tiling.rows - 1, column)
            if column == count.column - 1:
                right = tile_across(&tiling, block, RIGHT, row, 0)
            if row == count.row - 1:
                below = tile_across(&tiling, block, BOTTOM, 0, column)
            tile.beside[TOP], tile.beside[LEFT] = above, left
            tile.beside[RIGHT], tile.beside[BOTTOM] = right, below
            for colour in range(2):
                tile.facing[colour] = (
                    seen_from(TOP, above, colour) | seen_from(LEFT, left, colour)
                    | seen_from(RIGHT, right, colour) | seen_from(BOTTOM, below, colour)
                )
            tile.open_until, left = open_until, tile


cdef inline Tile* moved(Tile* tile, int64_t size) noexcept nogil:
    return <Tile*>(<char*>tile + size)


cdef inline Tile* tile_across(
    const Tiling* tiling, const Block* block, int side, int64_t row, int64_t column
) noexcept nogil:
    if block.beside[side] == NULL:
        return border_of(block)
    return tile_in(tiling, block.beside[side], row, column)


cdef inline Rim seen_from(int side, const Tile* neighbour, int colour) noexcept nogil:
    """The cells of one side that face this colour in the neighbour there."""
    return on_side((neighbour.rims[colour] >> SIDE * (3 - side)) & WHOLE_SIDE, side)
