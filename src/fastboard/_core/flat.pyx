"""The flat kernel: a 0-1-2 bucket queue over one byte a cell, for every processor."""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.string cimport memset

from .grid cimport Cell, is_kept, lower_cost
from .kernel cimport (
    EXHAUSTED, FENCED, LEVEL_DONE, MET,
    Front, Kernel, begin_level, count_work, prefetch,
)
from .queue cimport Queue, length, push, reserve

# A cell's byte. A front clears its own OPEN bit when it queues the cell: by parity the
# first touch is the cheapest, so no cell is queued twice. The border is all zero.
cdef enum:
    OPEN_RED = 1
    OPEN_YELLOW = 2
    OPEN_BLANK = 4
    OPEN = 7
    BITS_PER_FRONT = 3  # above the forward front's OPEN bits: the backward one's, or a residue
    BOTH_FRONTS = 1 + (1 << BITS_PER_FRONT)
    SETTLED = 64
    FENCE = 128

cdef enum:
    BLANKS = 2  # queues[colour] holds cells of a colour, and a ring of four after them the blanks
    BATCH = 256
    LOOKAHEAD = 12
    PACKED_AT_ONCE = 1 << 16

# The tails of the queues for this level and the next two, and the OPEN bit that leads to each.
cdef struct Pushes:
    Py_ssize_t* same
    Py_ssize_t* other
    Py_ssize_t* cast
    uint8_t same_bit
    uint8_t other_bit
    uint8_t blank_bit


