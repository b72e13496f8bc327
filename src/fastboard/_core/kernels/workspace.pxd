from libc.stdint cimport INT64_MAX, int64_t, uint8_t

from ..boards.board cimport Board
from ..grid cimport Area, Cell
from ..policy cimport Pacer
from ..runtime.atomics cimport load_relaxed
from ..runtime.queue cimport Queue, length, push
from ..runtime.team cimport Team
from .pool cimport Block, Pool
from .request cimport Request

cdef enum:
    FORWARD
    BACKWARD

cdef enum:
    QUEUES = 6
    WORK_BETWEEN_CHECKS = 1 << 19  # some tens of milliseconds
    HAS_RESIDUE = 8  # added to a cost modulo 8, so that 0 can mean none

# How far a front may go in one call.
cdef struct Bounds:
    int64_t last_level
    int64_t most_work    # it ends the level in which it passes this
    int64_t most_blocks  # it stops at the gate of the next, even inside a level
    int64_t meetings     # it stops once there are so many
    bint notes_meetings
    bint keeps_apart     # from the other front's regions

# How advancing a front ended. After any but EXHAUSTED, it can go on from there.
cdef enum:
    LEVEL_DONE
    EXHAUSTED  # the level is done and no other follows
    MET        # there are as many meetings as were wanted
    STOPPED    # it may not enter the next block

# The ways in which a message can cross a boundary between partitions.
cdef enum:
    UPWARD
    DOWNWARD

# What part of a front's work several threads shared, for tests and models.
cdef struct Sharing:
    int64_t work
    int64_t busiest_work  # of the busiest thread of each round, added up
    int64_t barriers
    int most_threads

# One end of a search, or a partition of one.
# Its starts share a colour, so by parity a level holds one colour.
cdef struct Front:
    char padding[128]  # its thread shares no cache line with what lies before
    int end            # FORWARD or BACKWARD
    int colour         # of this level
    int64_t level      # the cost being settled, or the last one done
    bint mid_level
    int64_t casters    # tiles that have yet to cast in this level: the first in its queue
    int64_t work       # queue entries handled
    int64_t work_to_next_check
    int64_t blocks     # how often it has entered one
    Cell target        # the place of the other end's block
    int64_t gap        # the least square of the distance from a block entered to the target
    Bounds bounds
    Pool* pool
    Queue* meetings
    Queue queues[QUEUES]
    int64_t first_row, stop_row  # of the blocks that it may touch
    Queue* mailboxes   # a partition's, for each way; NULL for a whole front
    bint has_sent_urgent
    Pacer pacer
    Sharing sharing


cdef class Workspace:
    cdef readonly Team team
    cdef int64_t drop_after    # so many new blocks; 0 for the usual rule
    cdef readonly bint has_tiles  # so its fronts can be cut into partitions, and use landmarks
    # Whether a front comes to a gate only as it settles a cell behind it, and not one beside it.
    # Then the rule for the cost needs fronts that keep apart to leave a block's width between them.
    cdef bint reaches_gates_late
    cdef Workspace second      # for the starts of a second colour
    cdef Workspace scout       # for a small search beside this one

    # `begin` sets all the rest, so no search depends on the one before.
    cdef Board board
    cdef Request request
    cdef Area fence          # the places of the blocks that may be held
    cdef Queue meetings      # for each cell that both have settled: its flat index, and the level
    cdef Queue region_room
    cdef uint8_t* regions    # the front that has each, while they keep apart
    cdef int region_shift
    cdef int64_t fronts_touch  # they have come to one block, or to one region
    cdef bint both_run         # just now, so neither may look in the other's pool
    cdef int64_t is_halted     # a front that keeps apart must stop at its next block
    cdef int64_t has_died_out  # one of them has
    cdef Front fronts[2]
    cdef Pool pools[2]

    cdef void* second_space(self) except NULL nogil
    cdef void* scout_space(self) except NULL nogil
    cdef int begin(self, const Board* board, const Request* request) except -1 nogil
    cdef int seed(self, Front* front, Cell cell, bint only_waits) except -1 nogil
    cdef bint claim_regions(self, int64_t span) except -1 nogil
    cdef bint enter(self, Front* front, Block* block) except -1 nogil
    cdef int drop_blocks(self, Front* front) except -1 nogil

    # What each kernel supplies.
    cdef Py_ssize_t lay_out(self) except -1 nogil
    cdef void clear_block(self, Block* block) noexcept nogil
    cdef int read_block(self, Block* block, const Block* same) except -1 nogil
    cdef void open_block(self, Block* block) noexcept nogil
    cdef void close_block(self, Block* block) noexcept nogil
    cdef void watch_block(self, Block* block) noexcept nogil
    cdef void mark_queued_blocks(self, const Front* front, const Queue* queue) noexcept nogil
    cdef int settle_seed(self, Front* front, Block* block, Cell cell) except -1 nogil
    cdef int settle_level(self, Front* front) except -1 nogil
    cdef int settle_levels(self, Front* front) except -1 nogil
    cdef void find_rows(self, const Queue* queue, int64_t* rows) noexcept nogil
    cdef int receive(self, Front* part, const int64_t* words, int count, int way) except -1 nogil
    cdef bint read_residues(self, int end, Cell place, uint8_t* residues) noexcept nogil
    cdef void write_costs(self, Block** blocks, int count) noexcept nogil


cdef inline Bounds usual_bounds() noexcept nogil:
    """Until the first meeting, and no other bound. A search narrows them."""
    return Bounds(
        last_level=INT64_MAX,
        most_work=INT64_MAX,
        most_blocks=INT64_MAX,
        meetings=1,
        notes_meetings=True,
        keeps_apart=False,
    )


cdef inline int count_work(Workspace space, Front* front, int64_t work) except -1 nogil:
    """Every long loop calls this, so that Ctrl-C and another thread's failure are seen soon."""
    front.work += work
    front.work_to_next_check -= work
    if front.work_to_next_check > 0:
        return 0
    front.work_to_next_check = WORK_BETWEEN_CHECKS
    return space.team.check_interrupt()


cdef inline bint may_go_on(const Front* front) noexcept nogil:
    """A level that is begun is always resumed."""
    return front.mid_level or (
        front.level < front.bounds.last_level and front.work <= front.bounds.most_work
    )


cdef inline bint is_crowded(const Front* front) noexcept nogil:
    return load_relaxed(&front.pool.count) >= front.pool.crowded  # a hint


cdef inline bint is_full(const Front* front) noexcept nogil:
    return load_relaxed(&front.pool.count) >= front.pool.full  # a hint


cdef inline Queue* next_queue(Front* front) noexcept nogil:
    """The coloured cells, or the tiles, that are due in the next level."""
    return &front.queues[1 - front.colour]


cdef inline void begin_level(Front* front) noexcept nogil:
    front.level += 1
    front.colour ^= 1
    front.mid_level = True


cdef inline int note_meeting(Workspace space, Front* front, Cell cell) except -1 nogil:
    if not front.bounds.notes_meetings:
        return 0
    push(front.meetings, cell.row * space.board.columns + cell.column)
    return push(front.meetings, front.level)


cdef inline int64_t count_meetings(const Queue* meetings) noexcept nogil:
    return length(meetings) >> 1


cdef inline bint has_met(const Front* front) noexcept nogil:
    return count_meetings(front.meetings) >= front.bounds.meetings
