"""From a finished search to a cheapest route with the fewest steps."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int64_t, uint8_t

from .grid cimport BLANK, Cell, Grid, colour_at, contains, neighbour
from .kernel cimport Kernel
from .queue cimport Queue, clear, length, out_of_memory, push, release

import numpy as np

# A cell's next move towards the goal: a flag, with the sides of its steps in the low bits.
cdef enum:
    STEP = 16
    JUMP = 32
    ARRIVED = 64
    CHECK_EVERY = (1 << 16) - 1


def trace_route(Kernel kernel not None, start, goal, int64_t cost):
    """The route's cells and the cost of each step, after `solve_for_tracing` found `cost`."""
    cdef Tracer tracer = Tracer()
    cdef Cell first = Cell(start[0], start[1]), last = Cell(goal[0], goal[1])
    cdef Py_ssize_t steps
    tracer.kernel, tracer.grid, tracer.goal_cost = kernel, kernel.grid, cost
    tracer.start_colour = colour_at(kernel.grid, first)
    # Pages that the trace never comes to stay untouched, and take no memory.
    tracer.moves = <uint8_t*>PyMem_RawCalloc(kernel.grid.rows * kernel.grid.columns, 1)
    if tracer.moves == NULL:
        out_of_memory()
    with nogil:
        steps = tracer.search(first, last)
    route, step_costs = np.empty((steps + 1, 2), np.int64), np.empty(steps, np.int64)
    tracer.follow(first, route, step_costs)
    return route, step_costs


@cython.final
cdef class Tracer:
    """Searches back from the goal, by steps, over the moves whose cost is tight.

    Only coloured cells need be tight: a cheapest route may cross a blank at one more
    than its least cost, already holding the colour that it needs next.
    """

    cdef Grid grid
    cdef Kernel kernel
    cdef int start_colour
    cdef int64_t goal_cost
    cdef uint8_t* moves
    cdef Queue queues[3]  # by steps from the goal, modulo 3
    cdef int64_t work

    def __dealloc__(self):
        PyMem_RawFree(self.moves)
        for index in range(3):
            release(&self.queues[index])

    cdef Py_ssize_t search(self, Cell start, Cell goal) except -1 nogil:
        cdef Py_ssize_t steps = 0, entry
        cdef Queue* queue
        self.moves[self.index_of(goal)] = ARRIVED
        push(&self.queues[0], self.index_of(goal))
        while length(&self.queues[0]) or length(&self.queues[1]) or length(&self.queues[2]):
            queue = &self.queues[steps % 3]
            # All single steps before any jump, so that a cell's first mark is its best.
            for entry in range(length(queue)):
                if queue.head[entry] == self.index_of(start):
                    return steps
                self.step_back(queue.head[entry], &self.queues[(steps + 1) % 3])
                self.count_work()
            for entry in range(length(queue)):
                self.jump_back(queue.head[entry], &self.queues[(steps + 2) % 3])
            clear(queue)
            steps += 1
        raise RuntimeError("the board changed during the search")

    cdef int step_back(self, Py_ssize_t index, Queue* queue) except -1 nogil:
        cdef Cell cell = self.cell_at(index)
        cdef int side
        for side in range(4):
            self.offer(neighbour(cell, side), cell, 0, STEP | 3 - side, queue)
        return 0

    cdef int jump_back(self, Py_ssize_t index, Queue* queue) except -1 nogil:
        cdef Cell cell = self.cell_at(index), blank
        cdef int last, first
        if colour_at(self.grid, cell) == BLANK:
            return 0
        for last in range(4):
            blank = neighbour(cell, last)
            if contains(self.grid, blank) and colour_at(self.grid, blank) == BLANK:
                for first in range(4):
                    self.offer(
                        neighbour(blank, first), cell, 2, JUMP | (3 - last) << 2 | 3 - first, queue
                    )
        return 0

    cdef inline int offer(
        self, Cell origin, Cell target, int spell_cost, int move, Queue* queue
    ) except -1 nogil:
        """Mark and queue `origin` if it is new and its move to `target` is tight."""
        cdef int colour = colour_at(self.grid, origin)
        cdef Py_ssize_t index = self.index_of(origin)
        if colour == BLANK or self.moves[index] or not self.kernel.is_settled(origin):
            return 0
        cdef int move_cost = spell_cost + step_cost(colour, colour_at(self.grid, target))
        # Moves cost at most 3 either way, so one is 0 to 6 short of tight: modulo 8 tells.
        if (self.cost_modulo_8(origin) + move_cost) % 8 == self.cost_modulo_8(target):
            self.moves[index] = move
            push(queue, index)
        return 0

    cdef inline int cost_modulo_8(self, Cell cell) noexcept nogil:
        cdef int colour = colour_at(self.grid, cell)
        if colour == BLANK:  # the goal is the only blank asked about
            return self.goal_cost % 8
        return 2 * self.kernel.residue(cell) + (colour != self.start_colour)

    cdef int follow(self, Cell cell, int64_t[:, ::1] route, int64_t[::1] step_costs) except -1:
        cdef Py_ssize_t step
        cdef int move = 0, held = BLANK
        route[0, 0], route[0, 1] = cell.row, cell.column
        for step in range(step_costs.shape[0]):
            if move & JUMP:
                move = move >> 2 & 3
            else:
                move, held = self.moves[self.index_of(cell)], colour_at(self.grid, cell)
            cell = neighbour(cell, move & 3)
            route[step + 1, 0], route[step + 1, 1] = cell.row, cell.column
            step_costs[step] = step_cost(held, colour_at(self.grid, cell))
            self.count_work()
        return 0

    cdef inline int count_work(self) except -1 nogil:
        self.work += 1
        return 0 if self.work & CHECK_EVERY else check_signals()

    cdef inline Py_ssize_t index_of(self, Cell cell) noexcept nogil:
        return cell.row * self.grid.columns + cell.column

    cdef inline Cell cell_at(self, Py_ssize_t index) noexcept nogil:
        return Cell(index // self.grid.columns, index % self.grid.columns)


cdef inline int step_cost(int held, int colour) noexcept nogil:
    return 2 if colour == BLANK else held != colour


cdef int check_signals() except -1 with gil:
    return PyErr_CheckSignals()
