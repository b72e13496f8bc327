"""From a search to a cheapest route with the fewest steps."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport INT64_MAX, int64_t, uint8_t

from .grid cimport BLANK, SPELL_COST, UNREACHABLE, Cell, Grid, colour_at, contains, neighbour
from .memory cimport BACKWARD, FORWARD
from .packed cimport PackedBoard, block_index, block_of
from .question cimport Question, answer, list_of, pose
from .queue cimport Queue, clear, length, out_of_memory, push, release
from .workspace cimport NOT_SETTLED, Front, Keeps, Workspace, count_work, has_entered

import numpy as np

# A cell's note.
cdef enum:
    MARKED = 8  # it is on a cheapest route; the low bits are its cost modulo 8
    STEP = 16   # the low bits are the sides of its next one or two steps towards a source
    JUMP = 32
    SOURCE = 64
    TRACED = STEP | JUMP | SOURCE
    TARGET = 128

cdef enum:
    UNKNOWN = -1


def find_route(
    Workspace space not None,
    PackedBoard board not None,
    starts,
    int colour,
    goals,
    int needless_colour=BLANK,
    together=None,
):
    """From the starts of one colour: the route's cells and the cost of each step, or None."""
    cdef Cell start, goal
    cdef Question question = Question(
        list_of(starts, &start),
        colour,
        list_of(goals, &goal),
        needless_colour,
        Keeps.RESIDUES,
        not space.fronts_share_memory,
        0,
    )
    cdef Tracer tracer = Tracer(space, board)
    cdef int64_t cost = UNREACHABLE
    with nogil:
        if pose(space, board, &question):
            cost = answer(space, &question, together)
        if cost != UNREACHABLE:
            tracer.trace_back(&question, cost)
    return None if cost == UNREACHABLE else tracer.walk_from(tracer.arrival)


