# Boards and cost maps as the compiled code sees them.

from libc.stdint cimport int8_t, int32_t, int64_t, uint32_t, uint64_t

cdef enum:
    BLANK = -1
    RED = 0
    YELLOW = 1
    UNREACHABLE = -1

cdef struct Cell:
    Py_ssize_t row
    Py_ssize_t column

cdef struct Grid:
    const int8_t* cells
    Py_ssize_t rows
    Py_ssize_t columns
    Py_ssize_t stride  # more than `columns` in a window on a larger board

# Row by row with no gaps. At most one of the two is set.
cdef struct CostMap:
    int32_t* narrow
    int64_t* wide


cdef inline Grid grid_of(const int8_t[:, :] cells) noexcept nogil:
    """`cells` is a C-ordered array or a window on one."""
    return Grid(&cells[0, 0], cells.shape[0], cells.shape[1], cells.strides[0])


cdef inline CostMap cost_map_of(array) except *:
    cdef int32_t[:, ::1] narrow
    cdef int64_t[:, ::1] wide
    if array is None:
        return CostMap(NULL, NULL)
    if array.itemsize == 4:
        narrow = array
        return CostMap(&narrow[0, 0], NULL)
    wide = array
    return CostMap(NULL, &wide[0, 0])


cdef inline bint contains(Grid grid, Cell cell) noexcept nogil:
    return 0 <= cell.row < grid.rows and 0 <= cell.column < grid.columns


cdef inline int colour_at(Grid grid, Cell cell) noexcept nogil:
    """Off the board is blank. No byte gives another value than the three."""
    cdef int8_t value = BLANK
    if contains(grid, cell):
        value = grid.cells[cell.row * grid.stride + cell.column]
    return BLANK if value < 0 else value & 1


cdef inline Cell neighbour(Cell cell, int side) noexcept nogil:
    """Sides 0 to 3 are up, left, right and down, so 3 - side is the opposite one."""
    cell.row += (side == 3) - (side == 0)
    cell.column += (side == 2) - (side == 1)
    return cell


cdef inline bint is_kept(CostMap costs) noexcept nogil:
    return costs.narrow != NULL or costs.wide != NULL


cdef inline void lower_cost(CostMap costs, Py_ssize_t index, int64_t cost) noexcept nogil:
    # Read as unsigned, UNREACHABLE is above every cost.
    if costs.narrow != NULL:
        costs.narrow[index] = <int32_t>min(<uint32_t>costs.narrow[index], <uint32_t>cost)
    else:
        costs.wide[index] = <int64_t>min(<uint64_t>costs.wide[index], <uint64_t>cost)
