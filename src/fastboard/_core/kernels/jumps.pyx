"""The kernel of sparse boards: a 0-1-2-3 bucket queue over the coloured cells alone.

The list is one block, which is never dropped, so the pools stay empty. Its goals only wait.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memset

from ..boards.listed cimport Links, List, Listed, index_of, rank, rank_at, rows_away
from ..grid cimport SPELL_COST, Cell, forget_costs, lower_cost, neighbour, opposite, residue_of
from ..runtime.platform cimport prefer_huge_pages
from ..runtime.queue cimport Queue, length, push, release, reserve
from .request cimport Keeps
from .workspace cimport (
    EXHAUSTED, FORWARD, HAS_RESIDUE, LEVEL_DONE, MET, Front, Workspace,
    begin_level, count_work, has_met, may_go_on, note_meeting,
)

# A cell's state.
cdef enum:
    RESIDUE_BITS = 15  # with HAS_RESIDUE, once it is settled
    GOAL = 16
    BLANK_GOAL_BESIDE = 32  # a bit for each side
    ANY_BLANK_GOAL_BESIDE = 15 * BLANK_GOAL_BESIDE
    SEARCH = 512  # times the search's number: so the next search need clear nothing


@cython.final
cdef class JumpWorkspace(Workspace):
    """A queue entry is a cell's index, or the complement of a blank goal's place in the grid."""

    cdef List* listed
    cdef Queue room
    cdef uint64_t* states  # one more than the cells, for every blank
    cdef int64_t states_cleared
    cdef uint64_t search
    cdef int64_t finger

    def __cinit__(self):
        self.listed = &self.board.listed

    def __dealloc__(self):
        release(&self.room)

    cdef Py_ssize_t lay_out(self) except -1 nogil:
        cdef int64_t count = self.listed.count + 1
        if count > self.states_cleared:
            reserve(&self.room, count)
            prefer_huge_pages(self.room.head, count * sizeof(uint64_t))
            self.states = <uint64_t*>memset(self.room.head, 0, count * sizeof(uint64_t))
            self.states_cleared = count
        self.search, self.finger = self.search + SEARCH, 0
        if self.request.keeps == Keeps.COSTS and self.request.map_is_new:
            forget_costs(self.request.map, self.request.map.window)
        return 0

    cdef int seed(self, Front* front, Cell cell, bint only_waits) except -1 nogil:
        cdef int64_t index = index_of(self.listed, cell, &self.finger)
        cdef int side
        front.blocks = 1
        count_work(self, front, 1)
        if front.end == FORWARD:
            return push(due(front, 0), index)
        if index < self.listed.count:
            self.state(index)[0] |= GOAL
            return 0
        for side in range(4):
            self.state_beside(cell, side)[0] |= BLANK_GOAL_BESIDE << opposite(side)
        return 0

    cdef int settle_levels(self, Front* front) except -1 nogil:
        """On a trail a level is a cell or none, so a call from outside for each would weigh."""
        cdef int outcome = self.settle_level(front)
        while outcome == LEVEL_DONE and may_go_on(front):
            outcome = self.settle_level(front)
        return outcome

    cdef inline int settle_level(self, Front* front) except -1 nogil:
        if not front.mid_level:
            begin_level(front)
        cdef Queue* queue = due(front, 0)
        cdef int64_t entry, columns = self.board.columns
        while length(queue):
            entry = queue.head[0]
            queue.head += 1
            if entry < 0:
                note_meeting(self, front, Cell(~entry // columns, ~entry % columns))
            elif not self.state(entry)[0] & HAS_RESIDUE:
                self.settle(front, entry)
                count_work(self, front, 1)
            if has_met(front):
                return MET
        front.mid_level = False
        if length(due(front, 1)) or length(due(front, 2)) or length(due(front, 3)):
            return LEVEL_DONE
        return EXHAUSTED

    cdef inline int settle(self, Front* front, int64_t index) except -1 nogil:
        cdef Cell cell = Cell(self.listed.cells[index].row, self.listed.cells[index].column)
        cdef const Links* links = self.listed.links + index
        cdef int line
        self.states[index] |= HAS_RESIDUE | residue_of(front.level)
        if self.request.keeps == Keeps.COSTS:
            self.keep_costs(front, cell)
        if self.states[index] & GOAL:
            note_meeting(self, front, cell)
        if self.states[index] & ANY_BLANK_GOAL_BESIDE:
            self.queue_blank_goals(front, cell, self.states[index])
        self.queue_row(front, cell, 0, max(index - 2, 0))
        for line in range(4):
            self.queue_row(front, cell, rows_away(line), links.firsts[line])
        return 0

    cdef void keep_costs(self, const Front* front, Cell cell) noexcept nogil:
        """Its own, and the blanks' beside it. A coloured neighbour's will be lowered again."""
        cdef int side
        lower_cost(self.request.map, cell, front.level)
        if front.level + SPELL_COST <= front.bounds.last_level:
            for side in range(4):
                lower_cost(self.request.map, neighbour(cell, side), front.level + SPELL_COST)

    cdef inline int queue_row(
        self, Front* front, Cell cell, int down, int64_t index
    ) except -1 nogil:
        """A jump over a coloured cell is never cheaper than the two steps, so it needs no test."""
        cdef int64_t last = rank(cell.row + down, cell.column + 2 - abs(down)), steps
        cdef const Listed* other
        while index < self.listed.count and rank_at(self.listed, index) <= last:
            other = &self.listed.cells[index]
            steps = llabs(other.row - cell.row) + llabs(other.column - cell.column)
            if steps <= 2 and not self.state(index)[0] & HAS_RESIDUE:
                push(due(front, SPELL_COST * (steps - 1) + (other.colour != front.colour)), index)
            index += 1
        return 0

    cdef int queue_blank_goals(self, Front* front, Cell cell, uint64_t state) except -1 nogil:
        cdef Cell goal
        cdef uint64_t its_bit
        cdef int side, other
        for side in range(4):
            if state & (BLANK_GOAL_BESIDE << side):
                goal = neighbour(cell, side)
                push(due(front, SPELL_COST), ~(goal.row * self.board.columns + goal.column))
                for other in range(4):
                    its_bit = BLANK_GOAL_BESIDE << opposite(other)
                    self.state_beside(goal, other)[0] &= ~its_bit
        return 0

    cdef bint read_residues(self, int end, Cell place, uint8_t* residues) noexcept nogil:
        """In the order of the list."""
        cdef int64_t index
        for index in range(self.listed.count):
            residues[index] = self.state(index)[0] & RESIDUE_BITS
        return True

    cdef inline uint64_t* state(self, int64_t index) noexcept nogil:
        self.states[index] = max(self.states[index], self.search)
        return &self.states[index]

    cdef inline uint64_t* state_beside(self, Cell cell, int side) noexcept nogil:
        return self.state(index_of(self.listed, neighbour(cell, side), &self.finger))


cdef inline Queue* due(Front* front, int64_t levels_on) noexcept nogil:
    return &front.queues[(front.level + levels_on) & 3]
