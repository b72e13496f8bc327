"""What the kernels share: their interface, their memory and their way of being stopped."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport uintptr_t

from .queue cimport clear, out_of_memory, release


cdef extern from "platform.h" nogil:
    bint processor_has_avx2()
    void prefer_huge_pages(void* start, size_t size)

cdef enum:
    CACHE_LINE = 64


def has_avx2():
    return processor_has_avx2()


class Cancelled(Exception):
    """Raised in a search that another thread has called off."""


cdef class Kernel:
    """The working memory of one search at a time, with the loop that settles one level."""

    def __cinit__(self):
        for end in range(2):
            self.fronts[end].end = end
            self.fronts[end].work_to_next_check = WORK_BETWEEN_CHECKS

    def __dealloc__(self):
        PyMem_RawFree(self.memory)
        for end in range(2):
            for index in range(QUEUES):
                release(&self.fronts[end].queues[index])

    def cancel(self):
        """Make the search raise Cancelled soon, in whichever threads it runs."""
        self.cancelled = True

    def settled_any(self, rows, columns):
        """Whether the last search settled a cell in these ranges."""
        cdef Py_ssize_t row, column
        cdef Py_ssize_t top = rows.start, bottom = rows.stop
        cdef Py_ssize_t left = columns.start, right = columns.stop
        for row in range(top, bottom):
            for column in range(left, right):
                if self.is_settled(Cell(row, column)):
                    return True
        return False

    cdef int load(self, Grid grid) except -1 nogil:
        """Begin a search, with both fronts empty and inside level 0. Packing comes next."""
        cdef Front* front
        cdef int end, index
        self.grid = grid
        self.block_rows = (grid.rows + self.block_side - 1) // self.block_side
        self.block_columns = (grid.columns + self.block_side - 1) // self.block_side
        self.valid_cells = 0
        self.lay_out()
        for end in range(2):
            front = &self.fronts[end]
            front.level = front.work = 0
            front.mid_level, front.obeys_fence = True, False
            for index in range(QUEUES):
                clear(&front.queues[index])
        return 0

    cdef void* scratch(self, size_t size) except NULL nogil:
        """Uncleared memory on a cache line's edge, reused by the next search."""
        if size > self.memory_size:
            PyMem_RawFree(self.memory)
            self.memory_size = 0
            self.memory = PyMem_RawMalloc(size + CACHE_LINE)
            if self.memory == NULL:
                out_of_memory()
            self.memory_size = size
            prefer_huge_pages(self.memory, size)
        return <char*>self.memory + CACHE_LINE - <uintptr_t>self.memory % CACHE_LINE

    cdef int check_interrupt(self) except -1 nogil:
        with gil:
            PyErr_CheckSignals()
            if self.cancelled:
                raise Cancelled
        return 0

    cdef int lay_out(self) except -1 nogil:
        """Get the memory for self.grid."""
        raise NotImplementedError

    cdef int pack_row(self, Front* front, Py_ssize_t row) except -1 nogil:
        """Put a row of blocks in the kernel's own form; return whether its cells are valid.

        Rows -1 and block_rows are the border. Two threads may pack different rows at once,
        each counting its work on its own front. No byte, valid or not, may do harm.
        """
        raise NotImplementedError

    cdef int seed(self, Front* front, Cell cell) except -1 nogil:
        """Add a coloured start at cost 0."""
        raise NotImplementedError

    cdef int advance(self, Front* front) except -1 nogil:
        """Settle the rest of this level, or else all of the next, and say how that ended.

        To settle a cell is to find that its least cost is the front's level. That
        cost goes into self.costs or the residues, if either is kept; then only FORWARD runs.
        """
        raise NotImplementedError

    cdef int finish_costs(self) except -1 nogil:
        """Write to self.costs whatever `advance` has held back."""
        return 0

    cdef bint is_settled(self, Cell cell) noexcept nogil:
        """Whether either front has settled the cell."""
        return False

    cdef int residue(self, Cell cell) noexcept nogil:
        """cost // 2 % 4 for a settled, coloured cell: all that tracing a route needs."""
        return 0

    cdef void set_fence(self, Cell block, bint fenced) noexcept nogil:
        """Mark or clear a block that a front does not enter while it obeys the fence."""
