from ..kernels.workspace cimport Front, Workspace


cdef int advance_wide_front(Workspace space, Front* front) except -1 nogil
