"""Where the scanner puts cells, in memory that the text so far has earned.

They begin as a list of SparseBoard's keys, and move to a grid once there are enough of them.
"""

from libc.stdint cimport int8_t, int64_t

from .._core.grid cimport BLANK

import numpy as np

from ..board.arrays import MOST_CELLS, filled
from ..board.dense import Board
from ..board.sparse import SparseBoard, key_cell, sort_keys
from ..errors import BoardError

cdef enum:
    SMALL_GRID = 1 << 18  # cells; too few to be worth saving
    GRID_EARNED_BY_A_CELL = 256
    GRID_AS_DEAR_AS_A_CELL = 64  # a sparse cell, against blank cells of a grid
    FIRST_ROOM = 1024


class BothColours(BoardError):
    """Args: cells, counted from 0, that were given both colours. The earliest is among them."""


cdef class CellStore:
    def __init__(self, int64_t side, int64_t promised, sparse):
        """At most `promised` cells follow. With `sparse` None, the form is the cheaper one."""
        self.side, self.promised = side, promised
        if sparse is None:
            sparse = (side * side - SMALL_GRID) // GRID_AS_DEAR_AS_A_CELL > promised
            sparse = sparse or side * side > MOST_CELLS
        self.sparse = sparse
        self.array = np.empty(0, np.int64)

    cdef int add(self, int64_t row, int64_t column, int colour) except -1:
        if self.grid == NULL and self.listed == self.room:
            self.make_room()
        if not try_add(self, self.grid, self.side, row, column, colour):
            raise BothColours((row, column))
        return 0

    cdef int check_colours(self) except -1:
        """A grid shows a clash at once, but a list only when it is sorted."""
        if self.grid == NULL:
            clashes = sort_keys(self.array[:self.listed])
            if len(clashes):
                raise BothColours(*map(key_cell, clashes.tolist()))
        return 0

    cdef object board(self):
        if self.sparse:
            self.check_colours()
            return SparseBoard._from_keys((self.side, self.side), self.array[:self.listed])
        if self.grid == NULL:
            self.move_to_grid()
        return Board._adopt(self.array)

    cdef int make_room(self) except -1:
        cdef int64_t earned = SMALL_GRID + GRID_EARNED_BY_A_CELL * self.listed
        if not self.sparse and self.side * self.side <= earned:
            return self.move_to_grid()
        larger = np.empty(min(2 * self.room + FIRST_ROOM, self.promised), np.int64)
        larger[:self.listed] = self.array
        cdef int64_t[::1] keys = larger
        self.array, self.keys, self.room = larger, &keys[0], keys.shape[0]
        return 0

    cdef int move_to_grid(self) except -1:
        if self.listed:
            self.check_colours()
        grid = filled((self.side, self.side), BLANK)
        if self.listed:
            keys = self.array[:self.listed]
            grid[key_cell(keys)] = keys & 1
        cdef int8_t[:, ::1] cells = grid
        self.array, self.grid, self.keys = grid, &cells[0, 0], NULL
        return 0
