# Boards and cost maps as the compiled code sees them.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.string cimport memset

cdef enum:
    BLANK = -1
    RED = 0
    YELLOW = 1
    UNREACHABLE = -1
    SPELL_COST = 2

cdef struct Cell:
    int64_t row
    int64_t column

# The bottom row and the right column are the first ones outside it.
cdef struct Area:
    int64_t top, left, bottom, right

# Row by row with no gaps.
cdef struct Grid:
    const int8_t* cells
    int64_t rows
    int64_t columns

# Laid out as its grid. At most one of the two is set.
cdef struct CostMap:
    int32_t* narrow
    int64_t* wide


cdef inline bint contains(Grid grid, Cell cell) noexcept nogil:
    return 0 <= cell.row < grid.rows and 0 <= cell.column < grid.columns


cdef inline int colour_at(Grid grid, Cell cell) noexcept nogil:
    """Off the board is blank. No byte gives another value than the three."""
    cdef int8_t value = BLANK
    if contains(grid, cell):
        value = grid.cells[cell.row * grid.columns + cell.column]
    return BLANK if value < 0 else value & 1


cdef inline Cell neighbour(Cell cell, int side) noexcept nogil:
    """Sides 0 to 3 are up, left, right and down, so 3 - side is opposite. Side 4 stays put."""
    cell.row += (side == 3) - (side == 0)
    cell.column += (side == 2) - (side == 1)
    return cell


cdef inline bint all_valid(
    const int8_t* cells, int64_t count, int64_t lines, int64_t stride
) noexcept nogil:
    """Adding 1 makes the valid bytes 0 to 2. With no early exit, the loop vectorises."""
    cdef uint8_t highest = 0
    cdef int64_t line, index
    for line in range(lines):
        for index in range(count):
            highest = max(highest, <uint8_t>(cells[line * stride + index] + 1))
    return highest <= 2


cdef inline void forget_costs(CostMap costs, Grid grid, Area area) noexcept nogil:
    """Make them UNREACHABLE, whose bytes are all ones."""
    cdef char* first = <char*>costs.wide if costs.narrow == NULL else <char*>costs.narrow
    cdef int64_t row, size = 8 if costs.narrow == NULL else 4
    for row in range(area.top, area.bottom):
        memset(
            first + (row * grid.columns + area.left) * size, 0xFF, (area.right - area.left) * size
        )
