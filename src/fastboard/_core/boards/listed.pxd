# A sparse board: the list of its coloured cells.

from libc.stdint cimport int32_t, int64_t

from ..grid cimport Cell

cdef struct Listed:
    int32_t row, column, colour

# For the rows from two above a cell to two below, where the cells within two steps begin.
cdef struct Links:
    int64_t firsts[4]

cdef struct List:
    const Listed* cells  # in row order
    const Links* links
    int64_t count


cdef inline int rows_away(int line) noexcept nogil:
    """Of one of a cell's links: -2, -1, 1 or 2."""
    return line - 2 + (line >> 1)


cdef inline int64_t rank(int64_t row, int64_t column) noexcept nogil:
    """It rises in row order, also for a few cells past each edge."""
    return row * (<int64_t>3 << 30) + column  # 2³² would overflow just past the last row


cdef inline int64_t rank_at(const List* listed, int64_t index) noexcept nogil:
    return rank(listed.cells[index].row, listed.cells[index].column)


cdef inline int64_t index_of(const List* listed, Cell cell, int64_t* finger) noexcept nogil:
    """It is `count` for a blank. It is quick to find when near the last one found."""
    cdef int64_t wanted = rank(cell.row, cell.column), stride = 1, middle
    cdef int64_t low = finger[0], high = finger[0]
    while low > 0 and rank_at(listed, low - 1) >= wanted:
        low, high, stride = max(low - stride, 0), low, 2 * stride
    while high < listed.count and rank_at(listed, high) < wanted:
        low, high, stride = high + 1, min(high + stride, listed.count), 2 * stride
    while low < high:
        middle = (low + high) >> 1
        if rank_at(listed, middle) < wanted:
            low = middle + 1
        else:
            high = middle
    finger[0] = low
    return low if low < listed.count and rank_at(listed, low) == wanted else listed.count
