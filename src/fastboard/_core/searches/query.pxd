from ..grid cimport Cell
from ..kernels.request cimport Request


cdef class Query:
    cdef Request request
    cdef Cell start, goal  # the room for an end that is one cell
    cdef object ends       # it keeps alive those that are arrays
