"""Board after board on one thread, with no Python between them."""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int8_t, int64_t, uint8_t

from .grid cimport BLANK, RED, Cell, Grid
from .packed cimport PackedBoard, suits_tiles
from .platform cimport atomic_and, atomic_or, atomic_read
from .question cimport TWO_THREADS_PAY, CellList, Question, cheapest
from .queue cimport out_of_memory
from .workspace cimport Keeps, Workspace

from .packed import BadCell

cdef enum:
    LOOKS_WHILE_MAKING_WAY = 1 << 22

cdef uint8_t awaits_gil  # whether a thread has solved its group; a hint, shared by all calls

# Boards of one shape, one after another in memory.
cdef struct Stack:
    Grid grid
    int64_t count
    Cell start, goal


def make_way():
    """For the thread that draws boards. Python would keep the others waiting for milliseconds."""
    cdef int _look
    if atomic_read(&awaits_gil):
        with nogil:
            for _look in range(LOOKS_WHILE_MAKING_WAY):
                if not atomic_read(&awaits_gil):
                    break
            atomic_and(&awaits_gil, False)


@cython.final
cdef class Batcher:
    """One thread's memory, for the kernel of boards that suit tiles and that of the others."""

    cdef PackedBoard tiled_board, other_board
    cdef Workspace tiled_space, other_space
    cdef object together

    def __init__(self, tiled, other, bint trusted, together):
        self.together = together
        self.tiled_board, self.tiled_space = tiled.board(None, trusted), tiled.workspace()
        self.other_board, self.other_space = other.board(None, trusted), other.workspace()

    def cancel(self):
        self.tiled_space.cancel()
        self.other_space.cancel()

    def solve(self, group):
        """`group` is a list of (stack of boards, start, goal), and an array for their costs."""
        cdef list stacks = group[0]
        cdef int64_t[::1] costs = group[1]
        cdef Stack* table = <Stack*>PyMem_RawMalloc(len(stacks) * sizeof(Stack))
        cdef const int8_t[:, :, ::1] cells
        cdef int64_t* cost = &costs[0]
        cdef Py_ssize_t index, count = len(stacks)
        if table == NULL:
            out_of_memory()
        try:
            for index, (cells, start, goal) in enumerate(stacks):
                table[index].grid = Grid(&cells[0, 0, 0], cells.shape[1], cells.shape[2])
                table[index].count = cells.shape[0]
                table[index].start.row, table[index].start.column = start
                table[index].goal.row, table[index].goal.column = goal
            with nogil:
                for index in range(count):
                    self.solve_stack(table[index], cost)
                    cost += table[index].count
                atomic_or(&awaits_gil, True)
            atomic_and(&awaits_gil, False)
        finally:
            PyMem_RawFree(table)

    cdef int solve_stack(self, Stack stack, int64_t* costs) except -1 nogil:
        cdef int64_t index
        for index in range(stack.count):
            if suits_tiles(stack.grid):
                costs[index] = self.solve_one(self.tiled_space, self.tiled_board, stack)
            else:
                costs[index] = self.solve_one(self.other_space, self.other_board, stack)
            stack.grid.cells += stack.grid.rows * stack.grid.columns
        return 0

    cdef int64_t solve_one(self, Workspace space, PackedBoard board, Stack stack) except -2 nogil:
        cdef Question question = Question(
            CellList(&stack.start, 1), RED, CellList(&stack.goal, 1), BLANK, Keeps.NOTHING, True, 0
        )
        cdef int64_t cost
        board.load(stack.grid)
        if stack.grid.rows * stack.grid.columns < TWO_THREADS_PAY:
            cost = cheapest(space, board, question, None)
        else:
            cost = cheapest(space, board, question, self.together)
        if not board.check_rest():
            raise BadCell
        return cost
