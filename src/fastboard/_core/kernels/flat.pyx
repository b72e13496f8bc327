"""The flat kernel: a 0-1-2 bucket queue over one byte a cell, for every processor.

A block's bytes have a closed border, so a step is an offset with no test of bounds. Only a cell on
the block's edge looks in the next block. A queue entry is a block's slot and a byte's offset.
"""

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from ..boards.arrays cimport all_valid
from ..boards.board cimport area_of
from ..boards.reading cimport ROOM_FOR_A_BLOCK, Bytes, note_check, read_cells
from ..grid cimport (
    BOTTOM, LEFT, RED, RIGHT, SPELL_COST, TOP, YELLOW, Area, Cell, forget_costs, height_of,
    lower_cost, residue_of, width_of,
)
from ..runtime.platform cimport lowest_bit, unlikely
from ..runtime.queue cimport Queue, length, push, reserve
from .pool cimport QUEUED, Block, block_in, data_of, find_block
from .request cimport Keeps
from .workspace cimport (
    EXHAUSTED, HAS_RESIDUE, LEVEL_DONE, MET, STOPPED, Front, Workspace,
    begin_level, count_work, has_met, is_crowded, may_go_on, next_queue, note_meeting,
)

# A cell's byte. Its OPEN bit is cleared when it is queued: by parity the first touch is the
# cheapest, so no cell is queued twice. The border is all zero.
cdef enum:
    OPEN_RED = 1
    OPEN_YELLOW = 2
    OPEN_BLANK = 4
    OPEN = 7
    # Above OPEN, a bit for each side on which another block lies. Once a coloured cell is settled,
    # its residue and HAS_RESIDUE take their place.
    HIGH_SHIFT = 3
    SIDES = 15 << HIGH_SHIFT
    SETTLED = 128
    KEPT = SETTLED | (HAS_RESIDUE << HIGH_SHIFT)

cdef enum:
    BLANKS = 2  # queues[colour] holds cells of a colour, and a ring of four after them the blanks
    BATCH = 192
    SLOT_SHIFT = 32

cdef struct OnEdge:
    int64_t entry
    uint64_t sides

# Where the next red, yellow and blank cell go: to this level's queue, the next or the one after.
cdef struct Tails:
    int64_t* red
    int64_t* yellow
    int64_t* blank