@cython.final
@cython.internal
cdef class Tracer:
    """Spreads by steps over tight moves: those whose price is the difference of their ends' costs.

    Only coloured cells need be tight: a cheapest route may cross a blank at one more
    than its least cost, already holding the colour that it needs next.
    """

    cdef Workspace space
    cdef PackedBoard board
    cdef Grid grid
    cdef uint8_t** notes  # for each block, made on first need
    cdef int64_t block_height, block_width
    cdef Queue made
    cdef Queue queues[3]  # by steps from the sources, modulo 3: row, then column and cost
    cdef Cell arrival
    cdef int64_t joint_cost  # from the forward front's seeds to the backward one's

    # How the present spread goes.
    cdef int sign  # of the change of cost
    cdef int end   # the front that knows the cost of a cell with no mark
    cdef bint marks

    def __cinit__(self, Workspace space not None, PackedBoard board not None):
        self.space, self.board, self.grid = space, board, board.grid
        self.block_height = min(<int64_t>1 << board.row_shift, board.grid.rows)
        self.block_width = min(<int64_t>1 << board.column_shift, board.grid.columns)
        self.notes = <uint8_t**>PyMem_RawCalloc(board.blocks, sizeof(uint8_t*))
        if self.notes == NULL:
            out_of_memory()

    def __dealloc__(self):
        for index in range(length(&self.made)):
            PyMem_RawFree(self.notes[self.made.head[index]])
        PyMem_RawFree(self.notes)
        release(&self.made)
        for index in range(3):
            release(&self.queues[index])

    cdef int trace_back(self, const Question* question, int64_t cost) except -1 nogil:
        """From the goals that have this cost to the nearest start."""
        cdef int64_t index
        cdef Cell cell
        self.joint_cost = cost - question.last_spell
        self.finish_search(question.two_ended)
        if question.two_ended:
            self.mark_backward_half()
        for index in range(question.starts.count):
            if colour_at(self.grid, question.starts.cells[index]) == question.colour:
                self.note(question.starts.cells[index])[0] |= TARGET
        self.sign, self.end, self.marks = -1, FORWARD, False
        for index in range(question.goals.count):
            cell = question.goals.cells[index]
            if colour_at(self.grid, cell) == BLANK:  # if it costs more, no move to it is tight
                self.add(cell, cost & 7, SOURCE, &self.queues[0])
            else:
                self.offer(cell, cost & 7, SOURCE, &self.queues[0])
        if not self.spread():
            raise RuntimeError("the board changed during the search")
        return 0

    cdef int finish_search(self, bint two_ended) except -1 nogil:
        """Go on until each cheapest route is all settled, with a coloured cell in both fronts."""
        cdef Front* fronts = self.space.fronts
        cdef int end
        self.space.meetings_wanted = INT64_MAX
        for end in range(1 + two_ended):
            if fronts[end].mid_level:
                self.space.advance(&fronts[end])
        while two_ended and fronts[FORWARD].level + fronts[BACKWARD].level < self.joint_cost + 2:
            self.space.advance(&fronts[FORWARD])
        return 0

    cdef int mark_backward_half(self) except -1 nogil:
        """Give forward costs to the cells of cheapest routes that only the other front settled."""
        cdef Queue* meetings = &self.space.meetings
        cdef int64_t entry
        cdef Cell cell
        self.sign, self.end, self.marks = 1, BACKWARD, True
        for entry in range(0, length(meetings), 2):
            cell = Cell(
                meetings.head[entry] // self.grid.columns, meetings.head[entry] % self.grid.columns
            )
            if colour_at(self.grid, cell) != BLANK:
                self.offer(cell, self.cost_by(FORWARD, cell), SOURCE, &self.queues[0])
        return self.spread()

    cdef bint spread(self) except -1 nogil:
        """From the cells queued. Returns whether it stopped at a target, which is `arrival`."""
        cdef int64_t steps = 0, entry
        cdef Queue* queue
        cdef Cell cell
        while length(&self.queues[0]) or length(&self.queues[1]) or length(&self.queues[2]):
            queue = &self.queues[steps % 3]
            # All single steps before any jump, so that a cell's first note is its best.
            for entry in range(0, length(queue), 2):
                cell = Cell(queue.head[entry], queue.head[entry + 1] >> 3)
                if self.note(cell)[0] & TARGET:
                    self.arrival = cell
                    return True
                self.step_from(cell, queue.head[entry + 1] & 7, &self.queues[(steps + 1) % 3])
                count_work(self.space, &self.space.fronts[FORWARD], 1)
            for entry in range(0, length(queue), 2):
                cell = Cell(queue.head[entry], queue.head[entry + 1] >> 3)
                self.jump_from(cell, queue.head[entry + 1] & 7, &self.queues[(steps + 2) % 3])
            clear(queue)
            steps += 1
        return False

    cdef inline int step_from(self, Cell cell, int cost, Queue* queue) except -1 nogil:
        cdef int held = colour_at(self.grid, cell), side, colour, price
        for side in range(4):
            colour = colour_at(self.grid, neighbour(cell, side))
            if colour != BLANK:
                price = SPELL_COST if held == BLANK else held != colour
                self.offer(
                    neighbour(cell, side), cost + self.sign * price & 7, STEP | 3 - side, queue
                )
        return 0

    cdef inline int jump_from(self, Cell cell, int cost, Queue* queue) except -1 nogil:
        cdef int held = colour_at(self.grid, cell), first, last, colour
        cdef Cell blank
        for first in range(0 if held == BLANK else 4):
            blank = neighbour(cell, first)
            if not contains(self.grid, blank) or colour_at(self.grid, blank) != BLANK:
                continue
            for last in range(4):
                colour = colour_at(self.grid, neighbour(blank, last))
                if colour != BLANK and last != 3 - first:
                    self.offer(
                        neighbour(blank, last),
                        cost + self.sign * (SPELL_COST + (held != colour)) & 7,
                        JUMP | (3 - first) << 2 | 3 - last,
                        queue,
                    )
        return 0

    cdef inline int offer(self, Cell cell, int cost, int move, Queue* queue) except -1 nogil:
        """Add a coloured cell if it is new and has this cost.

        Moves cost at most 3 either way, so one is 0 to 6 short of tight: modulo 8 tells.
        """
        cdef uint8_t note = self.note(cell)[0]
        if note & TRACED or (note & MARKED and self.marks):
            return 0
        if cost == (note & 7 if note & MARKED else self.cost_by(self.end, cell)):
            self.add(cell, cost, move, queue)
        return 0

    cdef inline int add(self, Cell cell, int cost, int move, Queue* queue) except -1 nogil:
        cdef uint8_t* note = self.note(cell)
        note[0] = note[0] & TARGET | (MARKED | cost if self.marks else move)
        push(queue, cell.row)
        return push(queue, cell.column << 3 | cost)

    cdef inline int cost_by(self, int end, Cell cell) noexcept nogil:
        """A coloured cell's cost from the start modulo 8, as a front has it; or UNKNOWN."""
        cdef const Front* front = &self.space.fronts[end]
        cdef int cost = NOT_SETTLED
        if has_entered(self.space, end, block_of(self.board, cell)):
            cost = self.space.residue(end, cell)
        if cost == NOT_SETTLED:
            return UNKNOWN
        cost = 2 * cost + (front.level + (colour_at(self.grid, cell) != front.colour) & 1)
        return cost if end == FORWARD else self.joint_cost - cost & 7

    cdef inline uint8_t* note(self, Cell cell) except NULL nogil:
        cdef Cell block = block_of(self.board, cell)
        cdef int64_t index = block_index(self.board, block)
        if self.notes[index] == NULL:
            push(&self.made, index)
            self.notes[index] = <uint8_t*>PyMem_RawCalloc(self.block_height, self.block_width)
            if self.notes[index] == NULL:
                out_of_memory()
        return (
            self.notes[index]
            + (cell.row - (block.row << self.board.row_shift)) * self.block_width
            + (cell.column - (block.column << self.board.column_shift))
        )

    cdef tuple walk_from(self, Cell cell):
        """Follow the notes to a source."""
        cdef Queue* sides = &self.queues[0]
        cdef Cell first = cell
        cdef int64_t step
        cdef int move = self.note(cell)[0], held
        clear(sides)
        while not move & SOURCE:
            push(sides, move & 3)
            cell = neighbour(cell, move & 3)
            move = move >> 2 & 3 if move & JUMP else self.note(cell)[0]
            count_work(self.space, &self.space.fronts[FORWARD], 1)

        cells = np.empty((length(sides) + 1, 2), np.int64)
        step_costs = np.empty(length(sides), np.int64)
        cdef int64_t[:, ::1] route = cells
        cdef int64_t[::1] prices = step_costs
        cell, held = first, colour_at(self.grid, first)
        route[0, 0], route[0, 1] = cell.row, cell.column
        for step in range(length(sides)):
            cell = neighbour(cell, sides.head[step])
            route[step + 1, 0], route[step + 1, 1] = cell.row, cell.column
            if colour_at(self.grid, cell) == BLANK:
                prices[step] = SPELL_COST
            else:
                prices[step], held = held != colour_at(self.grid, cell), colour_at(self.grid, cell)
        return cells, step_costs
