"""The cells of a random board. A seed's stream can be begun anywhere, so a part is drawn alone.

The stream gives the start's colour, then the cells row by row, and then the trail.
"""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.string cimport memcpy

from ..grid cimport BLANK, first_from, height_of, lies_in, size_of, width_of
from ..policy cimport CELLS_TO_DRAW, threads_for
from ..runtime.queue cimport clear, length, reserve
from ..vectors.splitmix cimport CELLS_A_DRAWING, GOLDEN_64, cell_at
from .stream cimport (
    Trail, after_cells, draw_colour, lay_trail, must_colour, new_trail, take_step, threshold,
)

cdef extern from "vectors/draws.h" nogil:
    void draw_cells(const Lines* lines, Odds odds) noexcept

cdef enum:
    # Two threads that first touch one huge page both clear it, so a task covers several.
    MOST_CELLS_A_TASK = 1 << 23
    TASKS_A_THREAD = 2
    GAP_BETWEEN_ROWS = 16

# Rows of one stream, to be drawn by tasks of so many cells.
cdef struct Drawing:
    uint64_t state
    Odds odds
    int8_t* cells
    int64_t first, row_step  # in the stream
    int64_t count, width, cells_a_task

cdef DrawCells draw_lines = draw_cells


def draw_with(back_end):
    """Use a back end's `draw_cells`, or with None the portable one. All draw the same cells."""
    global draw_lines
    draw_lines = draw_cells
    if back_end is not None:
        draw_lines = <DrawCells>PyCapsule_GetPointer(back_end, "draw_cells")


cdef void set_seed(Generator* generator, uint64_t state) noexcept nogil:
    generator.start_colour = draw_colour(&state, generator.odds.yellow)
    generator.state, generator.trail_length = state, 0


cdef inline uint64_t trail_state(const Generator* generator) noexcept nogil:
    return after_cells(generator.state, generator.rows * generator.columns)


cdef inline int drawn(const Generator* generator, Odds odds, Cell cell) noexcept nogil:
    return cell_at(generator.state, odds, cell.row * generator.columns + cell.column)


cdef int list_trail(Generator* generator, Queue* room, Team team) except -1 nogil:
    """Each step depends on all before it, so the cells that it colours are found beforehand."""
    cdef Trail trail = new_trail(trail_state(generator), generator.rows, generator.columns)
    cdef int colour
    clear(room)
    while generator.solvable and trail.steps:
        colour = take_step(&trail, generator.odds.yellow, team)
        reserve(room, 2)
        (<Painted*>room.tail)[0] = Painted(trail.cell.row, 2 * trail.cell.column + colour)
        room.tail += 2 * must_colour(&trail, drawn(generator, generator.odds, trail.cell) == BLANK)
    generator.trail, generator.trail_length = <Painted*>room.head, length(room) // 2
    return 0


cdef int colour_of(const Generator* generator, Cell cell) noexcept nogil:
    cdef int8_t value = drawn(generator, generator.odds, cell)
    paint(generator, Area(cell.row, cell.column, cell.row + 1, cell.column + 1), &value, 1)
    return value


