"""The searches, written once for every kernel: from both ends for a cost, from one for a map."""

from functools import partial

from libc.stdint cimport int8_t, int64_t

from .fence cimport move_fence, raise_fences
from .grid cimport (
    BLANK, UNREACHABLE, Cell, Grid,
    colour_at, contains, cost_map_of, grid_of, neighbour,
)
from .kernel cimport (
    BACKWARD, EXHAUSTED, FENCED, FORWARD, LEVEL_DONE, MET, Front, Kernel, count_work,
)

from .kernel import Cancelled
from .threads import run_together

cdef enum:
    SPELL_COST = 2
    NO_LIMIT = -1
    BANDS = 16


def solve(
    Kernel kernel not None,
    const int8_t[:, :] cells,
    start,
    goal,
    bint two_threads=False,
    int needless_colour=BLANK,
):
    """The least cost, unless `kernel.valid_cells` is 0 afterwards.

    A blank goal's neighbours of `needless_colour` are known to offer nothing cheaper.
    """
    cdef Cell first = cell_of(start), last = cell_of(goal)
    cdef int64_t cost = UNREACHABLE
    kernel.grid_owner = cells
    with nogil:
        load(kernel, grid_of(cells), two_threads)
        if kernel.valid_cells:
            cost = least_cost(kernel, first, last, two_threads, needless_colour)
    return cost


def solve_stack(
    Kernel kernel not None, const int8_t[:, :, ::1] stack, start, goal, int64_t[::1] costs
):
    """Solve board after board. Returns False at one with an invalid cell."""
    cdef Cell first = cell_of(start), last = cell_of(goal)
    cdef Grid grid = grid_of(stack[0])
    cdef Py_ssize_t index
    with nogil:
        for index in range(stack.shape[0]):
            grid.cells = &stack[index, 0, 0]
            load(kernel, grid, False)
            if not kernel.valid_cells:
                break
            costs[index] = least_cost(kernel, first, last, False, BLANK)
    return kernel.valid_cells != 0


def sweep(
    Kernel kernel not None,
    const int8_t[:, :] cells,
    const int64_t[:, ::1] starts,
    costs=None,
    int64_t limit=NO_LIMIT,
):
    """Search outward from starts of one colour up to `limit`, lowering `costs` if given."""
    cdef Py_ssize_t index
    kernel.costs = cost_map_of(costs)
    try:
        with nogil:
            load(kernel, grid_of(cells), False)
            for index in range(starts.shape[0]):
                seed(kernel, FORWARD, Cell(starts[index, 0], starts[index, 1]))
            search_forward(kernel, Cell(-1, -1), limit)
            kernel.finish_costs()
    finally:
        kernel.costs = cost_map_of(None)


def solve_for_tracing(Kernel kernel not None, const int8_t[:, :] cells, start, goal):
    """The least cost from a coloured start, leaving residues in the kernel for `trace_route`."""
    cdef Cell first = cell_of(start), last = cell_of(goal)
    cdef int64_t cost
    kernel.grid_owner, kernel.keeps_residues = cells, True
    try:
        with nogil:
            load(kernel, grid_of(cells), False)
            seed(kernel, FORWARD, first)
            cost = search_forward(kernel, last, NO_LIMIT)
    finally:
        kernel.keeps_residues = False
    return cost


cdef Cell cell_of(pair) except *:
    return Cell(pair[0], pair[1])


cdef int load(Kernel kernel, Grid grid, bint two_threads) except -1 nogil:
    cdef bint valid
    kernel.load(grid)
    if two_threads:
        with gil:
            valid = all(on_both_fronts(partial(pack_bands, list(range(BANDS))), kernel))
    else:
        valid = pack_rows(kernel, FORWARD, -1, kernel.block_rows + 1)
    kernel.valid_cells = valid * grid.rows * grid.columns
    return 0


cdef int pack_rows(Kernel kernel, int end, Py_ssize_t first, Py_ssize_t stop) except -1 nogil:
    cdef Py_ssize_t row
    for row in range(first, stop):
        if not kernel.pack_row(&kernel.fronts[end], row):
            return False
    return True