@cython.final
cdef class FlatKernel(Kernel):
    cdef uint8_t* cells  # at row 0, column 0
    cdef Py_ssize_t stride  # with a border byte at each end: two threads must not share one

    def __cinit__(self):
        self.block_side = 1

    cdef int lay_out(self) except -1 nogil:
        self.stride = self.grid.columns + 2
        self.cells = <uint8_t*>self.scratch((self.grid.rows + 2) * self.stride) + self.stride + 1
        return 0

    cdef int pack_row(self, Front* front, Py_ssize_t row) except -1 nogil:
        cdef Py_ssize_t column = 0, count
        cdef uint8_t* target = self.cells + row * self.stride
        cdef bint valid = True
        (target - 1)[0] = target[self.grid.columns] = 0
        while column < self.grid.columns:
            count = min(self.grid.columns - column, <Py_ssize_t>PACKED_AT_ONCE)
            if 0 <= row < self.grid.rows:
                valid &= open_cells(
                    self.grid.cells + row * self.grid.stride + column, target + column, count
                )
            else:
                memset(target + column, 0, count)
            count_work(self, front, 1 + count // 32)
            column += count
        return valid

    cdef int seed(self, Front* front, Cell cell) except -1 nogil:
        cdef Py_ssize_t index = cell.row * self.stride + cell.column
        cdef uint8_t open_bits = OPEN << BITS_PER_FRONT * front.end
        if self.cells[index] & open_bits:
            self.cells[index] &= ~open_bits
            push(&front.queues[front.colour], index)
        return 0

    cdef int advance(self, Front* front) except -1 nogil:
        cdef int outcome = LEVEL_DONE
        if not front.mid_level:
            begin_level(front)
        while outcome == LEVEL_DONE and length(blanks_due(front, 0)):
            outcome = self.settle_batch(front, blanks_due(front, 0), False)
        while outcome == LEVEL_DONE and length(&front.queues[front.colour]):
            outcome = self.settle_batch(front, &front.queues[front.colour], True)
        if outcome != LEVEL_DONE:
            return outcome
        front.mid_level = False
        if (
            length(&front.queues[1 - front.colour])
            or length(blanks_due(front, 1))
            or length(blanks_due(front, 2))
        ):
            return LEVEL_DONE
        return EXHAUSTED

    cdef inline int settle_batch(
        self, Front* front, Queue* source, bint may_cast
    ) except -1 nogil:
        """Settle some cells of this level, and queue their open neighbours."""
        cdef Queue* same = &front.queues[front.colour]
        cdef Queue* other = &front.queues[1 - front.colour]
        cdef Queue* cast = blanks_due(front, 2)
        reserve(same, 4 * BATCH)
        reserve(other, 4 * BATCH)
        reserve(cast, 4 * BATCH)

        cdef uint8_t* cells = self.cells
        cdef Py_ssize_t stride = self.stride
        cdef int shift = BITS_PER_FRONT * front.end
        cdef uint8_t stops = SETTLED | (FENCE if front.obeys_fence else 0)
        cdef Pushes pushes
        pushes.same, pushes.other, pushes.cast = same.tail, other.tail, cast.tail
        pushes.same_bit = OPEN_RED << front.colour << shift
        pushes.other_bit = OPEN_YELLOW >> front.colour << shift
        pushes.blank_bit = OPEN_BLANK << shift if may_cast else 0

        cdef Py_ssize_t* head = source.head
        cdef Py_ssize_t* batch_end = head + BATCH
        cdef Py_ssize_t* known_end = source.tail
        cdef Py_ssize_t cell
        cdef int outcome = LEVEL_DONE
        while head != (pushes.same if may_cast else known_end) and head != batch_end:
            if known_end - head > LOOKAHEAD:
                prefetch(&cells[head[LOOKAHEAD] - stride])
                prefetch(&cells[head[LOOKAHEAD]])
                prefetch(&cells[head[LOOKAHEAD] + stride])
            cell = head[0]
            if cells[cell] & stops:
                outcome = MET if cells[cell] & SETTLED else FENCED
                break
            cells[cell] |= SETTLED
            touch(&pushes, cells, cell - stride, may_cast)
            touch(&pushes, cells, cell - 1, may_cast)
            touch(&pushes, cells, cell + 1, may_cast)
            touch(&pushes, cells, cell + stride, may_cast)
            head += 1

        same.tail, other.tail, cast.tail = pushes.same, pushes.other, pushes.cast
        if self.keeps_residues or is_kept(self.costs):
            self.record(source.head, head, front.level)
        count_work(self, front, head - source.head)
        source.head = head
        return outcome

    cdef void record(self, Py_ssize_t* first, Py_ssize_t* end, int64_t cost) noexcept nogil:
        while first != end:
            if self.keeps_residues:
                self.cells[first[0]] = SETTLED | (cost >> 1 & 3) << BITS_PER_FRONT
            else:
                lower_cost(self.costs, first[0] - 2 * (first[0] // self.stride), cost)
            first += 1

    cdef bint is_settled(self, Cell cell) noexcept nogil:
        return self.cells[cell.row * self.stride + cell.column] & SETTLED != 0

    cdef int residue(self, Cell cell) noexcept nogil:
        return self.cells[cell.row * self.stride + cell.column] >> BITS_PER_FRONT & 3

    cdef void set_fence(self, Cell block, bint fenced) noexcept nogil:
        cdef uint8_t* cell = &self.cells[block.row * self.stride + block.column]
        cell[0] = cell[0] & ~FENCE | FENCE * fenced


cdef inline void touch(
    Pushes* pushes, uint8_t* cells, Py_ssize_t cell, bint may_cast
) noexcept nogil:
    """Queue an open cell at 0, 1 or 2 more. No branch: always store, and advance if it counts."""
    cdef uint8_t state = cells[cell]
    cells[cell] = state & ~(pushes.same_bit | pushes.other_bit | pushes.blank_bit)
    pushes.same[0] = cell
    pushes.same += state & pushes.same_bit != 0
    pushes.other[0] = cell
    pushes.other += state & pushes.other_bit != 0
    if may_cast:
        pushes.cast[0] = cell
        pushes.cast += state & pushes.blank_bit != 0


cdef inline Queue* blanks_due(Front* front, int levels_on) noexcept nogil:
    return &front.queues[BLANKS + (front.level + levels_on & 3)]


cdef inline bint open_cells(const int8_t* source, uint8_t* target, Py_ssize_t count) noexcept nogil:
    """Returns whether every cell was -1, 0 or 1."""
    cdef Py_ssize_t index
    cdef uint8_t highest = 0
    for index in range(count):
        highest = max(highest, <uint8_t>(source[index] + 1))
        target[index] = (
            OPEN_BLANK * BOTH_FRONTS if source[index] < 0
            else OPEN_RED * BOTH_FRONTS if source[index] == 0
            else OPEN_YELLOW * BOTH_FRONTS
        )
    return highest <= 2
