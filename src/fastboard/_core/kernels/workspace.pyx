"""A search's two fronts, and the rules by which each takes blocks and drops them again."""

cimport cython
from libc.math cimport sqrt
from libc.string cimport memset

from ..boards.board cimport area_of, place_of, places_of, whole_area
from ..grid cimport common_area, lies_in, neighbour, opposite, size_of
from ..runtime.atomics cimport (
    load_byte_relaxed, load_pointer_acquire, replace_acq_rel, replace_byte_acq_rel,
    store_byte_relaxed, store_pointer_release, store_relaxed, store_release,
)
from ..runtime.platform cimport prefetch
from ..runtime.queue cimport clear, release, reserve
from ..runtime.waiting cimport Wait, new_wait
from .pool cimport (
    HELD, QUEUED, add_block, block_in, count_slots, empty_pool, find_block, forget_free_blocks,
    free_pool, put_back, take_block,
)
from .request cimport Keeps

cdef enum:
    WORK_OF_A_BLOCK = 16
    FEWEST_NEW_BLOCKS = 64  # between one dropping and the next
    SLOTS_FOR_ONE_MORE = 4
    REGIONS_A_SIDE = 128    # of the table, which wraps round on a board that has more
    LOOKAHEAD = 8


@cython.no_gc
cdef class Workspace:
    """Serves one search at a time. A subclass is a kernel: the form of a block, and a level's loop.

    Tests give `drop_after`, so that blocks are dropped as often as they can be.
    """

    def __init__(self, Team team not None, int64_t drop_after=0):
        self.team, self.drop_after = team, drop_after
        for end in range(2):
            self.fronts[end].end, self.fronts[end].meetings = end, &self.meetings
            self.fronts[end].pool = &self.pools[end]
            self.fronts[end].work_to_next_check = WORK_BETWEEN_CHECKS

    def __dealloc__(self):
        if self.team is not None and self.team.has_lost_workers():
            return
        release(&self.meetings)
        release(&self.region_room)
        for end in range(2):
            free_pool(&self.pools[end])
            for index in range(QUEUES):
                release(&self.fronts[end].queues[index])

    @property
    def blocks_by_front(self):
        return self.fronts[FORWARD].blocks, self.fronts[BACKWARD].blocks

    @property
    def blocks_entered(self):
        """By the last search, with those beside it."""
        beside = [other.blocks_entered for other in (self.second, self.scout) if other]
        return sum(self.blocks_by_front) + sum(beside)

    @property
    def most_blocks_held(self):
        return count_slots(&self.pools[FORWARD]) + count_slots(&self.pools[BACKWARD])

    @property
    def work_done(self):
        return self.fronts[FORWARD].work + self.fronts[BACKWARD].work

    @property
    def sharing(self):
        """For each front of the last search, what part of its work several threads shared."""
        return self.fronts[FORWARD].sharing, self.fronts[BACKWARD].sharing

    @property
    def share_done(self):
        """A guess, for a display. A front's work goes with the square of how far it has come."""
        cdef Front* forward = &self.fronts[FORWARD]
        cdef Front* backward = &self.fronts[BACKWARD]
        cdef double span = sqrt(squared_distance(forward.target, backward.target)) + 1
        cdef double gaps = sqrt(load_relaxed(&forward.gap)) + sqrt(load_relaxed(&backward.gap))
        return min(1, max(0, 2 - gaps / span)) ** 2

    cdef void* second_space(self) except NULL nogil:
        if self.second is None:
            with gil:
                self.second = type(self)(self.team, self.drop_after)
        return <void*>self.second

    cdef void* scout_space(self) except NULL nogil:
        if self.scout is None:
            with gil:
                self.scout = type(self)(self.team, self.drop_after)
        return <void*>self.scout

    cdef int begin(self, const Board* board, const Request* request) except -1 nogil:
        """Leave both fronts empty, and inside level 0."""
        cdef Front* front
        cdef int end, index
        self.board, self.request = board[0], request[0]
        self.fence = places_of(&board.layout, common_area(request.fence, whole_area(board)))
        self.fronts_touch = self.has_died_out = self.both_run = False
        clear(&self.meetings)
        cdef size_t block_size = self.lay_out()
        self.fronts[BACKWARD].target = place_of(&board.layout, request.starts.cells[0])
        self.fronts[FORWARD].target = self.fronts[BACKWARD].target
        if request.goals.count:
            self.fronts[FORWARD].target = place_of(&board.layout, request.goals.cells[0])
        for end in range(2):
            front = &self.fronts[end]
            front.level = front.casters = front.work = front.blocks = 0
            front.mid_level, front.bounds = True, usual_bounds()
            front.first_row, front.stop_row = 0, INT64_MAX
            front.gap = squared_distance(front.target, self.fronts[1 - end].target)
            front.pacer.first_trial = NULL
            memset(&front.sharing, 0, sizeof(Sharing))
            for index in range(QUEUES):
                clear(&front.queues[index])
            empty_pool(front.pool, block_size)
            plan_next_dropping(self, front.pool)
        return 0

    cdef int seed(self, Front* front, Cell cell, bint only_waits) except -1 nogil:
        """Settle a cell at cost 0. A front that only waits to be met needs no cells of its own."""
        cdef Cell place = place_of(&self.board.layout, cell)
        cdef Block* block = find_block(front.pool, place)
        if block == NULL and only_waits:
            block = take_block(front.pool, place)
            self.clear_block(block)
            add_block(front.pool, block)
            note_entry(self, front, block)
        elif not only_waits:
            block = hold(self, front, place) if block == NULL else block
            if not block.is_open:
                open_up(self, front, block)
        self.settle_seed(front, block, cell)
        return count_work(self, front, 1)

    cdef bint claim_regions(self, int64_t span) except -1 nogil:
        """For fronts that begin so many blocks from each other. False if they share a region."""
        cdef int64_t slot, size
        cdef Block* block
        cdef int end
        self.region_shift = 0
        while span >> self.region_shift >= REGIONS_A_SIDE // 2:
            self.region_shift += 1
        size = min((self.board.layout.rows >> self.region_shift) + 1, <int64_t>REGIONS_A_SIDE)
        size *= REGIONS_A_SIDE
        reserve(&self.region_room, size // sizeof(int64_t))
        self.regions = <uint8_t*>memset(self.region_room.head, 0, size)
        for end in range(2):
            for slot in range(count_slots(&self.pools[end])):
                block = block_in(&self.pools[end], slot)
                if block.was_entered and not claim_block(self, end, block.place):
                    return False
        return True

    cdef bint enter(self, Front* front, Block* block) except -1 nogil:
        """Let the front settle cells in a block that is not open. False if it has to stop instead.

        While the fronts keep apart, no block is entered by both. So they cannot pass each other
        unseen, and on different threads they need no lock.
        """
        if load_relaxed(&self.team.is_stopped):  # a hint
            self.team.check_interrupt()
        if front.blocks >= front.bounds.most_blocks or is_full(front):
            return False
        if front.bounds.keeps_apart:
            if load_relaxed(&self.is_halted) or not claim_block(self, front.end, block.place):
                return False
        open_up(self, front, block)
        return True

    cdef int drop_blocks(self, Front* front) except -1 nogil:
        """Keep those that have a cell due, and those beside them. docs/kernels.md says why."""
        cdef Pool* pool = front.pool
        cdef int64_t slots = count_slots(pool), slot
        cdef Block* block
        cdef int index
        for index in range(QUEUES):
            self.mark_queued_blocks(front, &front.queues[index])
        for slot in range(slots):
            prefetch(block_in(pool, min(slot + LOOKAHEAD, slots - 1)))
            block = block_in(pool, slot)
            if block.state == HELD and not is_needed(self, block):
                unlink(self, block)
                put_back(pool, block)
        forget_free_blocks(pool)
        plan_next_dropping(self, pool)
        return 0

    cdef Py_ssize_t lay_out(self) except -1 nogil:
        """Get ready for self.board and self.request, and return the size of a block's data."""
        raise NotImplementedError

    cdef void clear_block(self, Block* block) noexcept nogil:
        """Leave nothing settled in it, and have a front stop at its gate."""

    cdef int read_block(self, Block* block, const Block* same) except -1 nogil:
        """Clear it, and give it its cells. `same` is NULL, or another that has them already."""
        raise NotImplementedError

    cdef void open_block(self, Block* block) noexcept nogil:
        """Join it to the blocks beside it, and lift its gate."""

    cdef void close_block(self, Block* block) noexcept nogil:
        """It has lost a block beside it, so a front must `enter` it again."""

    cdef void watch_block(self, Block* block) noexcept nogil:
        """It has got a twin, so each cell that is settled in it may be a meeting."""

    cdef void mark_queued_blocks(self, const Front* front, const Queue* queue) noexcept nogil:
        """Make the state of each entry's block QUEUED."""

    cdef int settle_seed(self, Front* front, Block* block, Cell cell) except -1 nogil:
        """Only coloured seeds can be advanced from."""
        raise NotImplementedError

    cdef int settle_level(self, Front* front) except -1 nogil:
        """As `settle_levels`, but for one level. Only a kernel with tiles is asked to."""
        raise NotImplementedError

    cdef int settle_levels(self, Front* front) except -1 nogil:
        """Settle the rest of this level, or else the next, and perhaps more within its bounds."""
        raise NotImplementedError

    cdef void find_rows(self, const Queue* queue, int64_t* rows) noexcept nogil:
        """The row of each entry's block. Only a kernel with tiles is asked for them."""

    cdef int receive(self, Front* part, const int64_t* words, int count, int way) except -1 nogil:
        """Take in the messages that a neighbouring partition has sent."""
        raise NotImplementedError

    cdef bint read_residues(self, int end, Cell place, uint8_t* residues) noexcept nogil:
        """Row by row, each settled coloured cell's residue, and else 0. False if there are none."""
        return False

    cdef void write_costs(self, Block** blocks, int count) noexcept nogil:
        """Put in the map what has been held back, for entered blocks that lie side by side."""


cdef inline int64_t squared_distance(Cell place, Cell other) noexcept nogil:
    cdef int64_t rows = place.row - other.row, columns = place.column - other.column
    return rows * rows + columns * columns


cdef inline bint claim_block(Workspace space, int end, Cell place) noexcept nogil:
    """False if the other front has its region."""
    cdef int side
    for side in range(4 if space.reaches_gates_late else 0):
        if lies_in(space.fence, neighbour(place, side)):
            if not claim_region(space, end, neighbour(place, side)):
                return False
    return claim_region(space, end, place)


cdef inline bint claim_region(Workspace space, int end, Cell place) noexcept nogil:
    cdef size_t row = (place.row >> space.region_shift) % <size_t>REGIONS_A_SIDE
    cdef size_t column = (place.column >> space.region_shift) % <size_t>REGIONS_A_SIDE
    cdef uint8_t* owner = &space.regions[row * REGIONS_A_SIDE + column]
    if load_byte_relaxed(owner) == 0:  # the byte guards no other memory
        replace_byte_acq_rel(owner, 0, 1 + end)
    if load_byte_relaxed(owner) == 1 + end:
        return True
    store_relaxed(&space.fronts_touch, True)  # read only while no front runs
    return False


cdef int open_up(Workspace space, Front* front, Block* block) except -1 nogil:
    cdef int side
    for side in range(4):
        if load_pointer_acquire(<void**>&block.beside[side]) == NULL:  # pairs with `link`
            if lies_in(space.fence, neighbour(block.place, side)):
                hold(space, front, neighbour(block.place, side))
    space.open_block(block)
    store_byte_relaxed(&block.is_open, True)  # to another partition it is a hint
    note_entry(space, front, block)
    return count_work(space, front, WORK_OF_A_BLOCK)


cdef inline void note_entry(Workspace space, Front* front, Block* block) noexcept nogil:
    cdef Block* twin = other_fronts_block(space, front, block.place)
    block.was_entered = True
    front.blocks += 1
    store_relaxed(&front.gap, min(front.gap, squared_distance(block.place, front.target)))
    if twin != NULL and twin.was_entered and block.twin == NULL:
        block.twin, twin.twin = twin, block
        space.watch_block(block)
        space.watch_block(twin)
        store_relaxed(&space.fronts_touch, True)  # read only while no front runs


cdef inline Block* other_fronts_block(Workspace space, Front* front, Cell place) noexcept nogil:
    if space.both_run or space.pools[1 - front.end].count == 0:
        return NULL
    return find_block(&space.pools[1 - front.end], place)


cdef Block* hold(Workspace space, Front* front, Cell place) except NULL nogil:
    """Read a block that was not held a moment ago. Reading takes long, so it is not locked."""
    cdef Pool* pool = front.pool
    cdef Block* same = other_fronts_block(space, front, place)
    cdef Block* block
    lock(space, pool)
    try:
        block = take_block(pool, place)
    finally:
        unlock(pool)
    space.read_block(block, same if same != NULL and same.has_cells else NULL)
    block.has_cells = True
    lock(space, pool)
    try:
        if pool.is_shared and find_block(pool, place) != NULL:  # another partition was quicker
            put_back(pool, block)
        else:
            add_block(pool, block)
            link(pool, block)
    finally:
        unlock(pool)
    return block


cdef inline void link(Pool* pool, Block* block) noexcept nogil:
    cdef int side
    for side in range(4):
        block.beside[side] = find_block(pool, neighbour(block.place, side))
    for side in range(4):
        if block.beside[side] != NULL:  # releases the block's cells to `open_up`
            store_pointer_release(<void**>&block.beside[side].beside[opposite(side)], block)


cdef inline int lock(Workspace space, Pool* pool) except -1 nogil:
    cdef Wait wait = new_wait(space.team.spin)
    while pool.is_shared and not replace_acq_rel(&pool.lock, False, True):  # pairs with `unlock`
        space.team.wait(&wait)
    return 0


cdef inline void unlock(Pool* pool) noexcept nogil:
    store_release(&pool.lock, False)


cdef inline bint is_needed(Workspace space, const Block* block) noexcept nogil:
    """Whether a block with no cell due must stay. A map is written from its blocks at the end."""
    cdef int side
    for side in range(4):
        if block.beside[side] != NULL and block.beside[side].state == QUEUED:
            return True
    return space.request.keeps == Keeps.COSTS and size_of(
        common_area(area_of(&space.board, block.place), space.request.map.window)
    ) > 0


cdef inline void unlink(Workspace space, Block* block) noexcept nogil:
    cdef Block* other
    cdef int side
    if block.twin != NULL:
        block.twin.twin = NULL
    for side in range(4):
        other = block.beside[side]
        if other != NULL:
            other.beside[opposite(side)] = NULL
            if other.is_open:
                other.is_open = False
                space.close_block(other)


cdef void plan_next_dropping(Workspace space, Pool* pool) noexcept nogil:
    """Dropping takes time for each slot, so it waits until a share of them have been filled.

    One level may cover a whole board, so dropping cannot always wait for a level's end.
    """
    cdef int64_t more = max(count_slots(pool) // SLOTS_FOR_ONE_MORE, <int64_t>FEWEST_NEW_BLOCKS)
    pool.crowded, pool.full = pool.count + more, pool.count + 2 * more
    if space.drop_after:
        pool.crowded, pool.full = 0, pool.count + space.drop_after
    if space.request.keeps == Keeps.RESIDUES:  # the route may lie anywhere
        pool.crowded = pool.full = INT64_MAX
