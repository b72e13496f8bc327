"""Where boards come from: an array, a seed, or a list of coloured cells."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libc.string cimport memset

from ..grid cimport Area
from ..runtime.platform cimport prefer_huge_pages
from ..runtime.queue cimport clear, release, reserve
from ..vectors.splitmix cimport Odds
from .arrays cimport Array, convert
from .board cimport Kind, count_blocks, lay_out
from .generator cimport draw_board, draw_window, list_trail, set_seed
from .listed cimport Links, List, Listed, rank, rank_at, rows_away
from .reading cimport check_rest, colour_at
from .stream cimport absorb, threshold

import sys

import numpy as np

cdef enum:
    CELLS_BETWEEN_CHECKS = 1 << 20

cdef char FOREIGN_ORDER = b">" if sys.byteorder == "little" else b"<"


cdef CellList list_of(object cells, Cell* room) except *:
    """A tuple is one cell, and is put in `room`. An array of shape (k, 2) is read in place."""
    if isinstance(cells, tuple):
        room.row, room.column = cells
        return CellList(room, 1)
    cdef const int64_t[:, ::1] table = cells
    if not table.shape[0]:
        return CellList(NULL, 0)
    return CellList(<const Cell*>&table[0, 0], table.shape[0])


@cython.no_gc
cdef class Source:
    """One board, or many of one shape. Any number of threads and questions may share it."""

    def __dealloc__(self):
        release(&self.room)

    @property
    def shape(self):
        return self.board.rows, self.board.columns

    def colours(self, const int64_t[:, :] cells not None):
        """Of the only board. A cell off it is blank."""
        found = np.empty(cells.shape[0], np.int8)
        cdef int8_t[::1] colours = found
        cdef int64_t index
        for index in range(cells.shape[0]):
            colours[index] = colour_at(&self.board, Cell(cells[index, 0], cells[index, 1]))
        return found

    def check_rest(self, Team team not None):
        """Raise BadCell if the only board has one where no search has read."""
        if self.board.checked != NULL:
            with nogil:
                check_rest(&self.board, team)
            self.board.checked, self.board.is_valid = NULL, True

    def end_call(self, Team team not None, error):
        """Check the rest, and end the team. It raises the error, or the failure behind it."""
        with team:
            if error is not None:
                raise error
            self.check_rest(team)

    cdef int select(self, int64_t index, Board* board, Queue* room, Team team) except -1 nogil:
        """One of the boards. It may keep things in the room."""
        board[0] = self.board
        return 0


@cython.final
cdef class ArraySource(Source):
    """An array of integers with two dimensions, or a stack of boards with three.

    Unless it `is_valid`, cells are checked as they are read. With `check_all`, so can the rest be.
    """

    cdef int64_t board_stride
    cdef bint check_all

    def __init__(self, cells not None, bint is_valid=False, bint check_all=True, int block_shift=0):
        cdef Py_buffer view  # a typed view would slow a small board's search
        PyObject_GetBuffer(cells, &view, PyBUF_RECORDS_RO)
        try:
            self.board.array = array_in(&view)
            self.board.rows = view.shape[view.ndim - 2]
            self.board.columns = view.shape[view.ndim - 1]
            self.count = view.shape[0] if view.ndim == 3 else 1
            self.board_stride = view.strides[0]
        finally:
            PyBuffer_Release(&view)
        self.owner, self.board.kind, self.board.is_valid = cells, Kind.ARRAY, is_valid
        self.check_all = check_all
        lay_out(&self.board, block_shift)
        self.select(0, &self.board, &self.room, None)

    cdef int select(self, int64_t index, Board* board, Queue* room, Team team) except -1 nogil:
        board[0] = self.board
        board.array.first += index * self.board_stride
        if self.check_all and not board.is_valid:
            board.checked = <uint8_t*>bytes_in(room, count_blocks(board))
            memset(board.checked, 0, count_blocks(board))
        return 0


cdef Array array_in(const Py_buffer* view) except *:
    cdef Array array
    cdef char code = view.format[1] or view.format[0]
    cdef int axis, bits = 8 * view.itemsize
    if not 2 <= view.ndim <= 3 or view.len == 0 or code not in b"bhilqBHILQ":
        raise TypeError("a board is an array of integers, with two dimensions and some cells")
    array.first, array.item_size = <const char*>view.buf, view.itemsize
    array.end = array.first + view.itemsize
    for axis in range(view.ndim):
        array.end += max(0, view.strides[axis]) * (view.shape[axis] - 1)
    array.row_stride, array.column_stride = view.strides[view.ndim - 2], view.strides[view.ndim - 1]
    array.yellow = <uint64_t>1 << (bits - 8 if view.format[0] == FOREIGN_ORDER else 0)
    array.blank = ~<uint64_t>0 if code in b"bhilq" else 0
    return array


cdef inline void* bytes_in(Queue* room, int64_t count) except NULL nogil:
    clear(room)
    reserve(room, count // 8 + 1)
    return room.head


@cython.final
cdef class RandomSource(Source):
    """A random board for each seed. The arguments must have been checked.

    `coloured` is in row order. `seeds` is a range below 2**64, or an array of the seeds' states.
    """

    cdef const int64_t[::1] states
    cdef bint is_range
    cdef uint64_t first_seed, seed_step

    def __init__(
        self,
        shape,
        double density,
        double yellow,
        bint solvable,
        coloured,
        seeds,
        int block_shift=0,
    ):
        self.owner, self.count, self.is_range = coloured, len(seeds), isinstance(seeds, range)
        if not self.is_range:
            self.states = seeds
        elif seeds:
            self.first_seed, self.seed_step = seeds.start, seeds.step % (1 << 64)
        self.board.rows, self.board.columns = shape
        self.board.kind, self.board.is_valid = Kind.RANDOM, True
        lay_out(&self.board, block_shift)
        self.board.generator.rows, self.board.generator.columns = shape
        self.board.generator.odds = Odds(threshold(density), threshold(yellow))
        self.board.generator.solvable = solvable
        self.board.generator.coloured = list_of(coloured, NULL)

    def only_board(self):
        """Make the first seed's board the only one, and return this source."""
        cdef Team team = Team(1)
        with nogil:
            self.select(0, &self.board, &self.room, team)
        return self

    def fill_window(self, int8_t[:, ::1] cells not None, int64_t top, int64_t left, Team team):
        """A part of the only board."""
        cdef Area area = Area(top, left, top + cells.shape[0], left + cells.shape[1])
        with nogil:
            if self.board.kind == Kind.ARRAY:
                convert(&self.board.array, area, &cells[0, 0])
            else:
                draw_window(&self.board.generator, area, &cells[0, 0], team)

    def fill(self, int8_t[:, ::1] cells not None, Team team not None):
        """All of the first seed's board."""
        cdef Board board = self.board
        set_seed(&board.generator, self.state_at(0))
        with nogil:
            draw_board(&board.generator, &cells[0, 0], team)

    cdef uint64_t state_at(self, int64_t index) noexcept nogil:
        if self.is_range:
            return absorb(0, self.first_seed + <uint64_t>index * self.seed_step)
        return <uint64_t>self.states[index]

    cdef int select(self, int64_t index, Board* board, Queue* room, Team team) except -1 nogil:
        """A board of one block is drawn now, since both fronts will need all of it."""
        board[0] = self.board
        set_seed(&board.generator, self.state_at(index))
        if count_blocks(board) > 1:
            return list_trail(&board.generator, room, team)
        cdef int64_t size = board.rows * board.columns
        cdef char* cells = <char*>bytes_in(room, size)
        board.kind = Kind.ARRAY
        board.array = Array(cells, <char*>room.end, board.columns, 1, 1, yellow=1, blank=0xFF)
        return draw_board(&board.generator, <int8_t*>cells, team)


