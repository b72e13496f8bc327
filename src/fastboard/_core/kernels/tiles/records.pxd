# From the tiles' planes to what a search was asked to keep: a map's costs, or a route's residues.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from ...boards.board cimport BlockLayout
from ...grid cimport Area, Cell, common_area, height_of, width_of
from ...vectors.contract cimport SIDE, TILE_CELLS, Cells, both
from ..pool cimport Block
from ..request cimport Request
from .planes cimport PAGE_PLANES, RESIDUE_PLANES, Page, code_of, read_levels, write_page
from .tile cimport Tile, Tiling, coloured, corner_of, planes_of, tile_in, tiles_in


cdef inline Page* page_of(const Tile* tile) noexcept nogil:
    return <Page*>(planes_of(tile) + <int>PAGE_PLANES)


cdef inline void clear_planes(const Tiling* tiling, Block* block, Area area) noexcept nogil:
    """A page's planes are cleared only as it begins."""
    cdef Cell count = tiles_in(area)
    cdef int64_t row, column
    cdef Tile* tile
    for row in range(count.row):
        for column in range(count.column):
            tile = tile_in(tiling, block, row, column)
            if tiling.planes == PAGE_PLANES:
                page_of(tile)[0] = Page(first_level=0, is_begun=False, was_flushed=False)
            else:
                memset(planes_of(tile), 0, RESIDUE_PLANES * sizeof(Cells))


cdef inline void turn_page(
    const BlockLayout* layout, const Request* request, Tile* tile, int64_t level
) noexcept nogil:
    cdef Page* page = page_of(tile)
    if page.is_begun:
        flush(layout, request, tile)
    memset(planes_of(tile), 0, PAGE_PLANES * sizeof(Cells))
    tile.code, page.first_level, page.is_begun = code_of(level, PAGE_PLANES), level, True


cdef inline void flush(
    const BlockLayout* layout, const Request* request, Tile* tile
) noexcept nogil:
    cdef Cell corner = corner_of(layout, tile)
    cdef Page* page = page_of(tile)
    cdef uint8_t entries[TILE_CELLS]
    cdef Area area = common_area(
        Area(corner.row, corner.column, corner.row + SIDE, corner.column + SIDE), request.map.window
    )
    if area.top >= area.bottom:
        return
    read_levels(tile, PAGE_PLANES, tile.settled, entries)
    write_page(
        entries,
        page.first_level,
        request.map,
        corner,
        area,
        page.was_flushed or not request.map_is_new,
    )
    page.was_flushed = True


cdef inline void read_block_residues(
    const Tiling* tiling, const Block* block, Area area, uint8_t* residues, int64_t width
) noexcept nogil:
    cdef Cell count = tiles_in(area)
    cdef int64_t down, across, row, count_across
    cdef const Tile* tile
    cdef uint8_t entries[TILE_CELLS]
    cdef uint8_t* corner
    for down in range(count.row):
        for across in range(count.column):
            tile = tile_in(tiling, block, down, across)
            read_levels(tile, RESIDUE_PLANES, both(tile.settled, coloured(tile)), entries)
            corner = residues + (down * width + across) * SIDE
            count_across = width_of(area) - across * SIDE
            for row in range(min(height_of(area) - down * SIDE, <int64_t>SIDE)):
                if count_across >= SIDE:  # a copy of a fixed size needs no call
                    memcpy(corner + row * width, entries + row * SIDE, SIDE)
                else:
                    memcpy(corner + row * width, entries + row * SIDE, count_across)
