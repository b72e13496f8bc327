# From a board's bytes to the sets of a tile.

from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset

from .grid cimport BLANK, Grid
from .tile_avx2 cimport SIDE, Cells, Rim, read_colours, rim_facing, rim_of, to_left, to_right

# Cells past the board's edge are blank. Each touches one cell at most, so it joins nothing.
cdef struct Terrain:
    Cells colours[2]
    Rim rims[2]    # the rim cells of each colour
    Rim facing[2]  # the rim cells that have each colour across the edge


cdef inline bint read_terrain(
    Terrain* tile, Grid grid, Py_ssize_t row, Py_ssize_t column
) noexcept nogil:
    """Fill in the colours and what the top and bottom face. Return whether the cells are valid."""
    cdef Py_ssize_t rows_left = grid.rows - row * SIDE, stride = grid.stride, line
    cdef Py_ssize_t width = min(grid.columns - column * SIDE, <Py_ssize_t>SIDE)
    cdef const int8_t* cells = grid.cells + row * SIDE * stride + column * SIDE
    cdef int8_t padded[(SIDE + 2) * SIDE]  # with the lines above and below
    if rows_left < SIDE or width < SIDE:
        memset(padded, BLANK, sizeof(padded))
        for line in range(-1 if row else 0, min(rows_left, <Py_ssize_t>SIDE + 1)):
            memcpy(padded + (line + 1) * SIDE, cells + line * stride, width)
        cells, stride = padded + SIDE, SIDE
    cdef int8_t blanks[SIDE]
    memset(blanks, BLANK, SIDE)
    cdef const int8_t* above = cells - stride if row else <const int8_t*>blanks
    cdef const int8_t* below = cells + SIDE * stride if rows_left > SIDE else <const int8_t*>blanks
    cdef int colour
    for colour in range(2):
        tile.facing[colour] = rim_facing(above, below, colour)
    return read_colours(cells, stride, tile.colours)


cdef inline void find_rims(Terrain* tile, bint has_left) noexcept nogil:
    """Fill in the rims, and trade them with the tile to the left, which has its own already."""
    cdef Terrain* left = tile - 1
    cdef int colour
    for colour in range(2):
        tile.rims[colour] = rim_of(tile.colours[colour])
        if has_left:
            tile.facing[colour] |= to_right(left.rims[colour])
            left.facing[colour] |= to_left(tile.rims[colour])
