"""The tile kernel: the same levels as the flat one, 256 cells at a time.

By parity, one bit a cell is all the state. At the start of a level, the settled
cells of its colour cost at least 2 less. So a level is two set operations:

1. cast: settle the blanks beside a settled cell of this colour;
2. flood: settle the cells of this colour beside any settled cell, until none is left.

A tile is queued only while it has a cell due. docs/kernels.md draws each word used here.
This file is compiled once for each back end; import each only where it runs.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from .grid cimport RED, YELLOW, Area, Cell
from .landmarks cimport Span, last_useful_level
from .ledger cimport LEVELS_PER_PAGE, PAGE_PLANES, RESIDUE_PLANES, post_page, write_planes
from .memory cimport FORWARD
from .packed cimport PackedBoard, area_of
from .platform cimport lowest_bit, prefetch
from .queue cimport Queue, clear, length, push, reserve
from .terrain cimport Terrain, coloured, read_block, tiles_of
from .vectors.contract cimport (
    SIDE, TILE_CELLS, WHOLE_RIM, Cells, Rim, beside, both, bytes_of, cells_of, either, is_subset,
    overlap, rim_of, senders_sides, spread, to_above, to_below, to_left, to_right, without,
)
from .vectors.probe cimport results_on
from .workspace cimport (
    EXHAUSTED, LEVEL_DONE, MET, STOPPED, Front, Keeps, Workspace,
    begin_level, colour_of_odd_levels, count_work, has_met, note_meeting,
)

cdef enum:
    BATCH = 16  # times four sides is one bit each in a word
    LOOKAHEAD = 4
    CAST_LOOKAHEAD = 12
    GATED = -1

# Why a tile's newly settled cells have to be noted.
cdef enum:
    FOR_LEDGER = 1
    FOR_MEETING = 2

# What one front knows of a tile.
cdef struct Progress:
    Cells settled
    Rim touched         # the rim cells that have a settled cell across the edge
    Rim ignores         # the rim cells where a touch need not queue it; all, once queued
    int64_t open_until  # a visit at a later level must pass the gate first
    uint8_t queued_next
    uint8_t watched
    uint8_t posted      # whether the cost map holds a page of it


def probe(bytes data not None):
    return results_on(data.ljust(TILE_CELLS))


@cython.final
cdef class TileBoard(PackedBoard):
    """`packed` is a Terrain for each tile."""

    cdef int64_t rows, columns, stride  # in tiles

    cdef size_t lay_out(self) noexcept nogil:
        cdef Area tiles = tiles_of(Area(0, 0, self.grid.rows, self.grid.columns))
        self.rows, self.columns, self.stride = tiles.bottom, tiles.right, tiles.right + 1
        if self.stride >= 64:  # so that no column or diagonal crowds into a few cache sets
            self.stride = (self.stride + 4) // 8 * 8 + 3
        self.tiles = self.rows * self.stride
        return self.tiles * sizeof(Terrain)

    cdef bint pack(self, Area area) noexcept nogil:
        return read_block(<Terrain*>self.packed, self.stride, self.grid, tiles_of(area))


@cython.final
cdef class TileWorkspace(Workspace):
    # Each points at tile 0, 0. Progress has a border, which ignores every touch.
    cdef const Terrain* terrain
    cdef Progress* progress[2]
    cdef Cells* ledger[2]
    cdef int64_t planes  # that each tile has in the ledger
    cdef int64_t rows, columns, stride

    cdef int lay_out(self) except -1 nogil:
        self.terrain = <Terrain*>self.board.packed
        self.rows, self.columns = (<TileBoard>self.board).rows, (<TileBoard>self.board).columns
        self.stride = (<TileBoard>self.board).stride
        self.planes = (
            PAGE_PLANES if self.keeps == Keeps.COSTS
            else RESIDUE_PLANES if self.keeps == Keeps.RESIDUES
            else 0
        )
        cdef int64_t tiles = self.rows * self.stride, bordered = tiles + 2 * self.stride
        cdef Progress* memory
        cdef int end
        for end in range(1 if self.keeps == Keeps.COSTS else 2):
            memory = <Progress*>self.front_memory(
                end, bordered * sizeof(Progress) + tiles * self.planes * sizeof(Cells)
            )
            self.progress[end], self.ledger[end] = memory + self.stride, <Cells*>(memory + bordered)
        return 0

    cdef int clear_block(self, Front* front, Cell block) except -1 nogil:
        cdef Area tiles = tiles_of(area_of(self.board, block))
        cdef Progress* line
        cdef int64_t row, column
        for row in range(tiles.top - (tiles.top == 0), tiles.bottom + (tiles.bottom == self.rows)):
            line = self.progress[front.end] + row * self.stride
            for column in range(tiles.left, tiles.right):
                reset(&line[column], 0 if 0 <= row < self.rows else WHOLE_RIM)
            if tiles.left == 0 <= row:
                reset(line - 1, WHOLE_RIM)
            if tiles.right == self.columns:
                reset(line + self.columns, WHOLE_RIM)
        return 0

    cdef void open_block(self, Front* front, Area area, bint shared) noexcept nogil:
        cdef Area tiles = tiles_of(area)
        cdef int64_t row, index
        cdef Progress* tile
        for row in range(tiles.top, tiles.bottom):
            for index in range(row * self.stride + tiles.left, row * self.stride + tiles.right):
                tile = &self.progress[front.end][index]
                tile.watched = FOR_LEDGER * (self.keeps != Keeps.NOTHING) | FOR_MEETING * shared
                if shared:
                    self.progress[1 - front.end][index].watched = tile.watched
                if self.keeps == Keeps.RESIDUES:
                    memset(self.planes_of(front.end, index), 0, RESIDUE_PLANES * sizeof(Cells))
                if self.keeps != Keeps.COSTS and self.guide.tiles == NULL:
                    tile.open_until = INT64_MAX

    cdef int seed(self, Front* front, Cell cell) except -1 nogil:
        cdef int64_t index = self.tile_of(cell)
        cdef Progress* tile = &self.progress[front.end][index]
        cdef Cells before = tile.settled
        (<uint8_t*>&tile.settled)[bit_of(cell) >> 3] |= 1 << (bit_of(cell) & 7)
        self.note(front, index, without(tile.settled, before))
        if tile.ignores != WHOLE_RIM:
            tile.ignores = WHOLE_RIM
            push(&front.queues[front.colour], index)
        return 0

    cdef int advance(self, Front* front) except -1 nogil:
        if not front.mid_level:
            begin_level(front)
            self.cast_spells(front)
        cdef Queue* queue = &front.queues[front.colour]
        while not has_met(self):
            if not length(queue):
                clear(queue)
                front.mid_level = False
                return LEVEL_DONE if length(&front.queues[1 - front.colour]) else EXHAUSTED
            if self.flood_batch(front) and not self.pass_gate(front, queue.head[0]):
                return STOPPED
        return MET

    cdef inline int cast_spells(self, Front* front) except -1 nogil:
        """Runs over every tile before any flood, whose cells must not cast until two levels on."""
        cdef int colour = front.colour
        cdef int64_t* entry = front.queues[colour].head
        cdef int64_t* end = front.queues[colour].tail
        cdef Progress* progress = self.progress[front.end]
        cdef const Terrain* terrains = self.terrain
        cdef Progress* tile
        cdef const Terrain* terrain
        cdef Cells reach, painted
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
            painted = without(reach, coloured(terrain))
            if tile.watched:
                self.note(front, entry[0], without(painted, tile.settled))
            tile.settled = either(tile.settled, painted)
            tile.ignores = WHOLE_RIM
            tile.queued_next = False
            entry += 1
        return 0

    cdef inline bint flood_batch(self, Front* front) except -1 nogil:
        """Visit some queued tiles, and queue those that have more to do now or next level.

        Returns whether it stopped at a gate.
        """
        cdef int colour = front.colour
        cdef Queue* queue = &front.queues[colour]
        cdef Queue* next_queue = &front.queues[1 - colour]
        reserve(queue, 4 * BATCH)
        reserve(next_queue, BATCH)

        cdef Progress* progress = self.progress[front.end]
        cdef const Terrain* terrains = self.terrain
        cdef const int64_t* entries = queue.head
        cdef int64_t stride = self.stride, level = front.level, index
        cdef int64_t waiting = length(queue), most = min(waiting, <int64_t>BATCH), visits = 0
        cdef int64_t* next_tail = next_queue.tail
        cdef uint64_t woken = 0  # for each visit, a bit for each side
        cdef Progress* tile
        cdef const Terrain* terrain
        cdef Cells flooded
        cdef Rim rim
        cdef bint more_due
        while visits < most:
            if visits + LOOKAHEAD < waiting:
                index = entries[visits + LOOKAHEAD]
                prefetch(&progress[index])
                prefetch(&progress[index - stride])
                prefetch(&progress[index + stride])
                prefetch(&terrains[index])
                prefetch(&terrains[index].facing[YELLOW])
            index = entries[visits]
            tile, terrain = &progress[index], &terrains[index]
            if level > tile.open_until:
                break
            more_due = flood(tile, terrain, colour, &flooded)
            rim = rim_of(tile.settled)
            more_due |= tile.touched & ~rim & (terrain.facing[RED] | terrain.facing[YELLOW]) != 0
            next_tail[0] = index
            next_tail += more_due > tile.queued_next
            tile.queued_next |= more_due
            # A tile queued for the next level comes back in this one only for this colour.
            tile.ignores = rim | tile.touched | (~terrain.rims[colour] & -(<Rim>tile.queued_next))
            woken |= senders_sides(touch_neighbours(tile, rim, stride)) << 4 * visits
            visits += 1
            if tile.watched:
                self.note(front, index, flooded)

        next_queue.tail = next_tail
        queue.head += visits
        queue_woken(queue, progress, entries, woken, stride)
        count_work(self, front, visits)
        return visits < most

    cdef inline int note(self, Front* front, int64_t index, Cells cells) except -1 nogil:
        """Record cells that have just been settled."""
        cdef Span* span
        if self.keeps == Keeps.RESIDUES:
            write_planes(self.planes_of(front.end, index), front.level >> 1 & 3, cells)
        elif self.keeps == Keeps.COSTS:
            write_planes(self.planes_of(FORWARD, index), front.level & LEVELS_PER_PAGE - 1, cells)
        elif self.keeps == Keeps.SPANS and front.end == FORWARD and overlap(cells, cells):
            span = &self.spans[index]
            span.least, span.greatest = min(span.least, <int32_t>front.level), <int32_t>front.level
        if self.progress[front.end][index].watched & FOR_MEETING:
            if overlap(cells, self.progress[1 - front.end][index].settled):
                cells = both(cells, self.progress[1 - front.end][index].settled)
                self.note_meetings(front, self.corner_of(index), &cells)
        return 0

    cdef int note_meetings(self, Front* front, Cell corner, const Cells* cells) except -1 nogil:
        cdef uint64_t words[4]
        cdef int word, at
        memcpy(words, cells, sizeof(Cells))
        for word in range(4):
            while words[word]:
                at = 64 * word + lowest_bit(words[word])
                words[word] &= words[word] - 1
                note_meeting(self, front, Cell(corner.row + at // SIDE, corner.column + at % SIDE))
        return 0

    cdef bint pass_gate(self, Front* front, int64_t index) except -1 nogil:
        """Open the queue's first tile to this level, or skip it, unless the front has to stop."""
        cdef int64_t last_level = INT64_MAX
        if self.guide.tiles != NULL:
            last_level = last_useful_level(&self.guide, index)
        if front.level > last_level:
            front.queues[front.colour].head += 1  # it ignores every touch from now on
            return True
        if not self.enter(front, self.corner_of(index)):
            return False
        if self.keeps == Keeps.COSTS:
            if self.progress[FORWARD][index].open_until != GATED:
                self.post(index)
            memset(self.planes_of(FORWARD, index), 0, PAGE_PLANES * sizeof(Cells))
            # Spells are cast before the gate, so the page's last level is left for them.
            last_level = front.level + LEVELS_PER_PAGE - 2
        self.progress[front.end][index].open_until = last_level
        return True

    cdef void write_costs(self, Area area) noexcept nogil:
        cdef Area tiles = tiles_of(area)
        cdef int64_t row, index
        for row in range(tiles.top, tiles.bottom):
            for index in range(row * self.stride + tiles.left, row * self.stride + tiles.right):
                self.post(index)

    cdef void post(self, int64_t index) noexcept nogil:
        cdef Progress* tile = &self.progress[FORWARD][index]
        cdef Cells* page = self.planes_of(FORWARD, index)
        page[PAGE_PLANES - 1] = tile.settled
        post_page(
            page,
            tile.open_until + 2 - LEVELS_PER_PAGE,
            self.costs,
            self.board.grid,
            self.corner_of(index),
            tile.posted or not self.costs_are_new,
        )
        tile.posted = True

    cdef void read_residues(
        self, int end, Area area, uint8_t* residues, int64_t width
    ) noexcept nogil:
        cdef int odd = colour_of_odd_levels(&self.fronts[end])
        cdef Area tiles = tiles_of(area)
        cdef int64_t tile_row, tile_column, top, left, row, index
        cdef Cells planes[8]
        cdef uint8_t entries[TILE_CELLS]
        memset(planes, 0, sizeof(planes))
        for tile_row in range(tiles.top, tiles.bottom):
            for tile_column in range(tiles.left, tiles.right):
                top, left = tile_row * SIDE, tile_column * SIDE
                index = tile_row * self.stride + tile_column
                planes[3] = both(self.progress[end][index].settled, coloured(&self.terrain[index]))
                planes[2] = both(planes[3], self.planes_of(end, index)[1])
                planes[1] = both(planes[3], self.planes_of(end, index)[0])
                planes[0] = both(planes[3], self.terrain[index].colours[odd])
                bytes_of(planes, entries)
                for row in range(min(area.bottom - top, <int64_t>SIDE)):
                    memcpy(
                        residues + (top + row - area.top) * width + left - area.left,
                        entries + row * SIDE,
                        min(area.right - left, <int64_t>SIDE),
                    )

    cdef inline Cells* planes_of(self, int end, int64_t index) noexcept nogil:
        return self.ledger[end] + index * self.planes

    cdef inline int64_t tile_of(self, Cell cell) noexcept nogil:
        return (cell.row >> 4) * self.stride + (cell.column >> 4)

    cdef inline Cell corner_of(self, int64_t index) noexcept nogil:
        return Cell(index // self.stride * SIDE, index % self.stride * SIDE)


cdef inline bint flood(
    Progress* tile, const Terrain* terrain, int colour, Cells* newly_settled
) noexcept nogil:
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
    tile.settled, newly_settled[0] = either(tile.settled, flooded), flooded
    cdef Cells due = either(
        beside(both(tile.settled, coloured(terrain))), both(reach, terrain.colours[1 - colour])
    )
    return not is_subset(due, tile.settled)


cdef inline Rim touch_neighbours(Progress* tile, Rim rim, int64_t stride) noexcept nogil:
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
    Queue* queue, Progress* progress, const int64_t* visited, uint64_t woken, int64_t stride
) noexcept nogil:
    cdef int64_t steps[4]
    cdef int64_t* tail = queue.tail
    cdef int64_t index
    cdef int bit
    steps[:] = [-stride, -1, 1, stride]
    while woken:
        bit = lowest_bit(woken)
        woken &= woken - 1
        index = tail[0] = visited[bit >> 2] + steps[bit & 3]
        tail += progress[index].ignores != WHOLE_RIM
        progress[index].ignores = WHOLE_RIM
    queue.tail = tail


cdef inline void reset(Progress* tile, Rim ignores) noexcept nogil:
    memset(tile, 0, sizeof(Progress))
    tile.ignores, tile.open_until = ignores, GATED


cdef inline int bit_of(Cell cell) noexcept nogil:
    return (cell.row & SIDE - 1) * SIDE + (cell.column & SIDE - 1)
