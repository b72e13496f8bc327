"""The tile kernel: the same levels as the flat one, 256 cells at a time.

By parity, one bit a cell is all the state. At the start of a level, the settled
cells of its colour cost at least 2 less. So a level is two set operations:

1. cast: settle the blanks beside a settled cell of this colour;
2. flood: settle the cells of this colour beside any settled cell, until none is left.

A tile is queued only while it has a cell due. Import this module only where AVX2 runs.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .grid cimport RED, YELLOW, Cell, is_kept
from .kernel cimport (
    BACKWARD, EXHAUSTED, FENCED, FORWARD, LEVEL_DONE, MET,
    Front, Kernel, begin_level, count_work, prefetch, spread_stride,
)
from .queue cimport Queue, clear, length, push, reserve
from .tile_avx2 cimport (
    SIDE, WHOLE_RIM, Cells, Rim, beside, both, cells_of, either, is_subset, lower_bytes,
    lowest_bit, one_cell, overlap, rim_of, senders_sides, spread, to_above, to_below, to_left,
    to_right, without,
)
from .tile_ledger cimport (
    LEVELS_PER_PAGE, Page, Residues, clear_page, note_residue, post_page, residue_of,
)
from .tile_terrain cimport Terrain, find_rims, read_terrain

cdef enum:
    BATCH = 16  # times four sides is one bit each in a word
    LOOKAHEAD = 4
    CAST_LOOKAHEAD = 12
    PACKED_AT_ONCE = 128

# What one front knows of a tile. All zero is a tile that it has not touched.
cdef struct Progress:
    Cells settled
    Rim touched       # the rim cells that have a settled cell across the edge
    Rim ignores       # the rim cells where a touch need not queue it; all, once queued
    int64_t page_end  # the first level past its page of the ledger
    uint8_t queued_next
    uint8_t fenced


@cython.final
cdef class TileKernel(Kernel):
    # Each points at tile 0, 0 of a grid with a border that ignores every touch.
    cdef Terrain* terrain
    cdef Progress* progress[2]
    cdef Page* ledger  # only when costs are kept
    cdef Residues* residues  # only when those are kept
    cdef Py_ssize_t stride

    def __cinit__(self):
        self.block_side = SIDE

    cdef int lay_out(self) except -1 nogil:
        cdef Py_ssize_t stride = spread_stride(self.block_columns + 1)
        cdef Py_ssize_t count = (self.block_rows + 2) * stride
        cdef Py_ssize_t pages = count * is_kept(self.costs), residues = count * self.keeps_residues
        cdef Page* ledger = <Page*>self.scratch(
            pages * sizeof(Page)
            + residues * sizeof(Residues)
            + count * (2 * sizeof(Progress) + sizeof(Terrain))
        )
        cdef Progress* progress = <Progress*>(<Residues*>(ledger + pages) + residues)
        self.stride = stride
        self.ledger = ledger + stride if pages else NULL
        self.residues = <Residues*>(ledger + pages) + stride if residues else NULL
        self.progress[FORWARD] = progress + stride
        self.progress[BACKWARD] = progress + count + stride
        self.terrain = <Terrain*>(progress + 2 * count) + stride
        return 0

    cdef int pack_row(self, Front* front, Py_ssize_t row) except -1 nogil:
        cdef Py_ssize_t columns = self.block_columns if 0 <= row < self.block_rows else 0
        cdef Py_ssize_t origin = row * self.stride, first = 0, stop, column
        cdef bint valid = True
        while first < self.stride:
            stop = min(first + PACKED_AT_ONCE, self.stride)
            for column in range(first, stop):
                reset(&self.progress[FORWARD][origin + column], column < columns)
                reset(&self.progress[BACKWARD][origin + column], column < columns)
            if self.residues != NULL:
                memset(&self.residues[origin + first], 0, (stop - first) * sizeof(Residues))
            for column in range(first, min(stop, columns)):
                valid &= read_terrain(&self.terrain[origin + column], self.grid, row, column)
            # A loop of its own: reading a set straight after its narrow stores would stall.
            for column in range(first, min(stop, columns)):
                find_rims(&self.terrain[origin + column], column > 0)
            count_work(self, front, 4 * (stop - first))
            first = stop
        return valid

    cdef int seed(self, Front* front, Cell cell) except -1 nogil:
        cdef Progress* tile = &self.progress[front.end][self.tile_of(cell)]
        tile.settled = either(tile.settled, cell_in_tile(cell))
        if tile.ignores != WHOLE_RIM:
            tile.ignores = WHOLE_RIM
            push(&front.queues[front.colour], self.tile_of(cell))
        return 0

    cdef int advance(self, Front* front) except -1 nogil:
        cdef int outcome = LEVEL_DONE
        if not front.mid_level:
            begin_level(front)
            self.cast_spells(front)
        cdef Queue* queue = &front.queues[front.colour]
        while outcome == LEVEL_DONE and length(queue):
            outcome = self.flood_batch(front)
        if outcome != LEVEL_DONE:
            return outcome
        clear(queue)
        front.mid_level = False
        return LEVEL_DONE if length(&front.queues[1 - front.colour]) else EXHAUSTED

    cdef inline void cast_spells(self, Front* front) noexcept nogil:
        """Runs over every tile before any flood, whose cells must not cast until two levels on."""
        cdef int colour = front.colour
        cdef Py_ssize_t* entry = front.queues[colour].head
        cdef Py_ssize_t* end = front.queues[colour].tail
        cdef Progress* progress = self.progress[front.end]
        cdef const Terrain* terrains = self.terrain
        cdef Progress* tile
        cdef const Terrain* terrain
        cdef Cells reach
        while entry != end:
            if end - entry > CAST_LOOKAHEAD:
                prefetch(&progress[entry[CAST_LOOKAHEAD]])
                prefetch(&terrains[entry[CAST_LOOKAHEAD]])
                prefetch(&terrains[entry[CAST_LOOKAHEAD]].facing[YELLOW])
            tile, terrain = &progress[entry[0]], &terrains[entry[0]]
            reach = either(
                beside(both(tile.settled, terrain.colours[colour])),
                cells_of(tile.touched & terrain.facing[colour]),
            )
            tile.settled = either(tile.settled, without(reach, coloured(terrain)))
            tile.ignores = WHOLE_RIM
            tile.queued_next = False
            entry += 1

    cdef inline int flood_batch(self, Front* front) except -1 nogil:
        """Visit some queued tiles, and queue those that have more to do now or next level."""
        cdef int colour = front.colour
        cdef Queue* queue = &front.queues[colour]
        cdef Queue* next_queue = &front.queues[1 - colour]
        reserve(queue, 4 * BATCH)
        reserve(next_queue, BATCH)

        cdef Progress* progress = self.progress[front.end]
        cdef const Progress* rival = self.progress[1 - front.end]
        cdef const Terrain* terrains = self.terrain
        cdef Py_ssize_t stride = self.stride
        cdef const Py_ssize_t* entries = queue.head
        cdef Py_ssize_t waiting = length(queue), visits = 0, index
        cdef Py_ssize_t* next_tail = next_queue.tail
        cdef uint64_t woken = 0  # for each visit, a bit for each side
        cdef int outcome = LEVEL_DONE
        cdef Progress* tile
        cdef const Terrain* terrain
        cdef Cells before
        cdef Rim rim
        cdef bint more_due
        while visits < min(waiting, <Py_ssize_t>BATCH):
            if visits + LOOKAHEAD < waiting:
                index = entries[visits + LOOKAHEAD]
                prefetch(&progress[index])
                prefetch(&rival[index])
                prefetch(&progress[index - stride])
                prefetch(&progress[index + stride])
                prefetch(&terrains[index])
                prefetch(&terrains[index].facing[YELLOW])
            index = entries[visits]
            tile = &progress[index]
            if tile.fenced and front.obeys_fence:
                outcome = FENCED
                break
            before = tile.settled
            terrain = &terrains[index]
            more_due = flood(tile, terrain, colour)
            if self.ledger != NULL:
                self.record(index, front.level)
            elif self.residues != NULL:
                note_residue(&self.residues[index], without(tile.settled, before), front.level)
            elif overlap(tile.settled, rival[index].settled):
                return MET

            rim = rim_of(tile.settled)
            more_due |= tile.touched & ~rim & (terrain.facing[RED] | terrain.facing[YELLOW]) != 0
            next_tail[0] = index
            next_tail += more_due > tile.queued_next
            tile.queued_next |= more_due
            # A tile queued for the next level comes back in this one only for this colour.
            tile.ignores = rim | tile.touched | (~terrain.rims[colour] & -(<Rim>tile.queued_next))
            woken |= senders_sides(touch_neighbours(tile, rim, stride)) << 4 * visits
            visits += 1

        next_queue.tail = next_tail
        queue.head += visits
        queue_woken(queue, progress, entries, woken, stride)
        count_work(self, front, visits)
        return outcome

    cdef inline void record(self, Py_ssize_t index, int64_t level) noexcept nogil:
        cdef Progress* tile = &self.progress[FORWARD][index]
        if level >= tile.page_end:
            self.post(index)
            clear_page(&self.ledger[index])
            tile.page_end = level + LEVELS_PER_PAGE
        cdef uint8_t offset = <uint8_t>(level + LEVELS_PER_PAGE - tile.page_end)
        lower_bytes(self.ledger[index].offsets, &tile.settled, offset)

    cdef void post(self, Py_ssize_t index) noexcept nogil:
        cdef int64_t page_end = self.progress[FORWARD][index].page_end
        cdef Cell corner
        if page_end:
            corner = Cell(index // self.stride * SIDE, index % self.stride * SIDE)
            post_page(
                &self.ledger[index], page_end - LEVELS_PER_PAGE, self.costs, self.grid, corner
            )

    cdef int finish_costs(self) except -1 nogil:
        cdef Py_ssize_t index
        for index in range(self.block_rows * self.stride if self.ledger != NULL else 0):
            self.post(index)
            count_work(self, &self.fronts[FORWARD], 8)
        return 0

    cdef bint is_settled(self, Cell cell) noexcept nogil:
        cdef Py_ssize_t tile = self.tile_of(cell)
        return overlap(
            either(self.progress[FORWARD][tile].settled, self.progress[BACKWARD][tile].settled),
            cell_in_tile(cell),
        )

    cdef int residue(self, Cell cell) noexcept nogil:
        return residue_of(&self.residues[self.tile_of(cell)], cell_in_tile(cell))

    cdef void set_fence(self, Cell block, bint fenced) noexcept nogil:
        cdef int end
        for end in range(2):
            self.progress[end][block.row * self.stride + block.column].fenced = fenced

    cdef inline Py_ssize_t tile_of(self, Cell cell) noexcept nogil:
        return cell.row // SIDE * self.stride + cell.column // SIDE


cdef inline bint flood(Progress* tile, const Terrain* terrain, int colour) noexcept nogil:
    """Settle all of `colour` in reach. Return whether that leaves a cell due at a later level."""
    cdef Cells open_cells = without(terrain.colours[colour], tile.settled)
    cdef Cells reach = either(beside(tile.settled), cells_of(tile.touched))
    cdef Cells flooded = both(reach, open_cells)
    cdef Cells grown
    while True:
        # Several steps to a test: a step is cheaper than a wrong guess at the loop's end.
        flooded = spread(spread(flooded, open_cells), open_cells)
        grown = both(beside(flooded), open_cells)
        if is_subset(grown, flooded):
            break
        flooded = either(flooded, grown)
    tile.settled = either(tile.settled, flooded)
    cdef Cells due = either(
        beside(both(tile.settled, coloured(terrain))), both(reach, terrain.colours[1 - colour])
    )
    return not is_subset(due, tile.settled)


cdef inline Rim touch_neighbours(Progress* tile, Rim rim, Py_ssize_t stride) noexcept nogil:
    """Returns the touched cells that call for a visit in this level, on their tiles' rims."""
    return (
        touch(tile - stride, to_above(rim))
        | touch(tile - 1, to_left(rim))
        | touch(tile + 1, to_right(rim))
        | touch(tile + stride, to_below(rim))
    )


