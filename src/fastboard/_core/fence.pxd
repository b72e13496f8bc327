# Keeps two fronts apart while each has a thread, so that they need no locks.
#
# Parallel lines of blocks cross the way from start to goal; a step changes the line by one
# at most. Each front stays behind a fence on one line, and so writes nothing beyond it.
# On reaching its fence it moves it into the gap, so the faster thread covers more ground.

from libc.stdint cimport int64_t
from libc.stdlib cimport llabs

from .grid cimport Cell
from .kernel cimport BACKWARD, FORWARD, Fences, Kernel

cdef enum:
    GAP_SHARE = 4
    NARROWEST_FIRST_GAP = 8  # leaves room for the neighbours of a blank goal


cdef inline bint raise_fences(Kernel kernel, Cell start, Cell goal) noexcept nogil:
    """False if the endpoints are too close for fences."""
    cdef Fences* fences = &kernel.fences
    cdef int64_t down = goal.row - start.row, across = goal.column - start.column
    fences.upright = llabs(across) >= llabs(down)
    fences.rise, fences.run = (down, across) if fences.upright else (across, down)
    if fences.run == 0:
        return False
    cdef int64_t first = line_of(kernel, start), last = line_of(kernel, goal)
    if llabs(last - first) < NARROWEST_FIRST_GAP:
        return False
    fences.lines[FORWARD] = first + (last - first) // GAP_SHARE
    fences.lines[BACKWARD] = last - (last - first) // GAP_SHARE
    mark_line(kernel, fences.lines[FORWARD], True)
    mark_line(kernel, fences.lines[BACKWARD], True)
    return True


cdef inline bint move_fence(Kernel kernel, int end) noexcept with gil:
    """False if no gap is left. The GIL makes the two threads take turns here."""
    cdef int64_t* lines = kernel.fences.lines
    cdef int64_t gap = lines[1 - end] - lines[end]
    if llabs(gap) <= 1:
        return False
    mark_line(kernel, lines[end], False)
    lines[end] += gap // GAP_SHARE or gap // llabs(gap)
    mark_line(kernel, lines[end], True)
    return True


cdef inline int64_t line_of(Kernel kernel, Cell cell) noexcept nogil:
    cdef int64_t row = cell.row // kernel.block_side, column = cell.column // kernel.block_side
    if kernel.fences.upright:
        return column + slant(&kernel.fences, row)
    return row + slant(&kernel.fences, column)


cdef inline int64_t slant(const Fences* fences, int64_t along) noexcept nogil:
    return along * fences.rise // fences.run


cdef inline void mark_line(Kernel kernel, int64_t line, bint fenced) noexcept nogil:
    cdef bint upright = kernel.fences.upright
    cdef int64_t along, offset
    for along in range(kernel.block_rows if upright else kernel.block_columns):
        offset = line - slant(&kernel.fences, along)
        if 0 <= offset < (kernel.block_columns if upright else kernel.block_rows):
            kernel.set_fence(Cell(along, offset) if upright else Cell(offset, along), fenced)