cdef int64_t draw_block(const Generator* generator, Area area, int8_t* cells) noexcept nogil:
    """Returns the stride. It may write a byte before each row, and a drawing's worth after."""
    cdef int64_t width = width_of(area), height = height_of(area), stride = width
    cdef int64_t first = area.top * generator.columns + area.left
    if width == generator.columns:
        draw_alternate_rows(generator, first, cells, width * height, 1, 0)
    else:
        stride = rounded_up(width) + GAP_BETWEEN_ROWS
        draw_alternate_rows(generator, first, cells, width, (height + 1) // 2, stride)
        first += generator.columns
        draw_alternate_rows(generator, first, cells + stride, width, height // 2, stride)
    paint(generator, area, cells, stride)
    return stride


cdef inline void draw_alternate_rows(
    const Generator* generator,
    int64_t first,
    int8_t* cells,
    int64_t width,
    int64_t rows,
    int64_t stride,
) noexcept nogil:
    """A draw serves two cells. Rows that are two apart all begin on the same half of one."""
    cdef int64_t early = first & 1, row, last = first + width - 1
    cdef Lines lines = Lines(
        state=after_cells(generator.state, first - early),
        step=<uint64_t>generator.columns * GOLDEN_64,
        cells=cells - early,
        count=rounded_up(width),
        lines=rows,
        stride=2 * stride,
    )
    draw_lines(&lines, generator.odds)
    if early:
        for row in range(0, 2 * rows, 2):
            cells[row * stride + width - 1] = cell_at(
                generator.state, generator.odds, last + row * generator.columns
            )


cdef inline int64_t rounded_up(int64_t count) noexcept nogil:
    return (count + CELLS_A_DRAWING - 1) // CELLS_A_DRAWING * CELLS_A_DRAWING


cdef inline void paint(
    const Generator* generator, Area area, int8_t* cells, int64_t stride
) noexcept nogil:
    """Colour the start, the trail and the cells that were listed, where they lie in the area."""
    if area.top == area.left == 0:
        cells[0] = generator.start_colour
    if generator.trail_length:
        paint_trail(generator, area, cells, stride)
    if generator.coloured.count:
        paint_listed(generator, area, cells, stride)


cdef void paint_trail(
    const Generator* generator, Area area, int8_t* cells, int64_t stride
) noexcept nogil:
    """Its rows and its columns both rise, so those of its cells that lie in an area are a run."""
    cdef const Painted* trail = generator.trail
    cdef int64_t low = 0, high = generator.trail_length, index
    cdef Cell cell
    while low < high:
        index = (low + high) >> 1
        if (trail[index].row < area.top) | (trail[index].column_and_colour < 2 * area.left):
            low = index + 1
        else:
            high = index
    for index in range(low, generator.trail_length):
        cell = Cell(trail[index].row, trail[index].column_and_colour >> 1)
        if not lies_in(area, cell):
            return
        cell_in(area, cells, stride, cell)[0] = trail[index].column_and_colour & 1


cdef void paint_listed(
    const Generator* generator, Area area, int8_t* cells, int64_t stride
) noexcept nogil:
    """Last, so that the trail is the same. A cell gets the colour it has at higher densities."""
    cdef Odds if_coloured = Odds(threshold(1), generator.odds.yellow)
    cdef CellList listed = generator.coloured
    cdef int64_t index = first_from(listed, Cell(area.top, area.left))
    cdef Cell cell
    while index < listed.count and listed.cells[index].row < area.bottom:
        cell = listed.cells[index]
        if not lies_in(area, cell):
            index = first_from(listed, Cell(cell.row + (cell.column >= area.right), area.left))
            continue
        if cell_in(area, cells, stride, cell)[0] == BLANK:
            cell_in(area, cells, stride, cell)[0] = drawn(generator, if_coloured, cell)
        index += 1


cdef inline int8_t* cell_in(Area area, int8_t* cells, int64_t stride, Cell cell) noexcept nogil:
    return cells + (cell.row - area.top) * stride + (cell.column - area.left)


cdef int draw_window(
    const Generator* generator, Area area, int8_t* cells, Team team
) except -1 nogil:
    """Any area, row by row with no gaps."""
    cdef Drawing drawing
    drawing.state, drawing.odds, drawing.cells = generator.state, generator.odds, cells
    drawing.first, drawing.row_step = area.top * generator.columns + area.left, generator.columns
    drawing.count = size_of(area)
    drawing.width = drawing.count if width_of(area) == generator.columns else width_of(area)
    share_drawing(&drawing, team)
    paint(generator, area, cells, width_of(area))
    return 0


cdef int draw_board(const Generator* generator, int8_t* cells, Team team) except -1 nogil:
    """All of it. The trail is laid on the cells, so it need not have been listed."""
    cdef uint64_t state = trail_state(generator)
    cdef Area area = Area(0, 0, generator.rows, generator.columns)
    draw_run(generator.state, generator.odds, cells, size_of(area), team)
    cells[0] = generator.start_colour
    if generator.solvable:
        lay_trail(&state, cells, area.bottom, area.right, generator.odds.yellow, team)
    paint_listed(generator, area, cells, area.right)
    return 0


cdef int draw_run(
    uint64_t state, Odds odds, int8_t* cells, int64_t count, Team team
) except -1 nogil:
    """The first cells of a state."""
    cdef Drawing drawing
    drawing.state, drawing.odds, drawing.cells = state, odds, cells
    drawing.first, drawing.row_step, drawing.count, drawing.width = 0, 0, count, count
    return share_drawing(&drawing, team)


cdef int share_drawing(Drawing* drawing, Team team) except -1 nogil:
    cdef int threads = threads_for(team, drawing.count, CELLS_TO_DRAW)
    cdef int64_t size = drawing.count // (1 if threads == 1 else TASKS_A_THREAD * threads)
    drawing.cells_a_task = min(rounded_up(size + 1), <int64_t>MOST_CELLS_A_TASK)
    cdef int64_t tasks = (drawing.count - 1) // drawing.cells_a_task + 1
    return team.share_out(draw_task, drawing, sizeof(Drawing), tasks, threads)


cdef int draw_task(void* job, int64_t task) except -1 nogil:
    cdef const Drawing* drawing = <Drawing*>job
    cdef int64_t done = task * drawing.cells_a_task, row, column, count
    cdef int64_t stop = min(done + drawing.cells_a_task, drawing.count)
    while done < stop:
        row, column = done // drawing.width, done % drawing.width
        count = min(drawing.width - column, stop - done)
        draw_exactly(drawing, drawing.first + row * drawing.row_step + column, done, count)
        done += count
    return 0


cdef void draw_exactly(
    const Drawing* drawing, int64_t first, int64_t place, int64_t count
) noexcept nogil:
    """From a cell of the stream, to a place in the drawing's cells, and to no other."""
    cdef int8_t* cells = drawing.cells + place
    cdef int8_t rest[CELLS_A_DRAWING]
    if first & 1:
        cells[0] = cell_at(drawing.state, drawing.odds, first)
        first, cells, count = first + 1, cells + 1, count - 1
    cdef int64_t most = count - count % CELLS_A_DRAWING
    cdef Lines lines = Lines(after_cells(drawing.state, first), 0, cells, most, 1, 0)
    draw_lines(&lines, drawing.odds)
    lines = Lines(after_cells(drawing.state, first + most), 0, &rest[0], CELLS_A_DRAWING, 1, 0)
    draw_lines(&lines, drawing.odds)
    memcpy(cells + most, rest, count - most)
