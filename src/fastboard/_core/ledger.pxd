# What a tile remembers of its cells' costs: for each of some bits of a cost, the set that has it.
#
# A route needs two such planes. For a map, seven make a page, which is posted in one go:
# writing to the map at every visit would touch sixteen far-apart cache lines.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from .grid cimport Cell, CostMap, Grid
from .platform cimport lowest_bit
from .vectors.contract cimport SIDE, TILE_CELLS, Cells, bytes_of, either

cdef enum:
    RESIDUE_PLANES = 2
    PAGE_PLANES = 8  # the last one says which cells are settled
    LEVELS_PER_PAGE = 128

ctypedef fused Unsigned:
    uint32_t
    uint64_t


cdef inline void write_planes(Cells* planes, uint64_t bits, Cells cells) noexcept nogil:
    while bits:  # the same for a whole level, so the processor foresees the loop
        planes[lowest_bit(bits)] = either(planes[lowest_bit(bits)], cells)
        bits &= bits - 1


cdef inline void post_page(
    const Cells* page, int64_t base, CostMap costs, Grid grid, Cell corner, bint lowers
) noexcept nogil:
    """`base` is its first level. Cells of earlier pages come again too high, and do no harm."""
    cdef uint8_t entries[TILE_CELLS]
    cdef int64_t index = corner.row * grid.columns + corner.column
    cdef Cell size = Cell(
        min(grid.rows - corner.row, <int64_t>SIDE), min(grid.columns - corner.column, <int64_t>SIDE)
    )
    bytes_of(page, entries)
    if costs.narrow == NULL:
        post_rows(<uint64_t*>costs.wide + index, grid.columns, size, entries, base, lowers)
    elif size.column == SIDE and not lowers:  # the usual case, compiled apart
        size.column = SIDE
        post_rows(<uint32_t*>costs.narrow + index, grid.columns, size, entries, base, False)
    else:
        post_rows(<uint32_t*>costs.narrow + index, grid.columns, size, entries, base, lowers)


cdef inline void post_rows(
    Unsigned* costs, int64_t stride, Cell size, const uint8_t* entries, int64_t base, bint lowers
) noexcept nogil:
    # Read as unsigned, UNREACHABLE is above every cost. With no branch, the loop vectorises.
    cdef int64_t row, column
    cdef Unsigned entry, cost
    for row in range(size.row):
        for column in range(size.column):
            entry = entries[row * SIDE + column]
            cost = <Unsigned>base + (entry - <Unsigned>base & <Unsigned>(LEVELS_PER_PAGE - 1))
            cost |= entry // <Unsigned>LEVELS_PER_PAGE - <Unsigned>1
            costs[column] = min(costs[column], cost) if lowers else cost
        costs += stride
