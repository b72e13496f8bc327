from ..boards.board cimport Board
from ..grid cimport CostMap
from ..kernels.request cimport Request
from ..kernels.workspace cimport Workspace


cdef int map_costs(
    Workspace space, const Board* board, Request request, CostMap costs
) except -1 nogil
