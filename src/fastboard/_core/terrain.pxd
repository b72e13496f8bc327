# From a board's bytes to the sets of its tiles.

from libc.stdint cimport int8_t, int64_t
from libc.string cimport memcpy, memset

from .grid cimport BLANK, RED, YELLOW, Area, Cell, Grid
from .vectors.contract cimport (
    SIDE, Cells, Rim, either, line_of_colour, read_colours, rim_of, rim_of_sides,
    to_above, to_below, to_left, to_right,
)

# Cells past the board's edge are blank. Each touches one cell at most, so it joins nothing.
cdef struct Terrain:
    Cells colours[2]
    Rim rims[2]    # the rim cells of each colour
    Rim facing[2]  # the rim cells that have each colour across the edge


cdef inline Cells coloured(const Terrain* terrain) noexcept nogil:
    return either(terrain.colours[RED], terrain.colours[YELLOW])


cdef inline Area tiles_of(Area cells) noexcept nogil:
    return Area(
        cells.top // SIDE,
        cells.left // SIDE,
        (cells.bottom + SIDE - 1) // SIDE,
        (cells.right + SIDE - 1) // SIDE,
    )


cdef inline bint read_block(Terrain* terrain, int64_t stride, Grid grid, Area tiles) noexcept nogil:
    """Fill in a block's tiles, and return whether its cells are valid."""
    cdef int64_t row, column
    cdef Terrain* tile
    cdef int colour
    cdef bint valid = True
    for row in range(tiles.top, tiles.bottom):
        for column in range(tiles.left, tiles.right):
            valid &= read_tile(&terrain[row * stride + column], grid, Cell(row, column), tiles)
    # A loop of its own: reading a set straight after its narrow stores would stall.
    for row in range(tiles.top, tiles.bottom):
        for column in range(tiles.left, tiles.right):
            tile = &terrain[row * stride + column]
            for colour in range(2):
                tile.rims[colour] = rim_of(tile.colours[colour])
                if row > tiles.top:
                    tile.facing[colour] |= to_below((tile - stride).rims[colour])
                    (tile - stride).facing[colour] |= to_above(tile.rims[colour])
                if column > tiles.left:
                    tile.facing[colour] |= to_right((tile - 1).rims[colour])
                    (tile - 1).facing[colour] |= to_left(tile.rims[colour])
    return valid


cdef inline bint read_tile(Terrain* tile, Grid grid, Cell place, Area block) noexcept nogil:
    """Read its colours, and what it faces outside the block, whose tiles may not be packed."""
    cdef int64_t stride = grid.columns, line
    cdef int64_t height = min(grid.rows - place.row * SIDE, <int64_t>SIDE)
    cdef int64_t width = min(grid.columns - place.column * SIDE, <int64_t>SIDE)
    cdef const int8_t* cells = grid.cells + place.row * SIDE * stride + place.column * SIDE
    tile.facing[RED] = tile.facing[YELLOW] = 0
    if place.row == block.top and place.row > 0:
        face(tile, 0, cells - stride, 1, width)
    if place.column == block.left and place.column > 0:
        face(tile, 1, cells - 1, stride, height)
    if place.column + 1 == block.right and block.right * SIDE < grid.columns:
        face(tile, 2, cells + SIDE, stride, height)
    if place.row + 1 == block.bottom and block.bottom * SIDE < grid.rows:
        face(tile, 3, cells + SIDE * stride, 1, width)

    cdef int8_t padded[SIDE * SIDE]
    if height == SIDE and width == SIDE:
        return read_colours(cells, stride, tile.colours)
    memset(padded, BLANK, sizeof(padded))
    for line in range(height):
        memcpy(padded + line * SIDE, cells + line * stride, width)
    return read_colours(padded, SIDE, tile.colours)


cdef inline void face(
    Terrain* tile, int side, const int8_t* cells, int64_t step, int64_t count
) noexcept nogil:
    """Note the colours of the line of cells beyond one side."""
    cdef int8_t line[SIDE]
    cdef Rim sides[4]
    cdef int index, colour
    memset(line, BLANK, SIDE)
    if count == SIDE:
        for index in range(SIDE):
            line[index] = cells[index * step]
    else:
        for index in range(count):
            line[index] = cells[index * step]
    for colour in range(2):
        sides[:] = [0, 0, 0, 0]
        sides[side] = line_of_colour(line, colour)
        tile.facing[colour] |= rim_of_sides(sides[0], sides[1], sides[2], sides[3])
