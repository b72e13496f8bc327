# The small search round a blank goal that lets the large one run from both ends.
#
# A front from the goal needs neighbours of one colour. A route last enters a window round the goal
# through a coloured cell of its two outer rings, so a colour that is never the cheaper from those
# cells can be left out. On random boards one usually is.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, int64_t, uint32_t

from ..boards.board cimport Board, area_of, place_of
from ..boards.reading cimport colour_at
from ..grid cimport (
    BLANK, RED, YELLOW, Area, Cell, CellList, CostMap, distance, index_in, neighbour, size_of,
)
from ..kernels.request cimport NO_LIMIT, Request, request_between
from ..kernels.workspace cimport Workspace
from ..runtime.memory cimport resized
from .fronts cimport is_one_ended
from .map_search cimport map_costs

cdef enum:
    SHORTEST_SPAN = 6  # in blocks; a shorter search would not make up for it
    RINGS = 2


cdef inline int needless_colour(
    Workspace space, const Board* board, const Request* request
) except -2 nogil:
    """A colour of a blank goal's neighbours that no cheapest route needs, or else BLANK."""
    cdef Cell goal = request.goals.cells[0], place = place_of(&board.layout, goal)
    cdef Cell neighbours[2][4]
    cdef CellList by_colour[2]
    cdef int64_t index
    cdef int side, colour
    if request.goals.count > 1 or is_one_ended(request):
        return BLANK
    for index in range(request.starts.count):
        if distance(place_of(&board.layout, request.starts.cells[index]), place) < SHORTEST_SPAN:
            return BLANK
    if colour_at(board, goal) != BLANK:
        return BLANK
    for colour in range(2):
        by_colour[colour] = CellList(&neighbours[colour][0], 0)
        for side in range(4):
            neighbours[colour][by_colour[colour].count] = neighbour(goal, side)
            by_colour[colour].count += colour_at(board, neighbour(goal, side)) == colour
        if not by_colour[colour].count:
            return BLANK
    return compare_colours(space, board, window_round(board, goal), by_colour)


cdef inline Area window_round(const Board* board, Cell goal) noexcept nogil:
    """Two blocks by two, with the goal in the middle half."""
    cdef int64_t down = <int64_t>1 << (board.layout.row_shift - 1)
    cdef int64_t across = <int64_t>1 << (board.layout.column_shift - 1)
    cdef Cell first = Cell(max(goal.row - down, 0), max(goal.column - across, 0))
    cdef Cell last = Cell(
        min(goal.row + down, board.rows - 1), min(goal.column + across, board.columns - 1)
    )
    cdef Area one = area_of(board, place_of(&board.layout, first))
    cdef Area other = area_of(board, place_of(&board.layout, last))
    return Area(one.top, one.left, other.bottom, other.right)


cdef inline int compare_colours(
    Workspace space, const Board* board, Area window, const CellList* neighbours
) except -2 nogil:
    cdef int64_t size = size_of(window)
    cdef uint32_t* costs = <uint32_t*>resized(NULL, 2 * size * sizeof(uint32_t))
    cdef Request request
    cdef CostMap each
    cdef int colour
    try:
        for colour in range(2):
            request = request_between(neighbours[colour], CellList(NULL, 0), NO_LIMIT)
            request.fence = window
            each.narrow, each.wide, each.window = <int32_t*>costs + colour * size, NULL, window
            map_costs(space, board, request, each)
        return never_cheaper(board, window, costs, costs + size)
    finally:
        PyMem_RawFree(costs)


cdef inline int never_cheaper(
    const Board* board, Area window, const uint32_t* red, const uint32_t* yellow
) except -2 nogil:
    """Read as unsigned, UNREACHABLE is above every cost. No route comes in from off the board."""
    cdef Area inner = Area(
        window.top + RINGS * (window.top > 0),
        window.left + RINGS * (window.left > 0),
        window.bottom - RINGS * (window.bottom < board.rows),
        window.right - RINGS * (window.right < board.columns),
    )
    cdef bint is_needed[2]
    cdef Cell cell
    cdef int64_t row, index
    is_needed[RED] = is_needed[YELLOW] = False
    for row in range(window.top, window.bottom):
        cell = Cell(row, window.left)
        while cell.column < window.right:
            if inner.top <= row < inner.bottom and inner.left <= cell.column < inner.right:
                cell.column = inner.right
                continue
            index = index_in(window, cell)
            if red[index] != yellow[index] and not is_needed[yellow[index] < red[index]]:
                is_needed[yellow[index] < red[index]] = colour_at(board, cell) != BLANK
            cell.column += 1
    if not is_needed[YELLOW]:
        return YELLOW
    return BLANK if is_needed[RED] else RED