cdef inline Rim touch(Progress* tile, Rim cells) noexcept nogil:
    tile.touched |= cells
    return cells & ~tile.ignores


cdef inline void queue_woken(
    Queue* queue, Progress* progress, const Py_ssize_t* visited, uint64_t woken, Py_ssize_t stride
) noexcept nogil:
    cdef Py_ssize_t steps[4]
    cdef Py_ssize_t* tail = queue.tail
    cdef Py_ssize_t index
    cdef int bit
    steps[:] = [-stride, -1, 1, stride]
    while woken:
        bit = lowest_bit(woken)
        woken &= woken - 1
        index = tail[0] = visited[bit >> 2] + steps[bit & 3]
        tail += progress[index].ignores != WHOLE_RIM
        progress[index].ignores = WHOLE_RIM
    queue.tail = tail


cdef inline void reset(Progress* tile, bint on_board) noexcept nogil:
    memset(tile, 0, sizeof(Progress))
    tile.ignores = 0 if on_board else WHOLE_RIM


cdef inline Cells coloured(const Terrain* terrain) noexcept nogil:
    return either(terrain.colours[RED], terrain.colours[YELLOW])


cdef inline Cells cell_in_tile(Cell cell) noexcept nogil:
    return one_cell(<int>(cell.row % SIDE), <int>(cell.column % SIDE))