cdef int seed(Kernel kernel, int end, Cell cell) except -1 nogil:
    cdef Front* front = &kernel.fronts[end]
    front.colour = colour_at(kernel.grid, cell) & 1
    kernel.seed(front, cell)
    return count_work(kernel, front, 1)


cdef int64_t search_forward(Kernel kernel, Cell goal, int64_t limit) except -2 nogil:
    cdef Front* front = &kernel.fronts[FORWARD]
    cdef bint has_goal = contains(kernel.grid, goal)
    cdef int outcome
    while True:
        outcome = kernel.advance(front)
        if has_goal and kernel.is_settled(goal):
            return front.level
        if outcome == EXHAUSTED or front.level == limit:
            return UNREACHABLE


cdef int64_t least_cost(
    Kernel kernel, Cell start, Cell goal, bint two_threads, int needless_colour
) except -2 nogil:
    cdef Grid grid = kernel.grid
    if colour_at(grid, start) == BLANK:
        return UNREACHABLE
    seed(kernel, FORWARD, start)

    # A blank goal is one spell from its cheapest coloured neighbour.
    cdef bint blank_goal = colour_at(grid, goal) == BLANK
    cdef Cell ends[4]
    cdef int count = 0, side
    for side in range(4 if blank_goal else 1):
        ends[count] = neighbour(goal, side) if blank_goal else goal
        count += colour_at(grid, ends[count]) not in (BLANK, needless_colour)
    if count == 0:
        return UNREACHABLE
    for side in range(1, count):
        if colour_at(grid, ends[side]) != colour_at(grid, ends[0]):
            # A front needs starts of one colour, so this goal cannot have one.
            return search_forward(kernel, goal, NO_LIMIT)
    for side in range(count):
        seed(kernel, BACKWARD, ends[side])

    if two_threads and raise_fences(kernel, start, goal) and not reach_fence_together(kernel):
        return UNREACHABLE
    cdef int64_t cost = meet(kernel)
    return cost + SPELL_COST if blank_goal and cost != UNREACHABLE else cost


cdef int64_t meet(Kernel kernel) except -2 nogil:
    """Advance the fronts, one level at a time, until they share a cell.

    With the levels adding up to s, a shared cell proves a route of at most s, and
    a route of at most s - 1 forces a shared cell. So at the first one the cost is
    s or s - 1, and parity tells which. docs/algorithms.md has the proof.
    """
    cdef Front* front = &kernel.fronts[FORWARD]
    cdef Front* other = &kernel.fronts[BACKWARD]
    cdef int outcome
    cdef bint exhausted = False
    while True:
        outcome = kernel.advance(front)
        if outcome == MET:
            return front.level + other.level - (front.colour != other.colour)
        exhausted |= outcome == EXHAUSTED
        if exhausted and not other.mid_level:
            return UNREACHABLE
        # Turns last a while, so that a front stays in the cache.
        if other.mid_level or front.work > other.work + other.work // 16 + 64:
            front, other = other, front


cdef int reach_fence_together(Kernel kernel) except -1 with gil:
    """Give each front a thread until their fences stand side by side. False if one dies out."""
    try:
        on_both_fronts(reach_fence, kernel)
    except Cancelled:
        kernel.cancelled = False
        return False
    return True


def on_both_fronts(job, Kernel kernel not None):
    return run_together([partial(job, kernel, end) for end in (FORWARD, BACKWARD)], kernel.cancel)


def pack_bands(list bands, Kernel kernel not None, int end):
    """Take bands from this front's end of the list, so that a late thread packs fewer."""
    cdef Py_ssize_t band, rows = kernel.block_rows + 2
    cdef bint valid = True
    while valid and bands:
        band = bands.pop(0 if end == FORWARD else len(bands) - 1)
        with nogil:
            valid = pack_rows(kernel, end, rows * band // BANDS - 1, rows * (band + 1) // BANDS - 1)
    return valid


def reach_fence(Kernel kernel not None, int end):
    cdef Front* front = &kernel.fronts[end]
    cdef int outcome = LEVEL_DONE
    front.obeys_fence = True
    with nogil:
        while outcome == LEVEL_DONE or (outcome == FENCED and move_fence(kernel, end)):
            outcome = kernel.advance(front)
    front.obeys_fence = False
    if outcome == EXHAUSTED:
        raise Cancelled
