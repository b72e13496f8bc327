"""A note for each cell that a route may pass, made block by block from a finished search."""

from cpython.mem cimport PyMem_RawFree
from libc.string cimport memset

from ..boards.board cimport Kind, whole_area
from ..boards.listed cimport index_of
from ..grid cimport UNREACHABLE, lies_in, residue_of
from ..kernels.pool cimport add_block, empty_pool, free_pool, take_block
from ..kernels.workspace cimport BACKWARD, FORWARD
from ..runtime.memory cimport zeroed_memory
from ..runtime.queue cimport Queue, length, push, release
from .notes cimport (
    ACROSS, BY_BLANK, DOWN, NO_NOTE, PROVEN, SOURCE, TARGET, TRACED, UNPROVEN, moved,
)
from .walk cimport walk_arrays

cdef enum:
    MOVES_BETWEEN_CHECKS = 1 << 22


cdef class Notebook:
    """The workspace's last search must have kept residues.

    A settled coloured cell starts with `forward_note` and its cost. Where both fronts have been,
    the block's notes are followed by a mark for each cell whose two costs add up to the whole.
    """

    def __cinit__(self, Workspace space not None, int forward_note, int64_t joint_cost):
        cdef int64_t size = space.board.layout.height * space.board.layout.width
        self.space, self.forward_note, self.joint_cost = space, forward_note, joint_cost
        self.layout = space.board.layout
        if space.board.kind != Kind.LISTED:
            empty_pool(&self.pool, size if joint_cost == UNREACHABLE else 2 * size)
            return
        self.layout.height = 0  # so that no cell is inside a block
        self.listed = <uint8_t*>zeroed_memory(space.board.listed.count + 1)
        space.read_residues(FORWARD, Cell(0, 0), self.listed)
        notes_from_residues(self.listed, space.board.listed.count, forward_note)

    def __dealloc__(self):
        free_pool(&self.pool)
        PyMem_RawFree(self.listed)

    cdef uint8_t* note(self, Cell cell) except NULL nogil:
        if not lies_in(whole_area(&self.space.board), cell):
            return &self.no_note
        cdef uint8_t* note = made_note(self, cell, &self.finger)
        return note if note != NULL else note_in(make_notes(self, cell), self.layout, cell)

    cdef bint is_traced(self, Cell cell) noexcept nogil:
        """The notes alone say so. The board may be the caller's array, and may have changed."""
        cdef int64_t finger = 0
        if not lies_in(whole_area(&self.space.board), cell):
            return False
        cdef const uint8_t* note = made_note(self, cell, &finger)
        return note != NULL and (note[0] & ~TARGET) >= BY_BLANK

    cdef tuple walk(self, Cell cell, bint towards_it, int last_side):
        """A Route's fields, from a traced cell to its source or else back. Threads may share this.

        Unless `last_side` is NO_SIDE, the walk ends with a spell on that side.
        """
        cdef Queue trail = Queue(NULL, NULL, NULL, NULL)
        cdef int64_t finger = 0
        cdef Cell first = cell
        cdef const uint8_t* here = made_note(self, cell, &finger)
        cdef int note = here[0] & ~TARGET, move
        try:
            with nogil:
                while note >= TRACED:
                    push(&trail, note - TRACED)
                    move = (note - TRACED) >> 1
                    if is_inside_block(self.layout, cell):
                        here += DOWN[move] * self.layout.width + ACROSS[move]
                    else:
                        here = made_note(self, moved(cell, move), &finger)
                    cell, note = moved(cell, move), here[0] & ~TARGET
                    if length(&trail) % MOVES_BETWEEN_CHECKS == 0:
                        self.space.team.check_interrupt()
            if note != SOURCE:
                last_side = note - BY_BLANK
            return walk_arrays(cell if towards_it else first, &trail, towards_it, last_side)
        finally:
            release(&trail)


cdef inline uint8_t* made_note(Notebook book, Cell cell, int64_t* finger) noexcept nogil:
    """NULL if it has not been made."""
    if book.listed != NULL:
        return book.listed + index_of(&book.space.board.listed, cell, finger)
    cdef const Block* block = block_with(book, cell)
    return NULL if block == NULL else note_in(block, book.layout, cell)


cdef Block* make_notes(Notebook book, Cell cell) except NULL nogil:
    """Those of the cell's block."""
    cdef Block* block = take_block(&book.pool, place_of(&book.layout, cell))
    cdef int64_t size = book.layout.height * book.layout.width
    cdef uint8_t* notes = <uint8_t*>memset(data_of(block), NO_NOTE, size)
    if book.space.read_residues(FORWARD, block.place, notes):
        notes_from_residues(notes, size, book.forward_note)
    if book.joint_cost != UNREACHABLE:
        memset(notes + size, NO_NOTE, size)
        if book.space.read_residues(BACKWARD, block.place, notes + size):
            add_backward_notes(notes, notes + size, size, residue_of(book.joint_cost))
    add_block(&book.pool, block)
    return block


cdef void notes_from_residues(uint8_t* notes, int64_t size, uint8_t kind) noexcept nogil:
    cdef int64_t index
    for index in range(size):
        notes[index] = kind + residue_of(notes[index]) if notes[index] else NO_NOTE


cdef void add_backward_notes(
    uint8_t* notes, uint8_t* backward, int64_t size, uint8_t joint_cost
) noexcept nogil:
    """The backward front's residues serve where the other has none. Marks take their place."""
    cdef int64_t index
    cdef uint8_t note
    for index in range(size):
        note = UNPROVEN + residue_of(joint_cost - backward[index]) if backward[index] else NO_NOTE
        backward[index] = notes[index] - PROVEN == note - UNPROVEN
        notes[index] = notes[index] if notes[index] != NO_NOTE else note
