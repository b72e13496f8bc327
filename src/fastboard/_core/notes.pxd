# The tracer's byte for a cell, and the twelve moves between coloured cells.

from libc.stdint cimport int8_t

from .grid cimport Cell

cdef enum:
    NO_NOTE = 0     # blank, or not settled
    UNPROVEN = 8    # plus the cost modulo 8 that it has if it is on a cheapest route
    PROVEN = 16     # plus its cost modulo 8
    TRACED = 32     # plus twice its move towards a source, plus 1 if the colour changes
    BY_BLANK = 56   # plus the side of its source, which is a blank goal
    SOURCE = 60
    TARGET = 64     # a flag beside any of those

cdef enum:
    STEPS = 4  # moves 0 to 3 are the sides; 4 to 11 jump over a blank
    MOVES = 12

# Each move's offset, and that of the blank that it jumps over.
cdef extern from *:
    """
    static const int8_t DOWN[12] = {-1, 0, 0, 1, -2, 0, 0, 2, -1, -1, 1, 1};
    static const int8_t ACROSS[12] = {0, -1, 1, 0, 0, -2, 2, 0, -1, 1, 1, -1};
    static const int8_t BLANK_DOWN[12] = {0, 0, 0, 0, -1, 0, 0, 1, -1, -1, 1, 1};
    static const int8_t BLANK_ACROSS[12] = {0, 0, 0, 0, 0, -1, 1, 0, 0, 0, 0, 0};
    """
    const int8_t[12] DOWN, ACROSS, BLANK_DOWN, BLANK_ACROSS


cdef inline int opposite(int move) noexcept nogil:
    return move ^ 3 if move < 8 else move ^ 2


cdef inline Cell moved(Cell cell, int move) noexcept nogil:
    return Cell(cell.row + DOWN[move], cell.column + ACROSS[move])


cdef inline Cell jumped_over(Cell cell, int move) noexcept nogil:
    return Cell(cell.row + BLANK_DOWN[move], cell.column + BLANK_ACROSS[move])
