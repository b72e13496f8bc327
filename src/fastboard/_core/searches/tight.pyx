"""A breadth-first search over tight moves: those whose price is the difference of two costs.

Only coloured cells need be tight. A cheapest route may cross a blank at one more than its least
cost, already holding the colour that it needs next. A jump counts as two steps.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr

from ..boards.board cimport BlockLayout, area_of
from ..grid cimport SPELL_COST, Area, lies_in
from ..kernels.workspace cimport FORWARD, count_work
from ..runtime.platform cimport lowest_bit
from ..runtime.queue cimport clear, length, release, reserve
from .notebook cimport block_with, is_inside_block, note_in, place_in_block
from .notes cimport (
    CHEAPER, DEARER, FIRST_SIDE, NO_NOTE, NOTES, PROVEN, STEPS, TARGET, UNPROVEN, WORDS_AN_ENTRY,
    Entry, cell_of, cost_of, entry_of, is_among, moved, note_after, notes_within, push_entry,
    take_entry,
)

cdef enum:
    CELLS_AT_ONCE = 32

# What a step makes of each note, by the pass's sign and kind, the cost and the step.
cdef uint8_t notes_after_steps[2][2][8][STEPS * NOTES]


cdef inline uint8_t* steps_table(Pass pass_, int cost) noexcept nogil:
    return notes_after_steps[pass_.sign == DEARER][pass_.kind == PROVEN][cost]


cdef void fill_steps_table(Pass pass_) noexcept nogil:
    cdef int cost, move, note
    for cost in range(8):
        for move in range(STEPS):
            for note in range(NOTES):
                steps_table(pass_, cost)[move * NOTES + note] = (
                    note_after(pass_, note, cost, move)
                    if is_among(notes_within(pass_, cost, 0), note)
                    else note
                )


for _kind in UNPROVEN, PROVEN:
    fill_steps_table(Pass(CHEAPER, _kind))
    fill_steps_table(Pass(DEARER, _kind))


cdef class TightSearch:
    def __cinit__(self, Notebook book not None):
        cdef Cell offset
        self.book = book
        for move in range(MOVES):
            offset = moved(Cell(0, 0), move)
            self.offsets[move] = offset.row * book.layout.width + offset.column

    def __dealloc__(self):
        release(&self.by_blanks)
        for index in range(3):
            release(&self.queues[index])

    cdef int add_source(self, Cell cell, int expected, int new, int steps) except -1 nogil:
        """If the cell has the note expected, give it a new one, and queue it at so many steps."""
        cdef uint8_t* note = self.book.note(cell)
        if (note[0] & ~TARGET) == expected:
            note[0] = (note[0] & TARGET) | new
            push_entry(&self.queues[steps], entry_of(cell, expected))
        return add_work(self, 1)

    cdef int add_overlap(self, Cell place) except -1 nogil:
        """Where the two fronts' costs add up to the whole, a cell is on a cheapest route."""
        cdef Area area = area_of(&self.book.space.board, place)
        cdef const uint8_t* notes = self.book.note(Cell(area.top, area.left))
        cdef int64_t width = self.book.layout.width, size = self.book.layout.height * width, index
        cdef const uint8_t* marks = notes + size
        cdef const uint8_t* mark = <uint8_t*>memchr(marks, True, size)
        cdef Cell cell
        while mark != NULL:
            index = mark - marks
            cell = Cell(area.top + index // width, area.left + index % width)
            push_entry(&self.queues[1], entry_of(cell, notes[index]))
            mark = <uint8_t*>memchr(mark + 1, True, size - index - 1)
        # Block by block, since the overlap may be a whole plateau, and only its edge leads on.
        follow_steps(self, &self.queues[1], Pass(DEARER, UNPROVEN), &self.queues[0])
        follow_jumps(self, Pass(DEARER, UNPROVEN), &self.queues[0])
        return add_work(self, size)

    cdef bint run(self, Pass pass_) except -1 nogil:
        """From the sources added. Returns whether it stopped at a target, `target_found`."""
        cdef Queue* now = &self.queues[0]
        cdef Queue* stepped = &self.queues[1]
        cdef Queue* jumped = &self.queues[2]
        while length(now) or length(stepped) or length(jumped):
            add_work(self, length(now))
            # All steps before any jump, so that a cell's first note is its best.
            if follow_steps(self, now, pass_, stepped):
                return True
            follow_jumps(self, pass_, jumped)
            now, stepped, jumped = stepped, jumped, now
        return False


cdef inline int add_work(TightSearch search, int64_t work) except -1 nogil:
    return count_work(search.book.space, &search.book.space.fronts[FORWARD], work)


cdef uint8_t* find_notes(
    TightSearch search, Cell cell, int moves, uint8_t** notes
) except NULL nogil:
    """Where the first so many moves lead, from a cell near its block's edge. Returns its own."""
    cdef uint8_t* here = search.book.note(cell)
    cdef Area block = Area(0, 0, search.book.layout.height, search.book.layout.width)
    cdef Cell place = place_in_block(search.book.layout, cell)
    cdef int move
    for move in range(moves):
        if lies_in(block, moved(place, move)):
            notes[move] = here + search.offsets[move]
        else:
            notes[move] = search.book.note(moved(cell, move))
    return here


cdef inline bint follow_steps(
    TightSearch search, Queue* cells, Pass pass_, Queue* reached
) except -1 nogil:
    """Empty a queue, and keep for `follow_jumps` its cells that may lie beside a blank.

    Returns whether it stopped at a target.
    """
    cdef uint8_t* notes[STEPS]
    cdef uint8_t* here
    cdef const uint8_t* notes_after
    cdef Entry entry
    cdef Cell cell
    cdef int move
    cdef uint8_t note, least_note
    cdef Entry* head = <Entry*>cells.head
    cdef Entry* stop
    cdef Entry* tail
    cdef Entry* by_blanks
    # In locals, since the compiler must suppose that writing a note changes any field.
    cdef BlockLayout layout = search.book.layout
    while head != <Entry*>cells.tail:
        stop = min(head + CELLS_AT_ONCE, <Entry*>cells.tail)
        reserve(reached, WORDS_AN_ENTRY * STEPS * CELLS_AT_ONCE)
        reserve(&search.by_blanks, WORDS_AN_ENTRY * CELLS_AT_ONCE)
        tail, by_blanks = <Entry*>reached.tail, <Entry*>search.by_blanks.tail
        while head != stop:
            entry, head = head[0], head + 1
            cell = cell_of(entry)
            if is_inside_block(layout, cell):
                here = note_in(block_with(search.book, cell), layout, cell)
                notes[0], notes[3] = here - layout.width, here + layout.width
                notes[1], notes[2] = here - 1, here + 1
            else:
                here = find_notes(search, cell, STEPS, notes)
            if here[0] & TARGET:
                search.target_found = cell
                return True
            # Whether a step is tight is a coin toss, so each is written and then kept or not.
            notes_after, least_note = steps_table(pass_, cost_of(entry)), TARGET
            for move in range(STEPS):
                note = notes[move][0]
                notes[move][0] = notes_after[move * NOTES + note]
                tail[0] = entry_of(moved(cell, move), note)
                tail += notes_after[move * NOTES + note] != note
                least_note = min(least_note, note)
            by_blanks[0] = entry
            by_blanks += least_note == NO_NOTE
        reached.tail, search.by_blanks.tail = <int64_t*>tail, <int64_t*>by_blanks
    clear(cells)
    return False


cdef inline int follow_jumps(TightSearch search, Pass pass_, Queue* reached) except -1 nogil:
    cdef uint8_t* notes[MOVES]
    cdef uint8_t* here
    cdef Entry entry
    cdef Cell cell
    cdef uint64_t tight_notes, tight_moves
    cdef int cost, move, note
    while length(&search.by_blanks):
        entry = take_entry(&search.by_blanks)
        cell, cost = cell_of(entry), cost_of(entry)
        if is_inside_block(search.book.layout, cell):
            here = note_in(block_with(search.book, cell), search.book.layout, cell)
            for move in range(MOVES):
                notes[move] = here + search.offsets[move]
        else:
            find_notes(search, cell, MOVES, notes)
        tight_notes, tight_moves = notes_within(pass_, cost, SPELL_COST), 0
        for move in range(STEPS, MOVES):
            tight_moves |= (
                is_among(tight_notes, notes[move][0]) & (notes[FIRST_SIDE[move]][0] == NO_NOTE)
            ) << move
        while tight_moves:
            move, tight_moves = lowest_bit(tight_moves), tight_moves & (tight_moves - 1)
            note = notes[move][0]
            if is_among(tight_notes, note):  # still: two jumps go round each corner
                notes[move][0] = note_after(pass_, note, cost, move)
                push_entry(reached, entry_of(moved(cell, move), note))
    clear(&search.by_blanks)
    return 0
