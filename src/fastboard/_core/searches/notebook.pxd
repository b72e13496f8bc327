from libc.stdint cimport int64_t, uint8_t

from ..boards.board cimport BlockLayout, place_of
from ..grid cimport Cell
from ..kernels.pool cimport Block, Pool, data_of, find_block
from ..kernels.workspace cimport Workspace


cdef class Notebook:
    cdef Workspace space
    cdef BlockLayout layout
    cdef Pool pool           # the blocks that have notes
    cdef uint8_t* listed     # or else a sparse board's notes, with a last one for all the blanks
    cdef int64_t finger      # the last cell found in its list
    cdef uint8_t no_note     # for every cell off the board
    cdef int forward_note    # PROVEN or UNPROVEN
    cdef int64_t joint_cost  # between the fronts' seeds; UNREACHABLE to use the forward front alone

    cdef uint8_t* note(self, Cell cell) except NULL nogil
    cdef bint is_traced(self, Cell cell) noexcept nogil
    cdef tuple walk(self, Cell cell, bint towards_it, int last_side)


cdef inline Cell place_in_block(BlockLayout layout, Cell cell) noexcept nogil:
    return Cell(
        cell.row & ((<int64_t>1 << layout.row_shift) - 1),
        cell.column & ((<int64_t>1 << layout.column_shift) - 1),
    )


cdef inline bint is_inside_block(BlockLayout layout, Cell cell) noexcept nogil:
    """Whether its moves stay among one block's notes. On a sparse board they never do."""
    cdef Cell place = place_in_block(layout, cell)
    return (
        (2 <= place.row) & (place.row < layout.height - 2)
        & (2 <= place.column) & (place.column < layout.width - 2)
    )


cdef inline uint8_t* note_in(const Block* block, BlockLayout layout, Cell cell) noexcept nogil:
    cdef Cell place = place_in_block(layout, cell)
    return <uint8_t*>data_of(block) + place.row * layout.width + place.column


cdef inline Block* block_with(Notebook book, Cell cell) noexcept nogil:
    """NULL if its notes have not been made."""
    return find_block(&book.pool, place_of(&book.layout, cell))