@cython.final
cdef class FlatWorkspace(Workspace):
    cdef int64_t stride  # one row's right border is the next one's left
    cdef int64_t size    # of a block's bytes
    cdef int64_t steps_across[4]  # from a cell on each edge, to its neighbour's offset

    def __cinit__(self):
        self.reaches_gates_late = True

    cdef Py_ssize_t lay_out(self) except -1 nogil:
        self.stride = self.board.layout.width + 1
        self.size = (self.board.layout.height + 2) * self.stride
        self.steps_across[TOP] = (self.board.layout.height - 1) * self.stride
        self.steps_across[LEFT] = self.board.layout.width - 1
        self.steps_across[RIGHT] = -self.steps_across[LEFT]
        self.steps_across[BOTTOM] = -self.steps_across[TOP]
        return self.size

    cdef void clear_block(self, Block* block) noexcept nogil:
        memset(data_of(block), 0, self.size)

    cdef int read_block(self, Block* block, const Block* same) except -1 nogil:
        cdef Area area = area_of(&self.board, block.place)
        cdef int64_t row, column, height = height_of(area), width = width_of(area)
        cdef int64_t stride = self.stride
        cdef int8_t room[ROOM_FOR_A_BLOCK]
        cdef Bytes given = read_cells(&self.board, area, room)
        cdef uint8_t* cells = <uint8_t*>data_of(block) + stride
        cdef uint8_t left = bit_of(LEFT) * (area.left > 0)
        cdef uint8_t right = bit_of(RIGHT) * (area.right < self.board.columns)
        if not self.board.is_valid:
            note_check(
                &self.board, block.place, all_valid(given.first, width, height, given.stride)
            )
        self.clear_block(block)
        for row in range(height):
            open_cells(given.first + row * given.stride, cells + row * stride, width)
        for row in range(height if left or right else 0):
            cells[row * stride] |= left
            cells[row * stride + width - 1] |= right
        for column in range(width if area.top > 0 else 0):
            cells[column] |= bit_of(TOP)
        for column in range(width if area.bottom < self.board.rows else 0):
            cells[(height - 1) * stride + column] |= bit_of(BOTTOM)
        return 0

    cdef void open_block(self, Block* block) noexcept nogil:
        if self.request.keeps == Keeps.COSTS and self.request.map_is_new and not block.was_entered:
            forget_costs(self.request.map, area_of(&self.board, block.place))

    cdef void mark_queued_blocks(self, const Front* front, const Queue* queue) noexcept nogil:
        cdef int64_t index
        for index in range(length(queue)):
            block_in(front.pool, queue.head[index] >> SLOT_SHIFT).state = QUEUED

    cdef int settle_seed(self, Front* front, Block* block, Cell cell) except -1 nogil:
        cdef Area area = area_of(&self.board, block.place)
        cdef int64_t offset = (cell.row - area.top + 1) * self.stride + cell.column - area.left
        cdef uint8_t* state = <uint8_t*>data_of(block) + offset
        if state[0] & SETTLED:
            return 0
        state[0] = SETTLED | (state[0] & SIDES)
        return push(&front.queues[front.colour], entry_of(block, offset))

    cdef int settle_levels(self, Front* front) except -1 nogil:
        cdef OnEdge edges[2 * BATCH + 1]
        cdef int outcome
        while True:
            if not front.mid_level:
                begin_level(front)
            while length(blanks_due(front, 0)) or length(&front.queues[front.colour]):
                outcome = settle_batch(self, front, edges)
                if outcome != LEVEL_DONE:
                    return outcome
            front.mid_level = False
            if not (
                length(next_queue(front))
                or length(blanks_due(front, 1))
                or length(blanks_due(front, 2))
            ):
                return EXHAUSTED
            if is_crowded(front) or not may_go_on(front):
                return LEVEL_DONE

    cdef inline Cell cell_of(self, const Block* block, uint32_t offset) noexcept nogil:
        return Cell(
            (block.place.row << self.board.layout.row_shift) + offset // <uint32_t>self.stride - 1,
            (block.place.column << self.board.layout.column_shift) + offset % <uint32_t>self.stride,
        )

    cdef void keep_costs(self, Front* front, int64_t* entry, const int64_t* end) noexcept nogil:
        cdef const Block* block
        while entry != end:
            block = block_in(front.pool, entry[0] >> SLOT_SHIFT)
            lower_cost(self.request.map, self.cell_of(block, <uint32_t>entry[0]), front.level)
            entry += 1

    cdef bint read_residues(self, int end, Cell place, uint8_t* residues) noexcept nogil:
        cdef const Block* block = find_block(&self.pools[end], place)
        cdef int64_t row, column, width = self.board.layout.width
        cdef const uint8_t* states
        cdef uint8_t residue
        if block == NULL or not block.was_entered:
            return False
        for row in range(self.board.layout.height):
            states = <uint8_t*>data_of(block) + (row + 1) * self.stride
            for column in range(width):
                residue = (states[column] & SIDES) >> HIGH_SHIFT
                residues[column] = residue if states[column] >= KEPT else 0
            residues += width
        return True


cdef inline uint8_t bit_of(int side) noexcept nogil:
    return 1 << (HIGH_SHIFT + side)


cdef inline int64_t entry_of(const Block* block, int64_t offset) noexcept nogil:
    return (<int64_t>block.slot << SLOT_SHIFT) + offset


cdef inline bint is_settled_in(const Block* block, uint32_t offset) noexcept nogil:
    return (<uint8_t*>data_of(block))[offset] & SETTLED


