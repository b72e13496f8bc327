from libc.stdint cimport int64_t

from ..boards.board cimport Board
from ..kernels.request cimport Request
from ..kernels.workspace cimport Workspace

cdef enum Stage:
    FINISHED
    ONE_ENDED  # the goals wait
    APART      # neither front may enter a region that the other has
    IN_TURNS

# The search from the starts of one colour.
cdef struct Search:
    void* space  # NULL if no start has the colour
    Stage stage
    int last_spell       # what lies between the backward front's seeds and the goals
    int64_t cost
    int64_t joint_cost   # between the two fronts' seeds; UNREACHABLE if only one front set out
    int64_t* goal_costs  # its part of the request's
    int64_t meetings_read, meetings_wanted
    bint others_are_walled_in  # the goals that no search has reached


cdef int64_t search(
    Workspace space, const Board* board, const Request* request, Search* by_colour
) except -2 nogil
