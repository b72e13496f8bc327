# What a tile remembers of its cells' costs: a set of cells, or bit plane, for each bit of a cost.
#
# The bits are those of a Gray code, in which one bit changes from each level to the next. The
# planes hold how each settled cell's code differs from the tile's own. So new cells need no entry,
# and a new level toggles all the old ones in one plane.
#
# A route needs three planes. For a map, seven make a page, which is flushed in one go:
# writing to the map at every visit would touch sixteen far-apart cache lines.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ...grid cimport Area, Cell, CostMap, index_in, width_of
from ...runtime.platform cimport lowest_bit
from ...vectors.contract cimport SIDE, Cells, both, bytes_of, toggled, without
from .tile cimport Tile, planes_of

cdef enum:
    RESIDUE_PLANES = 3
    PAGE_PLANES = 7
    LEVELS_PER_PAGE = 128

# It lies after a map's planes, in the room of one more.
cdef struct Page:
    int64_t first_level
    bint is_begun
    bint was_flushed  # then the map holds an earlier page of the tile

ctypedef fused Unsigned:
    uint32_t
    uint64_t


cdef inline uint8_t code_of(int64_t level, int64_t planes) noexcept nogil:
    level &= (1 << planes) - 1
    return <uint8_t>(level ^ (level >> 1))


cdef inline void catch_up(Tile* tile, uint8_t code) noexcept nogil:
    """It must come before the tile settles any cell at this level."""
    cdef Cells* planes = planes_of(tile)
    cdef uint64_t bits = tile.code ^ code
    while bits:
        planes[lowest_bit(bits)] = toggled(planes[lowest_bit(bits)], tile.settled)
        bits &= bits - 1
    tile.code = code


cdef inline void read_levels(
    const Tile* tile, int count, Cells cells, uint8_t* entries
) noexcept nogil:
    """For each of some settled cells, 2**count plus its level modulo that. Other cells get 0."""
    cdef const Cells* planes = planes_of(tile)
    cdef Cells bits[8]
    cdef Cells higher = without(cells, cells)
    cdef Cells gray_bit
    cdef Cells own[2]  # by a bit of the tile's code, which a branch would guess wrong
    cdef int bit
    own[0], own[1] = higher, cells
    for bit in range(7, -1, -1):
        if bit < count:
            gray_bit = toggled(both(planes[bit], cells), own[(tile.code >> bit) & 1])
            higher = toggled(higher, gray_bit)
        bits[bit] = cells if bit == count else higher
    bytes_of(bits, entries)


cdef inline void write_page(
    const uint8_t* entries, int64_t base, CostMap costs, Cell corner, Area area, bint lowers
) noexcept nogil:
    """`area` is the tile's part of the window, and `base` the page's first level.

    Cells of earlier pages come again too high, and do no harm.
    """
    cdef int64_t index = index_in(costs.window, Cell(area.top, area.left))
    cdef int64_t stride = width_of(costs.window)
    cdef Cell size = Cell(area.bottom - area.top, width_of(area))
    entries += (area.top - corner.row) * SIDE + (area.left - corner.column)
    if costs.narrow == NULL:
        write_rows(<uint64_t*>costs.wide + index, stride, size, entries, base, lowers)
    elif size.column == SIDE and not lowers:  # the usual case, compiled apart
        size.column = SIDE
        write_rows(<uint32_t*>costs.narrow + index, stride, size, entries, base, False)
    else:
        write_rows(<uint32_t*>costs.narrow + index, stride, size, entries, base, lowers)


cdef inline void write_rows(
    Unsigned* costs, int64_t stride, Cell size, const uint8_t* entries, int64_t base, bint lowers
) noexcept nogil:
    # Read as unsigned, UNREACHABLE is above every cost. With no branch, the loop vectorises.
    cdef int64_t row, column
    cdef Unsigned entry, cost, ones_unless_settled
    for row in range(size.row):
        for column in range(size.column):
            entry = entries[row * SIDE + column]
            cost = <Unsigned>base + ((entry - <Unsigned>base) & <Unsigned>(LEVELS_PER_PAGE - 1))
            ones_unless_settled = entry // <Unsigned>LEVELS_PER_PAGE - <Unsigned>1
            cost |= ones_unless_settled
            costs[column] = min(costs[column], cost) if lowers else cost
        costs += stride
