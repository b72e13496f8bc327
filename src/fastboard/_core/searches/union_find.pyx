"""Which cells a route joins: those linked by moves of one or two steps, whatever their colours.

A run is a part of a row that has coloured cells with no gap of two. Runs are numbered as they
begin, and joined by union-find with the lower number as root, so labels come out in row order.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int32_t, int64_t

from ..runtime.queue cimport Queue, length, release, reserve

ctypedef fused Label:
    int32_t
    int64_t

cdef enum:
    CELLS_AT_ONCE = 2048
    CELLS_BETWEEN_CHECKS = 1 << 22


def label_components(const int8_t[:, ::1] cells not None, Label[:, ::1] labels not None):
    cdef int64_t rows = cells.shape[0], columns = cells.shape[1], row, first, stop, unchecked = 0
    cdef Queue parents = Queue(NULL, NULL, NULL, NULL)
    try:
        with nogil:
            for row in range(rows):
                stop = 0
                while stop < columns:
                    first, stop = stop, min(stop + CELLS_AT_ONCE, columns)
                    join_runs(&parents, &cells[row, 0], &labels[row, 0], row, columns, first, stop)
                    allow_interrupt(&unchecked, stop - first)
            number_roots(parents.head, length(&parents))
            stop = 0
            while stop < rows * columns:
                first, stop = stop, min(stop + CELLS_AT_ONCE, rows * columns)
                relabel(parents.head, &cells[0, 0], &labels[0, 0], first, stop)
                allow_interrupt(&unchecked, CELLS_AT_ONCE)
    finally:
        release(&parents)


cdef int join_runs(
    Queue* parents,
    const int8_t* cells,
    Label* runs,
    int64_t row,
    int64_t columns,
    int64_t first,
    int64_t stop,
) except -1 nogil:
    """Give each of some cells the last run begun, and join the runs to those above."""
    reserve(parents, CELLS_AT_ONCE + 1)
    # At the top, the row stands in for those that are missing, and their links are left out below.
    cdef const int8_t* above = cells - columns if row >= 1 else cells
    cdef const int8_t* two_above = cells - 2 * columns if row >= 2 else cells
    cdef int64_t known = length(parents), count = known, column, links = 0, link
    cdef int64_t linked[CELLS_AT_ONCE]  # a column, doubled, and 1 more if the link is a jump
    # In each, bit k says whether the cell k columns back is coloured.
    cdef unsigned here = 0, over = 0, jumps, touches
    for column in range(max(first - 2, 0), first):
        here, over = shifted_in(here, cells[column]), shifted_in(over, above[column])
    for column in range(first, stop):
        here, over = shifted_in(here, cells[column]), shifted_in(over, above[column])
        count += (here & 7) == 1  # a coloured cell after two blanks begins a run
        runs[column] = <Label>(count - 1 if count else 0)
        # Lengthened by a cell, runs of adjacent rows overlap just when a move joins them.
        touches = ((here | (here >> 1)) & (over | (over >> 1)) & 3) == 1
        jumps = here & (two_above[column] >= 0) & ((over & 3) == 0)
        linked[links] = 2 * column + jumps
        links += touches | jumps
    for link in range(known, count + 1):
        parents.head[link] = link
    parents.tail = parents.head + count
    for link in range(links):
        column, jumps = linked[link] >> 1, linked[link] & 1
        if row > jumps:
            join(parents.head, runs[column], (runs - (1 + jumps) * columns)[column])
    return 0


cdef inline unsigned shifted_in(unsigned bits, int8_t cell) noexcept nogil:
    return (bits << 1) | (cell >= 0)


cdef inline void join(int64_t* parents, int64_t run, int64_t other) noexcept nogil:
    run, other = root(parents, run), root(parents, other)
    parents[max(run, other)] = min(run, other)


cdef inline int64_t root(int64_t* parents, int64_t run) noexcept nogil:
    run = parents[run]
    while parents[run] != run:
        parents[run] = parents[parents[run]]
        run = parents[run]
    return run


cdef int number_roots(int64_t* parents, int64_t count) except -1 nogil:
    """Replace each parent by a label. A parent comes before its children."""
    cdef int64_t run, labels = 0, unchecked = 0
    cdef bint is_root
    for run in range(count):
        is_root = parents[run] == run
        parents[run] = labels if is_root else parents[parents[run]]
        labels += is_root
        allow_interrupt(&unchecked, 1)
    return 0


cdef void relabel(
    const int64_t* labels, const int8_t* cells, Label* runs, int64_t first, int64_t stop
) noexcept nogil:
    cdef int64_t index
    for index in range(first, stop):
        runs[index] = <Label>labels[runs[index]] | -(cells[index] < 0)  # a blank gets -1


cdef inline int allow_interrupt(int64_t* unchecked, int64_t work) except -1 nogil:
    unchecked[0] += work
    if unchecked[0] > CELLS_BETWEEN_CHECKS:
        unchecked[0] = 0
        with gil:
            PyErr_CheckSignals()
    return 0
