"""Searches from one end that give many costs: a whole map, or those of some cells."""

from libc.stdint cimport int32_t, int64_t

from .grid cimport BLANK, Area, Cell, CostMap, forget_costs
from .memory cimport FORWARD
from .packed cimport PackedBoard, area_of
from .question cimport CellList, Question, list_of, pose, search_forward
from .workspace cimport Keeps, Workspace, has_entered


def sweep(
    Workspace space not None,
    PackedBoard board not None,
    starts,
    int colour,
    int64_t limit,
    costs,
    bint costs_are_new,
):
    """Search from the starts of one colour; False if there are none. `write_costs` must follow.

    New costs need hold nothing yet. Others are lowered.
    """
    cdef Cell start
    cdef Question question = Question(
        list_of(starts, &start), colour, CellList(NULL, 0), BLANK, Keeps.COSTS, False, 0
    )
    cdef bint posed
    space.costs, space.costs_are_new = cost_map_of(costs), costs_are_new
    with nogil:
        posed = pose(space, board, &question)
        if posed:
            search_forward(space, limit)
    return posed


def write_costs(Workspace space not None, int64_t first, int64_t stop):
    """Finish a sweep's map in a range of blocks. Threads may take different ranges at once."""
    cdef int64_t columns = space.board.block_columns
    cdef Cell block
    cdef bint entered
    cdef Area run
    with nogil:
        while first < stop:  # a run of like blocks at a time, since the map lies row by row
            block = Cell(first // columns, first % columns)
            entered, run = has_entered(space, FORWARD, block), area_of(space.board, block)
            while first < stop and block.column < columns:
                if has_entered(space, FORWARD, block) != entered:
                    break
                run.right = area_of(space.board, block).right
                first, block.column = first + 1, block.column + 1
            if entered:
                space.write_costs(run)
            elif space.costs_are_new:
                forget_costs(space.costs, space.board.grid, run)


cdef CostMap cost_map_of(array) except *:
    cdef int32_t[:, ::1] narrow
    cdef int64_t[:, ::1] wide
    if array.itemsize == 4:
        narrow = array
        return CostMap(&narrow[0, 0], NULL)
    wide = array
    return CostMap(NULL, &wide[0, 0])
