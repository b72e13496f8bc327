"""Searches from one end that give many costs: a whole map, or those of some cells."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from .grid cimport BLANK, UNREACHABLE, Area, Cell, CostMap, forget_costs
from .landmarks cimport Span
from .memory cimport FORWARD
from .packed cimport BLOCKS_A_STRIP, PackedBoard, area_of
from .platform cimport atomic_read, map_pages
from .question cimport CellList, Question, list_of, pose, search_forward
from .queue cimport length
from .workspace cimport CANCELLED, LEVEL_DONE, Front, Keeps, Workspace, count_work, has_entered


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


def work_ahead(Workspace space not None, PackedBoard board not None, int64_t row, costs):
    """Beside a sweep from some row: pack the board and map the costs' pages, from there outward."""
    cdef CostMap map = cost_map_of(costs)
    cdef char* first = <char*>map.wide if map.narrow == NULL else <char*>map.narrow
    cdef int64_t row_size = costs.strides[0], turn, column
    cdef int64_t middle = row >> board.row_shift
    cdef Area area
    with nogil:
        for turn in range(2 * board.block_rows):
            row = middle + (turn // 2 + 1 if turn % 2 else -turn // 2)
            if 0 <= row < board.block_rows and not atomic_read(&space.signals) & CANCELLED:
                for column in range(board.block_columns):
                    board.prepare(Cell(row, column), BLOCKS_A_STRIP)
                area = area_of(board, Cell(row, 0))
                map_pages(first + area.top * row_size, (area.bottom - area.top) * row_size)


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


def sweep_to(
    Workspace space not None,
    PackedBoard board not None,
    starts,
    const int64_t[:, ::1] goals not None,
    int64_t[::1] costs not None,
    int64_t most_blocks=INT64_MAX,
    bint for_routes=False,
    int32_t[:, ::1] spans=None,
):
    """Find the costs of goals that are in row order. False if that needs too many blocks.

    With `spans` it covers all that it can reach, and widens each tile's least and greatest cost.
    """
    cdef Cell start
    cdef Question question = Question(
        list_of(starts, &start),
        0,
        CellList(<const Cell*>&goals[0, 0], goals.shape[0]),
        BLANK,
        Keeps.RESIDUES if for_routes else Keeps.NOTHING if spans is None else Keeps.SPANS,
        False,
        0,
    )
    cdef Front* front = &space.fronts[FORWARD]
    cdef int64_t wanted = INT64_MAX
    cdef int colour
    if spans is None:
        wanted = count_distinct(question.goals)
    else:
        space.spans = <Span*>&spans[0, 0]
    costs[:] = UNREACHABLE
    with nogil:
        for colour in range(2):
            question.colour = colour
            if not pose(space, board, &question):
                continue
            space.meetings_wanted = wanted
            while space.advance(front) == LEVEL_DONE:
                if front.blocks > most_blocks:
                    with gil:
                        return False
            lower_to_meetings(space, question.goals, &costs[0])
    return True


cdef int64_t count_distinct(CellList goals) noexcept nogil:
    cdef int64_t index, count = 1
    for index in range(1, goals.count):
        count += precedes(goals.cells[index - 1], goals.cells[index])
    return count


cdef int lower_to_meetings(Workspace space, CellList goals, int64_t* costs) except -1 nogil:
    cdef int64_t entry, low, high, middle, columns = space.board.grid.columns
    cdef const int64_t* meetings = space.meetings.head
    cdef Cell cell
    for entry in range(0, length(&space.meetings), 2):
        cell = Cell(meetings[entry] // columns, meetings[entry] % columns)
        low, high = 0, goals.count
        while low < high:
            middle = low + high >> 1
            if precedes(goals.cells[middle], cell):
                low = middle + 1
            else:
                high = middle
        while low < goals.count and not precedes(cell, goals.cells[low]):
            # Read as unsigned, UNREACHABLE is above every cost.
            costs[low] = <int64_t>min(<uint64_t>costs[low], <uint64_t>meetings[entry + 1])
            low += 1
        count_work(space, &space.fronts[FORWARD], 1)
    return 0


cdef inline bint precedes(Cell cell, Cell other) noexcept nogil:
    return cell.row < other.row or (cell.row == other.row and cell.column < other.column)


cdef CostMap cost_map_of(array) except *:
    cdef int32_t[:, ::1] narrow
    cdef int64_t[:, ::1] wide
    if array.itemsize == 4:
        narrow = array
        return CostMap(&narrow[0, 0], NULL)
    wide = array
    return CostMap(NULL, &wide[0, 0])
