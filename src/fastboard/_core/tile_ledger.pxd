# What a tile remembers of its cells' costs.
#
# For a cost map they wait on a page, a byte a cell, and are posted in one go: writing to the
# map at every visit would touch sixteen far-apart cache lines. A route needs only residues.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from .grid cimport Cell, CostMap, Grid
from .tile_avx2 cimport SIDE, Cells, either, overlap

cdef enum:
    UNSETTLED = 255
    LEVELS_PER_PAGE = 255

cdef struct Page:
    uint8_t offsets[SIDE * SIDE]  # the first level at which a cell was seen settled, less the base

cdef struct Residues:
    Cells bits[2]  # the cells whose cost has bit 1 set, and bit 2

ctypedef fused Unsigned:
    uint32_t
    uint64_t


cdef inline void note_residue(Residues* residues, Cells cells, int64_t cost) noexcept nogil:
    cdef int bit
    for bit in range(2):
        if cost & 2 << bit:
            residues.bits[bit] = either(residues.bits[bit], cells)


cdef inline int residue_of(const Residues* residues, Cells cell) noexcept nogil:
    return overlap(residues.bits[0], cell) + 2 * overlap(residues.bits[1], cell)


cdef inline void clear_page(Page* page) noexcept nogil:
    memset(page, UNSETTLED, sizeof(Page))


cdef inline void post_page(
    const Page* page, int64_t base, CostMap costs, Grid grid, Cell corner
) noexcept nogil:
    """Cells from earlier pages come again too high, and do no harm: costs are only lowered."""
    cdef Py_ssize_t width = min(grid.columns - corner.column, <Py_ssize_t>SIDE), row, index
    cdef const uint8_t* offsets
    for row in range(min(grid.rows - corner.row, <Py_ssize_t>SIDE)):
        index = (corner.row + row) * grid.columns + corner.column
        offsets = page.offsets + row * SIDE
        if costs.narrow != NULL:
            lower_row(<uint32_t*>costs.narrow + index, offsets, width, base)
        else:
            lower_row(<uint64_t*>costs.wide + index, offsets, width, base)


cdef inline void lower_row(
    Unsigned* costs, const uint8_t* offsets, Py_ssize_t width, int64_t base
) noexcept nogil:
    # Read as unsigned, UNREACHABLE is above every cost. With no branch, the loop vectorises.
    cdef Py_ssize_t column
    cdef Unsigned cost
    for column in range(width):
        cost = <Unsigned>base + offsets[column] | -(<Unsigned>(offsets[column] == UNSETTLED))
        costs[column] = min(costs[column], cost)
