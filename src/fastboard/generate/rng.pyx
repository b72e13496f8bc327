"""Seeded randomness that is the same on every platform and in every release.

The generator is SplitMix64. Changing any draw here changes users' boards.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int64_t, uint64_t

from .._core.boards.generator cimport draw_run
from .._core.boards.stream cimport (
    absorb, after_cells, draw_below, draw_colour, lay_trail, threshold,
)
from .._core.grid cimport BLANK, Area, Cell, lies_in, neighbour, opposite
from .._core.runtime.team cimport Team
from .._core.vectors.splitmix cimport FIRST_MIXER, GOLDEN_64, SECOND_MIXER, Odds

cdef enum:
    STEPS_BETWEEN_CHECKS = 1 << 18


cdef inline int allow_interrupt(int64_t step) except -1:
    return PyErr_CheckSignals() if step % STEPS_BETWEEN_CHECKS == 0 else 0


def state_of_number(seed):
    """`seed` is a whole number of any size, from 0 up."""
    cdef uint64_t state = 0
    while True:
        state = absorb(state, seed & 0xFFFFFFFFFFFFFFFF)
        seed >>= 64
        if seed <= 0:
            return state


def number_of_state(state):
    """The seed below 2**64 that has this state. Each step of `absorb` can be undone."""
    for shift, mixer in (31, SECOND_MIXER), (27, FIRST_MIXER), (30, 1):
        state ^= (state >> shift) ^ (state >> 2 * shift)
        state = state * pow(mixer, -1, 1 << 64) % (1 << 64)
    return (state - GOLDEN_64) % (1 << 64)


@cython.final
cdef class Rng:
    cdef uint64_t state

    def __init__(self, uint64_t state):
        self.state = state

    cpdef uint64_t below(self, uint64_t bound) noexcept:
        """A number from 0 to bound - 1, for a bound of 1 to 2**32."""
        return draw_below(&self.state, bound)

    def fill(self, int8_t[::1] cells, double density, double yellow):
        cdef Odds odds = Odds(threshold(density), threshold(yellow))
        cdef Team alone = Team(1)
        with nogil:
            draw_run(self.state, odds, &cells[0], cells.shape[0], alone)
        self.state = after_cells(self.state, cells.shape[0])

    def colour(self, double yellow):
        return draw_colour(&self.state, threshold(yellow))

    def connect_corners(self, int8_t[:, ::1] cells, double yellow):
        """Lay the trail of a solvable board, and return how many cells that coloured."""
        return lay_trail(
            &self.state, &cells[0, 0], cells.shape[0], cells.shape[1], threshold(yellow), Team(1)
        )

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
        cdef Area grid = Area(0, 0, rooms.shape[0], rooms.shape[1])
        cdef int unseen[4]
        cdef int count, side
        cdef int64_t step = 0
        rooms[0, 0] = 0
        while True:
            count = 0
            for side in range(4):
                there = neighbour(here, side)
                unseen[count] = side
                count += lies_in(grid, there) and rooms[there.row, there.column] < 0
            if count:
                side = unseen[self.below(count)]
                here = neighbour(here, side)
                rooms[here.row, here.column] = <int8_t>opposite(side)
            elif here.row or here.column:
                here = neighbour(here, rooms[here.row, here.column])
            else:
                return
            step += 1
            allow_interrupt(step)
