# Cells, areas and cost maps as the compiled code sees them.

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memset

cdef enum:
    BLANK = -1
    RED = 0
    YELLOW = 1
    UNREACHABLE = -1
    SPELL_COST = 2

# The sides of a cell, a tile or a block. A loop that covers the middle too goes on to ITSELF.
cdef enum:
    TOP
    LEFT
    RIGHT
    BOTTOM
    ITSELF
    SIDES_AND_ITSELF

cdef struct Cell:
    int64_t row
    int64_t column

# The bottom row and the right column are the first ones outside it.
cdef struct Area:
    int64_t top, left, bottom, right

cdef struct CellList:
    const Cell* cells
    int64_t count

# The costs of a window of a grid, row by row with no gaps. At most one of the two is set.
cdef struct CostMap:
    int32_t* narrow
    int64_t* wide
    Area window


cdef inline Cell neighbour(Cell cell, int side) noexcept nogil:
    cell.row += (side == BOTTOM) - (side == TOP)
    cell.column += (side == RIGHT) - (side == LEFT)
    return cell


cdef inline size_t opposite(size_t side) noexcept nogil:
    return side ^ 3


cdef inline int residue_of(int64_t cost) noexcept nogil:
    """A cost modulo 8, which is enough to compare it with a neighbour's."""
    return cost & 7


cdef inline int64_t distance(Cell cell, Cell other) noexcept nogil:
    """The rows or the columns between them, whichever are more."""
    return max(llabs(cell.row - other.row), llabs(cell.column - other.column))


cdef inline bint precedes(Cell cell, Cell other) noexcept nogil:
    """In row order."""
    return cell.row < other.row or (cell.row == other.row and cell.column < other.column)


cdef inline int64_t first_from(CellList ordered, Cell cell) noexcept nogil:
    """The index of the first that does not precede this cell."""
    cdef int64_t low = 0, high = ordered.count, middle
    while low < high:
        middle = (low + high) >> 1
        if precedes(ordered.cells[middle], cell):
            low = middle + 1
        else:
            high = middle
    return low


cdef inline Area common_area(Area one, Area other) noexcept nogil:
    """If they do not overlap, its bottom is not below its top."""
    cdef Area area = Area(
        max(one.top, other.top),
        max(one.left, other.left),
        min(one.bottom, other.bottom),
        min(one.right, other.right),
    )
    return area if area.left < area.right else Area(0, 0, 0, 0)


cdef inline bint lies_in(Area area, Cell cell) noexcept nogil:
    return area.top <= cell.row < area.bottom and area.left <= cell.column < area.right


cdef inline int64_t width_of(Area area) noexcept nogil:
    return area.right - area.left


cdef inline int64_t height_of(Area area) noexcept nogil:
    return area.bottom - area.top


cdef inline int64_t size_of(Area area) noexcept nogil:
    return height_of(area) * width_of(area)


cdef inline int64_t index_in(Area area, Cell cell) noexcept nogil:
    return (cell.row - area.top) * width_of(area) + (cell.column - area.left)


cdef inline void forget_costs(CostMap costs, Area area) noexcept nogil:
    """Make those in the window UNREACHABLE, whose bytes are all ones."""
    cdef char* first = <char*>costs.wide if costs.narrow == NULL else <char*>costs.narrow
    cdef int64_t row, size = 8 if costs.narrow == NULL else 4
    area = common_area(area, costs.window)
    for row in range(area.top, area.bottom):
        memset(
            first + index_in(costs.window, Cell(row, area.left)) * size, 0xFF, width_of(area) * size
        )


cdef inline void lower_cost(CostMap costs, Cell cell, int64_t cost) noexcept nogil:
    """If the cell is in the window. Read as unsigned, UNREACHABLE is above every cost."""
    if not lies_in(costs.window, cell):
        return
    cdef int64_t index = index_in(costs.window, cell)
    if costs.narrow != NULL:
        costs.narrow[index] = <int32_t>min(<uint32_t>costs.narrow[index], <uint32_t>cost)
    else:
        costs.wide[index] = <int64_t>min(<uint64_t>costs.wide[index], <uint64_t>cost)
