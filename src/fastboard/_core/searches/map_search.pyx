"""The search for a whole map of costs."""

from libc.stdint cimport int32_t, int64_t

from ..boards.board cimport Kind, area_of, places_of
from ..boards.sources cimport Source
from ..grid cimport Area, Cell, forget_costs, size_of, width_of
from ..kernels.pool cimport Block, find_block
from ..kernels.request cimport Keeps
from ..kernels.workspace cimport FORWARD, Bounds, usual_bounds
from ..policy cimport CELLS_TO_WRITE, threads_for
from .fronts cimport advance, seed_starts, start_colours
from .query cimport Query

cdef enum:
    # Two threads that first touch one huge page both clear it, so a task covers several.
    MOST_BLOCKS_A_TASK = 1024
    TASKS_A_THREAD = 2
    LONGEST_RUN = 128

# The writing of a map, cut into tasks of so many blocks.
cdef struct Writing:
    void* space
    Area places  # of the blocks that the window lies in
    int64_t blocks_a_task


def fill_map(Workspace space not None, Source source not None, Query query not None, costs, corner):
    """Write to `costs`, which need hold nothing yet, each cell's least cost from any start.

    They are those of a window with this top left corner.
    """
    cdef CostMap cost_map = cost_map_of(costs, corner)
    with nogil:
        map_costs(space, &source.board, query.request, cost_map)


cdef int map_costs(
    Workspace space, const Board* board, Request request, CostMap costs
) except -1 nogil:
    cdef int colours = start_colours(board, &request), colour
    cdef Bounds bounds = usual_bounds()
    bounds.last_level = request.limit
    request.keeps, request.map, request.map_is_new = Keeps.COSTS, costs, True
    for colour in range(2):
        # With no start at all, a search that has none still writes the map.
        if colours & (1 << colour) or (colour == 0 and not colours):
            space.begin(board, &request)
            seed_starts(space, colour)
            advance(space, &space.fronts[FORWARD], bounds)
            write_map(space)
            request.map_is_new = False
    return 0


cdef int write_map(Workspace space) except -1 nogil:
    cdef Writing writing
    writing.space = <void*>space
    writing.places = places_of(&space.board.layout, space.request.map.window)
    cdef int64_t blocks = size_of(writing.places)
    cdef int threads = threads_for(space.team, size_of(space.request.map.window), CELLS_TO_WRITE)
    cdef int64_t share = blocks // (TASKS_A_THREAD * threads) + 1
    writing.blocks_a_task = min(share, <int64_t>MOST_BLOCKS_A_TASK)
    cdef int64_t tasks = (blocks - 1) // writing.blocks_a_task + 1
    if space.board.kind == Kind.LISTED:  # its kernel has no blocks, and holds nothing back
        return 0
    return space.team.share_out(write_task, &writing, sizeof(writing), tasks, threads)


cdef int write_task(void* job, int64_t task) except -1 nogil:
    cdef const Writing* writing = <Writing*>job
    cdef Area places = writing.places
    cdef int64_t number = task * writing.blocks_a_task, width = width_of(places)
    cdef int64_t stop = min(number + writing.blocks_a_task, size_of(places))
    while number < stop:
        number += write_run(
            <Workspace>writing.space,
            Cell(places.top + number // width, places.left + number % width),
            min(stop - number, width - number % width, <int64_t>LONGEST_RUN),
        )
    return 0


cdef int write_run(Workspace space, Cell first, int64_t most) noexcept nogil:
    """Like blocks side by side, since the map lies row by row. Returns how many."""
    cdef Block* blocks[LONGEST_RUN]
    cdef Area area = area_of(&space.board, first)
    cdef int count = 1
    blocks[0] = find_block(&space.pools[FORWARD], first)
    while count < most:
        blocks[count] = find_block(&space.pools[FORWARD], Cell(first.row, first.column + count))
        if was_entered(blocks[count]) != was_entered(blocks[0]):
            break
        count += 1
    if was_entered(blocks[0]):
        space.write_costs(blocks, count)
    elif space.request.map_is_new:
        area.right = area_of(&space.board, Cell(first.row, first.column + count - 1)).right
        forget_costs(space.request.map, area)
    return count


cdef inline bint was_entered(const Block* block) noexcept nogil:
    return block != NULL and block.was_entered


cdef CostMap cost_map_of(array, corner) except *:
    cdef int64_t top = corner[0], left = corner[1]
    cdef int64_t bottom = top + array.shape[0], right = left + array.shape[1]
    cdef int32_t[:, ::1] narrow
    cdef int64_t[:, ::1] wide
    cdef CostMap costs
    costs.narrow, costs.wide, costs.window = NULL, NULL, Area(top, left, bottom, right)
    if array.itemsize == 4:
        narrow = array
        costs.narrow = &narrow[0, 0]
    else:
        wide = array
        costs.wide = &wide[0, 0]
    return costs
