"""The tile kernel: the same levels as the flat one, 256 cells at a time.

By parity, one bit a cell is all the state. At the start of a level, the settled
cells of its colour cost at least 2 less. So a level is two set operations:

1. cast: settle the blanks beside a settled cell of this colour;
2. flood: settle the cells of this colour beside any settled cell, until none is left.

Only tiles that are awake take part. Import this module only where AVX2 runs.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from .grid cimport BLANK, RED, YELLOW, Cell, is_kept, lower_cost
from .kernel cimport (
    BACKWARD, EXHAUSTED, FENCED, FORWARD, LEVEL_DONE, MET,
    Front, Kernel, begin_level, count_work, prefetch,
)
from .queue cimport Queue, clear, length, push, reserve
from .tile_avx2 cimport (
    Cells, Rim, beside, both, cells_of, either, is_subset, lower_eight_costs,
    lowest_bit, occupied_half_rows, one_cell, overlap, read_colours, rim_of,
    run_right, to_above, to_below, to_left, to_right, top_left, without,
)

cdef enum:
    SIDE = 16
    BATCH = 128
    LOOKAHEAD = 4
    LONGEST_MOVE = 3  # a spell and a change of colour: a cell causes nothing later than that

cdef Rim WHOLE_RIM = ~(<Rim>0)

# What a tile holds. Cells past the board's edge are blank, and lead nowhere.
cdef struct Terrain:
    Cells colours[2]
    Rim rims[2]     # the rim cells of each colour
    Rim facing[2]   # the rim cells that have each colour across the edge

# What one front knows of a tile. All zero is a tile asleep and untouched.
cdef struct Progress:
    Cells settled
    Rim touched       # the rim cells that have a settled cell across the edge
    Rim touched_seen  # the same at the last visit
    Rim ignores       # the rim cells where a touch need not queue the tile
    uint8_t life      # levels for which a recent change can still have effect
    uint8_t queued_next
    uint8_t fenced


@cython.final
cdef class TileKernel(Kernel):
    # Each points at tile 0, 0 of a grid with a border that ignores every touch.
    cdef Terrain* terrain
    cdef Progress* progress[2]
    cdef Py_ssize_t stride

    def __cinit__(self):
        self.block_side = SIDE

    cdef int pack(self) except -1 nogil:
        cdef Py_ssize_t rows = (self.grid.rows + SIDE - 1) // SIDE
        cdef Py_ssize_t columns = (self.grid.columns + SIDE - 1) // SIDE
        cdef Py_ssize_t stride = columns + 1
        cdef Py_ssize_t count = (rows + 2) * stride
        cdef Progress* memory = <Progress*>self.scratch(
            count * (2 * sizeof(Progress) + sizeof(Terrain))
        )
        self.stride = stride
        self.progress[FORWARD] = memory + stride
        self.progress[BACKWARD] = memory + count + stride
        self.terrain = <Terrain*>(memory + 2 * count) + stride

        cdef Py_ssize_t row, column, tile
        cdef bint on_board
        for row in range(-1, rows + 1):
            for column in range(stride):
                tile = row * stride + column
                on_board = 0 <= row < rows and column < columns
                reset(&self.progress[FORWARD][tile], on_board)
                reset(&self.progress[BACKWARD][tile], on_board)
                if on_board:
                    self.read_tile(&self.terrain[tile], row * SIDE, column * SIDE)
                else:
                    memset(&self.terrain[tile], 0, sizeof(Terrain))
                # One row behind: reading a set straight after its narrow stores would stall.
                if row > 0 and column < columns:
                    find_rims(&self.terrain[tile - stride], stride)
                count_work(self, &self.fronts[FORWARD], 4)
        return 0

    cdef inline void read_tile(self, Terrain* tile, Py_ssize_t top, Py_ssize_t left) noexcept nogil:
        cdef const int8_t* cells = self.grid.cells + top * self.grid.stride + left
        cdef Py_ssize_t rows = min(self.grid.rows - top, <Py_ssize_t>SIDE)
        cdef Py_ssize_t columns = min(self.grid.columns - left, <Py_ssize_t>SIDE)
        cdef Py_ssize_t row
        cdef int8_t padded[SIDE * SIDE]
        if rows == columns == SIDE:
            read_colours(cells, self.grid.stride, tile.colours)
            return
        memset(padded, BLANK, sizeof(padded))
        for row in range(rows):
            memcpy(padded + row * SIDE, cells + row * self.grid.stride, columns)
        read_colours(padded, SIDE, tile.colours)

    cdef inline Py_ssize_t tile_of(self, Cell cell) noexcept nogil:
        return cell.row // SIDE * self.stride + cell.column // SIDE

    cdef int seed(self, Front* front, Cell cell) except -1 nogil:
        cdef Progress* tile = &self.progress[front.end][self.tile_of(cell)]
        tile.settled = either(tile.settled, cell_in_tile(cell))
        tile.life = LONGEST_MOVE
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
            tile, terrain = &progress[entry[0]], &terrains[entry[0]]
            reach = either(
                beside(both(tile.settled, terrain.colours[colour])),
                cells_of(tile.touched & terrain.facing[colour]),
            )
            reach = without(reach, either(terrain.colours[RED], terrain.colours[YELLOW]))
            tile.settled = either(tile.settled, reach)
            tile.ignores = WHOLE_RIM
            tile.queued_next = False
            tile.life -= 1
            entry += 1

    cdef inline int flood_batch(self, Front* front) except -1 nogil:
        """Visit some queued tiles, and queue those that have more to do now or next level."""
        cdef int colour = front.colour
        cdef Queue* queue = &front.queues[colour]
        cdef Queue* next_queue = &front.queues[1 - colour]
        reserve(queue, 4 * BATCH)
        reserve(next_queue, BATCH)

        cdef Progress* progress = self.progress[front.end]
        cdef Progress* rival = self.progress[1 - front.end]
        cdef const Terrain* terrains = self.terrain
        cdef Py_ssize_t stride = self.stride
        cdef bint records = is_kept(self.costs)
        cdef uint8_t obeys_fence = front.obeys_fence
        cdef Py_ssize_t* head = queue.head
        cdef Py_ssize_t* batch_end = head + BATCH
        cdef Py_ssize_t* tail = queue.tail
        cdef Py_ssize_t* next_tail = next_queue.tail
        cdef int outcome = LEVEL_DONE
        cdef Py_ssize_t index
        cdef Progress* tile
        cdef Rim rim
        cdef bint stays_awake
        while head != tail and head != batch_end:
            index = head[0]
            tile = &progress[index]
            if tile.fenced & obeys_fence:
                outcome = FENCED
                break
            head += 1
            stays_awake = flood(tile, terrains[index].colours[colour])
            if records:
                # With one front only, the other's sets serve to hold what is recorded.
                self.record(index, without(tile.settled, rival[index].settled), front.level)
                rival[index].settled = tile.settled
            elif overlap(tile.settled, rival[index].settled):
                outcome = MET
                break

            next_tail[0] = index
            next_tail += stays_awake > tile.queued_next
            tile.queued_next |= stays_awake
            # A tile due next level comes back in this one only for a cell of this colour.
            rim = rim_of(tile.settled)
            tile.ignores = (
                rim | tile.touched | ~terrains[index].rims[colour] & -(<Rim>tile.queued_next)
            )
            tail = touch(progress, index - stride, to_above(rim), tail)
            tail = touch(progress, index - 1, to_left(rim), tail)
            tail = touch(progress, index + 1, to_right(rim), tail)
            tail = touch(progress, index + stride, to_below(rim), tail)

        count_work(self, front, head - queue.head)
        queue.head, queue.tail, next_queue.tail = head, tail, next_tail
        return outcome

    cdef inline void record(self, Py_ssize_t tile, Cells cells, int64_t cost) noexcept nogil:
        cdef Py_ssize_t width = self.grid.columns
        cdef Py_ssize_t top = tile // self.stride * SIDE, left = tile % self.stride * SIDE
        cdef int rows = <int>min(self.grid.rows - top, <Py_ssize_t>SIDE)
        cdef int columns = <int>min(width - left, <Py_ssize_t>SIDE)
        cdef bint by_eights = columns == SIDE and self.costs.narrow != NULL
        cells = both(cells, top_left(rows, columns))
        cdef uint32_t half_rows = occupied_half_rows(cells), bits
        cdef Py_ssize_t index
        cdef int half
        while half_rows:
            half = lowest_bit(half_rows)
            half_rows &= half_rows - 1
            index = (top + (half >> 1)) * width + left + 8 * (half & 1)
            bits = (<uint8_t*>&cells)[half]
            if by_eights:
                lower_eight_costs(self.costs.narrow + index, <uint8_t>bits, <int32_t>cost)
                continue
            while bits:
                lower_cost(self.costs, index + lowest_bit(bits), cost)
                bits &= bits - 1

    cdef bint is_settled(self, Cell cell) noexcept nogil:
        cdef Py_ssize_t tile = self.tile_of(cell)
        return overlap(
            either(self.progress[FORWARD][tile].settled, self.progress[BACKWARD][tile].settled),
            cell_in_tile(cell),
        )

    cdef void put_fence(self, Cell block) noexcept nogil:
        cdef int end
        for end in range(2):
            self.progress[end][block.row * self.stride + block.column].fenced = True


cdef inline bint flood(Progress* tile, Cells colour) noexcept nogil:
    """Settle all of `colour` in reach. Return whether a later level may find more here."""
    cdef Cells open_cells = without(colour, tile.settled)
    cdef Cells reach = either(beside(tile.settled), cells_of(tile.touched))
    cdef Cells flooded = both(reach, open_cells)
    cdef bint changed = overlap(reach, open_cells) | (tile.touched != tile.touched_seen)
    cdef Cells around, grown
    while True:
        flooded = run_right(flooded, open_cells)
        flooded = either(flooded, both(beside(flooded), open_cells))
        around = beside(flooded)
        grown = both(around, open_cells)
        if is_subset(grown, flooded):
            break
        flooded = either(flooded, grown)
    tile.settled = either(tile.settled, flooded)
    tile.touched_seen = tile.touched
    tile.life |= LONGEST_MOVE * changed
    return (tile.life != 0) & (not is_subset(either(reach, around), tile.settled))


cdef inline Py_ssize_t* touch(
    Progress* progress, Py_ssize_t index, Rim cells, Py_ssize_t* tail
) noexcept nogil:
    """Hand a rim to the next tile, and queue it if that matters, without a branch."""
    cdef Progress* tile = &progress[index]
    cdef Rim wakes = cells & ~tile.ignores != 0
    tile.touched |= cells
    tile.ignores |= -wakes
    tail[0] = index
    return tail + wakes


cdef inline void reset(Progress* tile, bint on_board) noexcept nogil:
    memset(tile, 0, sizeof(Progress))
    tile.ignores = 0 if on_board else WHOLE_RIM


cdef inline void find_rims(Terrain* tile, Py_ssize_t stride) noexcept nogil:
    """Trade rims with the tiles above and to the left, which have theirs already."""
    cdef Terrain* above = tile - stride
    cdef Terrain* left = tile - 1
    cdef int colour
    cdef Rim rim
    for colour in range(2):
        rim = tile.rims[colour] = rim_of(tile.colours[colour])
        tile.facing[colour] = to_below(above.rims[colour]) | to_right(left.rims[colour])
        above.facing[colour] |= to_above(rim)
        left.facing[colour] |= to_left(rim)


cdef inline Cells cell_in_tile(Cell cell) noexcept nogil:
    return one_cell(<int>(cell.row % SIDE), <int>(cell.column % SIDE))