@cython.final
cdef class ListedSource(Source):
    """The (row, column, colour) rows of a sparse board, in row order.

    One merge of the list with itself finds each cell's links, so no choice of cells is slow.
    """

    def __init__(self, shape, const int32_t[:, ::1] cells not None):
        cdef int64_t count = cells.shape[0], index, wanted
        cdef Links* links = <Links*>bytes_in(&self.room, count * sizeof(Links))
        cdef List listed = List(NULL, links, count)
        if count:
            listed.cells = <const Listed*>&cells[0, 0]
        self.owner, self.count = cells, 1
        self.board.rows, self.board.columns = shape
        self.board.kind, self.board.is_valid, self.board.listed = Kind.LISTED, True, listed
        lay_out(&self.board, 0)
        prefer_huge_pages(links, count * sizeof(Links))

        cdef Links latest = Links([0, 0, 0, 0])
        cdef int64_t* first
        cdef int line
        for index in range(count):
            for line in range(4):
                wanted = rank_at(&listed, index) + rank(rows_away(line), abs(rows_away(line)) - 2)
                first = &latest.firsts[line]
                while first[0] < count and rank_at(&listed, first[0]) < wanted:
                    first[0] += 1
            links[index] = latest
            if index % CELLS_BETWEEN_CHECKS == 0:
                PyErr_CheckSignals()
