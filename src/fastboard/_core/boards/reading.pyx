"""The cells of any board, and the check of those that may be bad."""

from libc.stdint cimport uint8_t

from ..grid cimport BLANK, YELLOW, height_of, lies_in, width_of
from ..policy cimport CELLS_TO_CHECK, threads_for
from ..runtime.atomics cimport store_byte_relaxed
from ..runtime.memory cimport CACHE_LINE
from ..runtime.platform cimport prefetch
from .arrays cimport Array, all_valid, convert, holds_bytes, item_at
from .board cimport Kind, area_of, count_blocks, whole_area
from .generator cimport colour_of, draw_block
from .listed cimport index_of

cdef enum:
    BLOCKS_A_TASK = 512
    CELLS_IN_THE_CACHES = 1 << 20  # a core's own
    ROOM_BEFORE_A_BLOCK = 64


class BadCell(Exception):
    """The board has a value other than -1, 0 and 1. The arguments are the sides of an Area."""


cdef int colour_at(const Board* board, Cell cell) except -2 nogil:
    """Off the board is blank."""
    cdef Area area = Area(cell.row, cell.column, cell.row + 1, cell.column + 1)
    cdef int64_t finger = 0, index
    cdef int8_t value
    if not lies_in(whole_area(board), cell):
        return BLANK
    if board.kind == Kind.RANDOM:
        return colour_of(&board.generator, cell)
    if board.kind == Kind.LISTED:
        index = index_of(&board.listed, cell, &finger)
        return board.listed.cells[index].colour if index < board.listed.count else BLANK
    if holds_bytes(&board.array):
        value = item_at(&board.array, cell.row, cell.column)[0]
    else:
        convert(&board.array, area, &value)
    if not BLANK <= value <= YELLOW:
        refuse(area)
    return value


cdef Bytes read_cells(const Board* board, Area area, int8_t* room) noexcept nogil:
    """In place if they can be, and else in the room. The reader must then call `note_check`."""
    cdef int8_t* cells = room + ROOM_BEFORE_A_BLOCK
    if board.kind == Kind.RANDOM:
        return Bytes(cells, draw_block(&board.generator, area, cells), room + ROOM_FOR_A_BLOCK)
    if holds_bytes(&board.array):
        if width_of(area) == CACHE_LINE and board.rows * board.columns > CELLS_IN_THE_CACHES:
            fetch_rows(&board.array, area)
        return Bytes(
            <const int8_t*>item_at(&board.array, area.top, area.left),
            board.array.row_stride,
            <const int8_t*>board.array.end,
        )
    convert(&board.array, area, cells)
    return Bytes(cells, width_of(area), room + ROOM_FOR_A_BLOCK)


cdef inline void fetch_rows(const Array* array, Area area) noexcept nogil:
    """A block's row may lie across two cache lines."""
    cdef int64_t row
    for row in range(area.top, area.bottom):
        prefetch(item_at(array, row, area.left))
        prefetch(item_at(array, row, area.right))


cdef int note_check(const Board* board, Cell place, bint is_valid) except -1 nogil:
    if not is_valid:
        refuse(area_of(board, place))
    if board.checked != NULL:  # it is read only when no search is running
        store_byte_relaxed(&board.checked[place.row * board.layout.columns + place.column], True)
    return 0


cdef int check_rest(const Board* board, Team team) except -1 nogil:
    """The blocks that no search has read, if there is a record of them."""
    cdef int64_t blocks = count_blocks(board), index, unread = 0
    if board.checked == NULL:
        return 0
    for index in range(blocks):
        unread += not board.checked[index]
    cdef int64_t cells = unread * board.layout.height * board.layout.width
    return team.share_out(
        check_task,
        <Board*>board,
        sizeof(Board),
        (blocks - 1) // BLOCKS_A_TASK + 1 if unread else 0,
        threads_for(team, cells, CELLS_TO_CHECK),
    )


cdef int check_task(void* job, int64_t task) except -1 nogil:
    """Blocks that lie side by side are checked as one, since long lines are quicker to read."""
    cdef const Board* board = <Board*>job
    cdef uint8_t* checked = board.checked
    cdef int64_t columns = board.layout.columns, index = task * BLOCKS_A_TASK
    cdef int64_t stop = min(index + BLOCKS_A_TASK, count_blocks(board)), first
    cdef int8_t room[ROOM_FOR_A_BLOCK]
    cdef Bytes cells
    cdef Area area
    while index < stop:
        first, index = index, index + 1
        if checked[first]:
            continue
        while holds_bytes(&board.array) and index < stop and index % columns and not checked[index]:
            checked[index], index = True, index + 1
        area = area_of(board, Cell(first // columns, first % columns))
        area.right = area_of(board, Cell(first // columns, (index - 1) % columns)).right
        cells, checked[first] = read_cells(board, area, room), True
        if not all_valid(cells.first, width_of(area), height_of(area), cells.stride):
            refuse(area)
    return 0


cdef int refuse(Area area) except -1 with gil:
    raise BadCell(area.top, area.left, area.bottom, area.right)
