from libc.stdint cimport int64_t

from ..kernels.workspace cimport Workspace


cdef bint can_keep_apart(Workspace space) except -1 nogil
cdef int advance_apart(Workspace space, int64_t limit, int64_t pause) except -1 nogil
cdef int advance_in_turns(Workspace space, int64_t limit, int64_t pause) except -1 nogil
