# What a front knows of a tile, and where a block's tiles lie.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t

from ...boards.board cimport BlockLayout
from ...grid cimport RED, YELLOW, Area, Cell, height_of, width_of
from ...vectors.contract cimport SIDE, Cells, Rim, either
from ..pool cimport HEADER_SIZE, Block, data_of

cdef enum:
    NO_LEVEL = -1  # as `open_until`, it sends every visit to the gate
    OFFSET_UNIT = 16
    BORDER_SIZE = 64  # a Tile as far as its `facing`

# Why a tile's newly settled cells have to be noted.
cdef enum:
    FOR_SPAN = 1
    FOR_MEETING = 2

# Three cache lines, of which a neighbour touches only the first. Its bit planes follow it.
# Cells past the board's edge are blank. Each touches one cell at most, so it joins nothing.
cdef struct Tile:
    Rim handed_over     # its settled rim cells, but for those held back
    Rim touched         # the rim cells that have a settled cell across the edge
    uint8_t queued[2]   # for the next level of each colour
    uint8_t watched     # whether its newly settled cells have to be noted
    uint8_t code        # of the level that its planes have reached
    int32_t open_until  # the last level at which a visit need not pass the gate
    int32_t row         # among the board's tiles
    uint16_t column     # among its block's
    uint16_t offset     # from its block, in OFFSET_UNITs
    Rim rims[2]         # the rim cells of each colour
    Rim facing[2]       # the rim cells that have each colour across the edge
    Tile* beside[4]
    Cells settled
    Cells colours[2]

# A block's data is its border, and then its tiles row by row.
cdef struct Tiling:
    int64_t planes
    int64_t tile_size, row_size  # in bytes
    int64_t rows, columns        # of tiles, in a block that no edge cuts short


cdef inline int64_t tiles_along(int64_t cells) noexcept nogil:
    return (cells + SIDE - 1) // SIDE


cdef inline Cell tiles_in(Area area) noexcept nogil:
    """How many rows and columns of them."""
    return Cell(tiles_along(height_of(area)), tiles_along(width_of(area)))


cdef inline Tile* border_of(const Block* block) noexcept nogil:
    """It stands for each tile off the board. It always seems queued, and has no colour."""
    return <Tile*>data_of(block)


cdef inline Tile* tile_in(
    const Tiling* tiling, const Block* block, int64_t row, int64_t column
) noexcept nogil:
    cdef int64_t offset = HEADER_SIZE + BORDER_SIZE + row * tiling.row_size
    return <Tile*>(<char*>block + offset + column * tiling.tile_size)


cdef inline Block* block_of(const Tile* tile) noexcept nogil:
    return <Block*>(<char*>tile - tile.offset * OFFSET_UNIT)


cdef inline Tile* same_tile_in(const Block* block, const Tile* tile) noexcept nogil:
    return <Tile*>(<char*>block + tile.offset * OFFSET_UNIT)


cdef inline Cells* planes_of(const Tile* tile) noexcept nogil:
    return <Cells*>(tile + 1)


cdef inline Cell corner_of(const BlockLayout* layout, const Tile* tile) noexcept nogil:
    cdef int64_t left = block_of(tile).place.column << layout.column_shift
    return Cell(<int64_t>tile.row * SIDE, left + tile.column * SIDE)


cdef inline Cells coloured(const Tile* tile) noexcept nogil:
    return either(tile.colours[RED], tile.colours[YELLOW])
