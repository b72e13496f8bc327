from libc.stdint cimport int64_t

from .grid cimport Cell, CostMap, Grid
from .queue cimport Queue

cdef extern from "platform.h" nogil:
    void prefetch(const void* address)

cdef enum:
    FORWARD = 0
    BACKWARD = 1
    QUEUES = 6
    WORK_BETWEEN_CHECKS = 1 << 20  # some tens of milliseconds

# How a call of Kernel.advance ended.
cdef enum:
    LEVEL_DONE
    EXHAUSTED  # the level is done and no other follows
    MET        # it settled a cell that the other front has settled
    FENCED     # it stopped before the fence; another call goes on from there

# One end of a search. Its starts share a colour, so by parity a level holds one colour.
cdef struct Front:
    char padding[128]  # its thread shares no cache line with what lies before
    int end          # FORWARD or BACKWARD
    int colour       # of this level
    int64_t level    # the cost being settled, or the last one done
    bint mid_level
    bint obeys_fence
    int64_t work     # queue entries handled
    int64_t work_to_next_check
    Queue queues[QUEUES]

# See fence.pxd.
cdef struct Fences:
    bint upright  # a line has one block in each row, or else one in each column
    int64_t rise, run
    int64_t lines[2]


cdef class Kernel:
    cdef Grid grid
    cdef object grid_owner  # for a tracer, or a helper thread that outlives an interrupted call
    cdef CostMap costs
    cdef bint keeps_residues
    cdef Py_ssize_t block_side  # cells along one side of what a queue entry stands for
    cdef Py_ssize_t block_rows, block_columns
    cdef readonly int64_t valid_cells  # all of the grid's once packed, unless one is not -1, 0 or 1
    cdef bint cancelled
    cdef void* memory
    cdef size_t memory_size
    cdef Fences fences
    cdef Front fronts[2]
    cdef char padding[128]

    cdef int load(self, Grid grid) except -1 nogil
    cdef void* scratch(self, size_t size) except NULL nogil
    cdef int check_interrupt(self) except -1 nogil

    # What each kernel supplies.
    cdef int lay_out(self) except -1 nogil
    cdef int pack_row(self, Front* front, Py_ssize_t row) except -1 nogil
    cdef int seed(self, Front* front, Cell cell) except -1 nogil
    cdef int advance(self, Front* front) except -1 nogil
    cdef int finish_costs(self) except -1 nogil
    cdef bint is_settled(self, Cell cell) noexcept nogil
    cdef int residue(self, Cell cell) noexcept nogil
    cdef void set_fence(self, Cell block, bint fenced) noexcept nogil


cdef inline int count_work(Kernel kernel, Front* front, int64_t work) except -1 nogil:
    """Every long loop calls this, so that Ctrl-C and `cancel` are seen soon."""
    front.work += work
    front.work_to_next_check -= work
    if front.work_to_next_check > 0:
        return 0
    front.work_to_next_check = WORK_BETWEEN_CHECKS
    return kernel.check_interrupt()


cdef inline Py_ssize_t spread_stride(Py_ssize_t least) noexcept nogil:
    """A row length with which neither a column nor a diagonal crowds into a few cache sets."""
    return least if least < 64 else (least + 4) // 8 * 8 + 3


cdef inline void begin_level(Front* front) noexcept nogil:
    front.level += 1
    front.colour ^= 1
    front.mid_level = True
