"""Seeded randomness that is the same on every platform and in every release.

The generator is SplitMix64. Changing any draw here changes users' boards.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .._core.grid cimport BLANK, Cell, Grid, contains, neighbour

cdef extern from *:
    """
    #define GOLDEN_64 0x9E3779B97F4A7C15u
    #define GOLDEN_32 0x9E3779B9u
    """
    const uint64_t GOLDEN_64
    const uint32_t GOLDEN_32
    const bint PY_BIG_ENDIAN

cdef enum:
    BLOCK = 32  # so few cells that the processor draws one block while it colours the last
    CHECK_EVERY = (1 << 18) - 1


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31


cdef inline uint64_t threshold(double probability) noexcept nogil:
    """How many of the 2**32 values of a draw count as a hit."""
    return <uint64_t>(probability * 4294967296.0)


cdef inline int allow_interrupt(int64_t step) except -1:
    return 0 if step & CHECK_EVERY else PyErr_CheckSignals()


@cython.final
cdef class Rng:
    cdef uint64_t state

    def __init__(self, seed):
        """`seed` is a whole number of any size, from 0 up."""
        while True:
            self.state = mix(self.state + GOLDEN_64 + <uint64_t>(seed & 0xFFFFFFFFFFFFFFFF))
            seed >>= 64
            if seed <= 0:
                break

    cdef inline uint64_t draw(self) noexcept nogil:
        self.state += GOLDEN_64
        return mix(self.state)

    cpdef uint64_t below(self, uint64_t bound) noexcept:
        """A number from 0 to bound - 1, for a bound of 1 to 2**32."""
        cdef uint64_t value = self.draw()
        return ((value >> 32) * bound + ((value & 0xFFFFFFFFULL) * bound >> 32)) >> 32

    cdef inline int8_t draw_colour(self, uint64_t yellow) noexcept nogil:
        return self.draw() >> 32 < yellow

    def fill(self, int8_t[::1] cells, double density, double yellow):
        """Give each cell 32 bits, which say both whether it is coloured and how.

        Filling in pieces of even length gives the same cells as filling at once.
        """
        cdef uint32_t draws[BLOCK]
        cdef uint64_t pair, coloured = threshold(density), yellows = threshold(yellow)
        # The 33rd bit stands apart, so that the second loop is 32 bits wide and vectorises.
        cdef uint32_t coloured_below = <uint32_t>coloured, yellow_below = <uint32_t>yellows
        cdef int8_t all_coloured = coloured >> 32, all_yellow = yellows >> 32
        cdef int8_t is_coloured, is_yellow
        cdef Py_ssize_t done = 0, count, index
        cdef int8_t* block
        with nogil:
            while done < cells.shape[0]:
                count = min(cells.shape[0] - done, <Py_ssize_t>BLOCK)
                block = &cells[done]
                for index in range(BLOCK // 2):
                    pair = mix(self.state + (index + 1) * GOLDEN_64)
                    if PY_BIG_ENDIAN:  # the low half comes first
                        pair = pair << 32 | pair >> 32
                    memcpy(&draws[2 * index], &pair, sizeof(pair))
                self.state += (count + 1) // 2 * GOLDEN_64
                for index in range(count):
                    is_coloured = (draws[index] < coloured_below) | all_coloured
                    is_yellow = (<uint32_t>(draws[index] * GOLDEN_32) < yellow_below) | all_yellow
                    block[index] = is_yellow | (is_coloured - 1)
                done += count

    def colour(self, double yellow):
        return self.draw_colour(threshold(yellow))

    def connect_corners(self, int8_t[:, ::1] cells, double yellow):
        """Walk right and down in shuffled order, colouring the second of two blanks in a row.

        Returns how many cells that coloured.
        """
        cdef Py_ssize_t row = 0, column = 0, added = 0
        cdef int64_t downs = cells.shape[0] - 1, steps = downs + cells.shape[1] - 1
        cdef bint on_blank = False
        cdef int8_t colour
        while steps:
            if <int64_t>self.below(steps) < downs:
                row += 1
                downs -= 1
            else:
                column += 1
            colour = self.draw_colour(threshold(yellow))
            if on_blank and cells[row, column] == BLANK:
                cells[row, column] = colour
                added += 1
            on_blank = cells[row, column] == BLANK
            steps -= 1
            allow_interrupt(steps)
        return added

    def scatter(self, int8_t[::1] cells, int64_t count, int64_t blanks):
        """Colour exactly `count` of the `blanks` blank cells, each choice equally likely."""
        cdef Py_ssize_t index
        for index in range(cells.shape[0]):
            if count == 0:
                break
            if cells[index] == BLANK:
                if <int64_t>self.below(blanks) < count:
                    cells[index] = <int8_t>self.below(2)
                    count -= 1
                blanks -= 1
            allow_interrupt(index)

    def shuffle(self, int64_t[::1] items):
        cdef Py_ssize_t last, chosen
        for last in range(items.shape[0] - 1, 0, -1):
            chosen = self.below(last + 1)
            items[last], items[chosen] = items[chosen], items[last]
            allow_interrupt(last)

    def carve_maze(self, int8_t[:, ::1] rooms):
        """Join the rooms into a tree by a depth-first walk from the top left.

        They come in as -1. Each leaves as the side of its parent: up, left, right or down.
        """
        cdef Cell here = Cell(0, 0), there
        cdef Grid grid = Grid(&rooms[0, 0], rooms.shape[0], rooms.shape[1])
        cdef int unseen[4]
        cdef int count, side
        cdef int64_t step = 0
        rooms[0, 0] = 0
        while True:
            count = 0
            for side in range(4):
                there = neighbour(here, side)
                unseen[count] = side
                count += contains(grid, there) and rooms[there.row, there.column] < 0
            if count:
                side = unseen[self.below(count)]
                here = neighbour(here, side)
                rooms[here.row, here.column] = 3 - side
            elif here.row or here.column:
                here = neighbour(here, rooms[here.row, here.column])
            else:
                return
            step += 1
            allow_interrupt(step)
