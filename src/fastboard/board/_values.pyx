"""The check of an int8 board, at the speed of reading it."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t

from .._core.grid cimport all_valid

cdef enum:
    CHECKED_AT_ONCE = 1 << 22


def first_invalid(const int8_t[::1] cells):
    """The index of the first value other than -1, 0 and 1, or None."""
    cdef Py_ssize_t done = 0, count, index
    cdef bint valid
    while done < cells.shape[0]:
        count = min(cells.shape[0] - done, <Py_ssize_t>CHECKED_AT_ONCE)
        with nogil:
            valid = all_valid(&cells[done], count, 1, 0)
        if not valid:
            for index in range(done, done + count):
                if not -1 <= cells[index] <= 1:
                    return index
        done += count
        PyErr_CheckSignals()
    return None