cdef inline int settle_batch(FlatWorkspace space, Front* front, OnEdge* edges) except -1 nogil:
    """Settle this level's newest coloured cells, a like share of its blanks, and what they queue.

    So cells that lie together are settled together, while they are in the cache.
    """
    cdef Queue* red = &front.queues[RED]
    cdef Queue* yellow = &front.queues[YELLOW]
    cdef Queue* blank = blanks_due(front, SPELL_COST)
    reserve(red, 13 * BATCH)
    reserve(yellow, 13 * BATCH)
    reserve(blank, 9 * BATCH)
    cdef Tails tails = Tails(red.tail, yellow.tail, blank.tail)
    cdef Queue* blanks = blanks_due(front, 0)
    cdef Queue* coloured = &front.queues[front.colour]
    cdef int64_t* first = coloured.head
    cdef int64_t older = length(coloured) - BATCH, share = BATCH
    if older > 0:
        share = min(share, length(blanks) * BATCH // length(coloured))
        coloured.head += older
    cdef int outcome = LEVEL_DONE
    if length(blanks):
        outcome = settle(space, front, blanks, share, &tails, edges, coloured=False)
    if outcome == LEVEL_DONE:
        outcome = settle(space, front, coloured, 2 * BATCH, &tails, edges, coloured=True)
    red.tail, yellow.tail, blank.tail = tails.red, tails.yellow, tails.blank
    if older > 0:
        memmove(first + older, coloured.head, length(coloured) * sizeof(int64_t))
        coloured.head, coloured.tail = first, first + older + length(coloured)
    return outcome


cdef inline int settle(
    FlatWorkspace space,
    Front* front,
    Queue* source,
    int64_t most,
    Tails* tails,
    OnEdge* edges,
    bint coloured,
) except -1 nogil:
    """Take cells, and queue their open neighbours. LEVEL_DONE means that nothing stopped it."""
    cdef int64_t stride = space.stride, entry
    cdef int64_t* head = source.head
    cdef int64_t waiting = tail_of(tails, front) - head if coloured else length(source)
    cdef int64_t* stop = head + min(most, waiting)
    cdef const int64_t* blocks = front.pool.blocks.head
    cdef uint8_t settled = SETTLED, state
    cdef int outcome = LEVEL_DONE
    cdef Block* block
    cdef uint8_t* cell
    cdef OnEdge* edge = edges
    if coloured:
        settled |= (HAS_RESIDUE | residue_of(front.level)) << HIGH_SHIFT
    while head != stop:
        entry = head[0]
        block = <Block*>blocks[entry >> SLOT_SHIFT]
        cell = <uint8_t*>data_of(block) + <uint32_t>entry
        if unlikely(not block.is_open):
            if not space.enter(front, block):
                outcome = STOPPED
                break
            blocks = front.pool.blocks.head
        if block.twin != NULL and unlikely(is_settled_in(block.twin, <uint32_t>entry)):
            note_meeting(space, front, space.cell_of(block, <uint32_t>entry))
        state, cell[0] = cell[0], settled
        touch(tails, cell - stride, entry - stride, coloured)
        touch(tails, cell - 1, entry - 1, coloured)
        touch(tails, cell + 1, entry + 1, coloured)
        touch(tails, cell + stride, entry + stride, coloured)
        edge[0] = OnEdge(entry, state & SIDES)  # it waits, since a branch would be a surprise
        edge += (state & SIDES) != 0
        head += 1
        if coloured and head == stop:  # go on with what these have queued
            stop = source.head + min(most, tail_of(tails, front) - source.head)
    while edge != edges:
        edge -= 1
        touch_across(space, front, tails, edge[0], coloured)
    if space.request.keeps == Keeps.COSTS:
        space.keep_costs(front, source.head, head)
    count_work(space, front, head - source.head)
    source.head = head
    return MET if has_met(front) else outcome


cdef inline void touch_across(
    FlatWorkspace space, const Front* front, Tails* tails, OnEdge edge, bint may_cast
) noexcept nogil:
    cdef const Block* block = block_in(front.pool, edge.entry >> SLOT_SHIFT)
    cdef const Block* other
    cdef int64_t offset
    cdef int side
    while edge.sides:
        side, edge.sides = lowest_bit(edge.sides) - HIGH_SHIFT, edge.sides & (edge.sides - 1)
        other, offset = block.beside[side], <uint32_t>edge.entry + space.steps_across[side]
        if other != NULL:  # or else it is beyond the fence
            touch(tails, <uint8_t*>data_of(other) + offset, entry_of(other, offset), may_cast)


cdef inline void touch(Tails* tails, uint8_t* cell, int64_t entry, bint may_cast) noexcept nogil:
    """Queue a cell if it is open. No branch: always store, and advance if it counts."""
    cdef size_t state = cell[0]
    cell[0] = <uint8_t>(state & ~(OPEN if may_cast else OPEN - OPEN_BLANK))
    tails.red[0] = tails.yellow[0] = entry
    tails.red += state & OPEN_RED
    tails.yellow += (state & OPEN_YELLOW) // <size_t>OPEN_YELLOW
    if may_cast:
        tails.blank[0] = entry
        tails.blank += (state & OPEN_BLANK) // <size_t>OPEN_BLANK


cdef inline int64_t* tail_of(const Tails* tails, const Front* front) noexcept nogil:
    return tails.yellow if front.colour == YELLOW else tails.red


cdef inline Queue* blanks_due(Front* front, int levels_on) noexcept nogil:
    return &front.queues[BLANKS + ((front.level + levels_on) & 3)]


cdef inline void open_cells(const int8_t* source, uint8_t* target, int64_t count) noexcept nogil:
    cdef int64_t index
    for index in range(count):
        target[index] = (
            OPEN_BLANK if source[index] < 0 else OPEN_RED if source[index] == 0 else OPEN_YELLOW
        )
