# Draws from a seed's stream, and the trail that makes a board solvable.
# Changing any of them changes users' boards.

from libc.stdint cimport int8_t, int64_t, uint64_t

from ..grid cimport BLANK, Cell
from ..runtime.team cimport Team
from ..vectors.splitmix cimport GOLDEN_64, mix

cdef enum:
    STEPS_BETWEEN_CHECKS = 1 << 20

# A walk right and down in shuffled order. It colours the second of any two blanks in a row.
cdef struct Trail:
    uint64_t state
    int64_t downs, steps  # that are left
    Cell cell
    bint on_blank


cdef inline uint64_t absorb(uint64_t state, uint64_t word) noexcept nogil:
    """A whole number's state is 0 with each of its 64-bit words absorbed, lowest first."""
    return mix(state + GOLDEN_64 + word)


cdef inline uint64_t threshold(double probability) noexcept nogil:
    """How many of the 2**32 values of a draw count as a hit."""
    return <uint64_t>(probability * 4294967296.0)


cdef inline uint64_t draw(uint64_t* state) noexcept nogil:
    state[0] += GOLDEN_64
    return mix(state[0])


cdef inline uint64_t draw_below(uint64_t* state, uint64_t bound) noexcept nogil:
    """A number from 0 to bound - 1, for a bound of 1 to 2**32."""
    cdef uint64_t value = draw(state)
    return ((value >> 32) * bound + (((value & 0xFFFFFFFFULL) * bound) >> 32)) >> 32


cdef inline int8_t draw_colour(uint64_t* state, uint64_t yellow) noexcept nogil:
    return (draw(state) >> 32) < yellow


cdef inline uint64_t after_cells(uint64_t state, int64_t cells) noexcept nogil:
    """A draw serves two cells."""
    return state + <uint64_t>((cells + 1) // 2) * GOLDEN_64


cdef inline Trail new_trail(uint64_t state, int64_t rows, int64_t columns) noexcept nogil:
    return Trail(state, rows - 1, rows + columns - 2, Cell(0, 0), False)


cdef inline int take_step(Trail* trail, uint64_t yellow, Team team) except -1 nogil:
    """Returns the colour for the cell that it comes to, should `must_colour` say so."""
    cdef bint goes_down = <int64_t>draw_below(&trail.state, trail.steps) < trail.downs
    trail.cell.row += goes_down
    trail.cell.column += not goes_down
    trail.downs -= goes_down
    trail.steps -= 1
    if trail.steps % STEPS_BETWEEN_CHECKS == STEPS_BETWEEN_CHECKS - 1:
        team.check_interrupt()
    return draw_colour(&trail.state, yellow)


cdef inline bint must_colour(Trail* trail, bint is_blank) noexcept nogil:
    cdef bint is_second = trail.on_blank & is_blank
    trail.on_blank = is_blank ^ is_second
    return is_second


cdef inline int64_t lay_trail(
    uint64_t* state, int8_t* cells, int64_t rows, int64_t columns, uint64_t yellow, Team team
) except -1 nogil:
    """On a stored board. Returns how many cells that coloured."""
    cdef Trail trail = new_trail(state[0], rows, columns)
    cdef int64_t added = 0
    cdef int8_t* cell
    cdef int colour
    while trail.steps:
        colour = take_step(&trail, yellow, team)
        cell = cells + trail.cell.row * columns + trail.cell.column
        if must_colour(&trail, cell[0] == BLANK):
            cell[0] = colour
            added += 1
    state[0] = trail.state
    return added
