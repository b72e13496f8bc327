"""The tile kernel: the same levels as the flat one, 256 cells at a time.

By parity, one bit a cell is all the state. At the start of a level, the settled
cells of its colour cost at least 2 less. So a level is two set operations:

1. cast: open the blanks beside a settled cell of this colour, and the cells of this colour;
2. flood: settle the open cells beside any settled cell, until none is left.

A tile is queued, by its address, only while it has a cell due. visit.pxd has what is done to one.
This file is compiled once for each back end; import each only where it runs.
"""

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport INT32_MAX, int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ...boards.board cimport area_of
from ...boards.reading cimport ROOM_FOR_A_BLOCK, Bytes, note_check, read_cells
from ...grid cimport Area, Cell
from ...runtime.atomics cimport load_relaxed
from ...runtime.checks cimport invariant
from ...runtime.platform cimport lowest_bit, prefetch, unlikely
from ...runtime.queue cimport Queue, clear, length, push, reserve
from ...vectors.contract cimport (
    RIMS_A_WORD, SIDE, TILE_CELLS, Cells, Rim, both, draw_cells, overlap, without,
)
from ...vectors.probe cimport results_on
from ..landmarks cimport Span, last_useful_level
from ..pool cimport QUEUED, Block, find_block
from ..request cimport Keeps
from ..workspace cimport (
    EXHAUSTED, FORWARD, LEVEL_DONE, MET, STOPPED, Front, Workspace,
    begin_level, count_work, has_met, may_go_on, next_queue, note_meeting,
)
from .blocks cimport WHOLE_SIDE, clear_tiles, copy_tiles, link_tiles, read_tiles
from .messages cimport deliver, send_across_boundaries
from .planes cimport LEVELS_PER_PAGE, PAGE_PLANES, RESIDUE_PLANES, catch_up, code_of
from .records cimport clear_planes, flush, read_block_residues, turn_page
from .stages cimport fetch_neighbours, flood, wake
from .tile cimport (
    BORDER_SIZE, FOR_MEETING, FOR_SPAN, NO_LEVEL, Tile, Tiling,
    block_of, corner_of, same_tile_in, tile_in, tiles_along, tiles_in,
)
from .visit cimport Visit, begin_visit, flood_fully, hand_over, settle

cdef enum:
    BATCH = 32  # with a bit of a word for each; more would crowd a 32 KB cache
    FEW = 6  # tiles, too few for a batch to pay
    LOOKAHEAD = 16
    BLOCKS_OF_A_VAST_FRONT = 2000  # it does not stay in a core's own caches

# What a tile's gate says.
cdef enum:
    STOP
    VISIT
    SKIP

DRAW_CELLS = PyCapsule_New(<void*>draw_cells, "draw_cells", NULL)


def probe(bytes data not None):
    return results_on(data.ljust(TILE_CELLS))


@cython.final
cdef class TileWorkspace(Workspace):
    cdef Tiling tiling

    def __cinit__(self):
        self.has_tiles = True

    cdef Py_ssize_t lay_out(self) except -1 nogil:
        cdef Tiling* tiling = &self.tiling
        tiling.planes, tiling.tile_size = 0, sizeof(Tile)
        if self.request.keeps == Keeps.COSTS:
            tiling.planes = PAGE_PLANES
            tiling.tile_size += (PAGE_PLANES + 1) * sizeof(Cells)
        elif self.request.keeps == Keeps.RESIDUES:
            tiling.planes = RESIDUE_PLANES
            tiling.tile_size += RESIDUE_PLANES * sizeof(Cells)
        tiling.rows = tiles_along(self.board.layout.height)
        tiling.columns = tiles_along(self.board.layout.width)
        tiling.row_size = tiling.columns * tiling.tile_size
        return BORDER_SIZE + tiling.rows * tiling.row_size

    cdef void clear_block(self, Block* block) noexcept nogil:
        cdef uint8_t watched = FOR_SPAN if self.request.keeps == Keeps.SPANS else 0
        clear_tiles(&self.tiling, block, area_of(&self.board, block.place), watched)

    cdef int read_block(self, Block* block, const Block* same) except -1 nogil:
        cdef Area area = area_of(&self.board, block.place)
        cdef int8_t room[ROOM_FOR_A_BLOCK]
        self.clear_block(block)
        if same != NULL:
            copy_tiles(&self.tiling, block, area, same)
            return 0
        cdef Bytes cells = read_cells(&self.board, area, room)
        return note_check(&self.board, block.place, read_tiles(&self.tiling, block, area, cells))

    cdef void open_block(self, Block* block) noexcept nogil:
        cdef Area area = area_of(&self.board, block.place)
        cdef bint has_tile_gates = (
            self.request.keeps == Keeps.COSTS or self.request.lower_bounds.tiles != NULL
        )
        link_tiles(&self.tiling, block, area, NO_LEVEL if has_tile_gates else INT32_MAX)
        if self.tiling.planes and not block.was_entered:
            clear_planes(&self.tiling, block, area)

    cdef void close_block(self, Block* block) noexcept nogil:
        cdef int64_t number
        for number in range(self.tiling.rows * self.tiling.columns):
            tile_in(&self.tiling, block, 0, number).open_until = NO_LEVEL

    cdef void watch_block(self, Block* block) noexcept nogil:
        cdef int64_t number
        for number in range(self.tiling.rows * self.tiling.columns):
            tile_in(&self.tiling, block, 0, number).watched |= FOR_MEETING

    cdef void mark_queued_blocks(self, const Front* front, const Queue* queue) noexcept nogil:
        cdef int64_t index
        for index in range(length(queue)):
            block_of(<Tile*>queue.head[index]).state = QUEUED

    cdef void find_rows(self, const Queue* queue, int64_t* rows) noexcept nogil:
        cdef int64_t index, row
        for index in range(length(queue)):
            row = (<Tile*>queue.head[index]).row
            rows[index] = (row * SIDE) >> self.board.layout.row_shift

    cdef int settle_seed(self, Front* front, Block* block, Cell cell) except -1 nogil:
        cdef Area area = area_of(&self.board, block.place)
        cdef Tile* tile = tile_in(
            &self.tiling, block, (cell.row - area.top) // SIDE, (cell.column - area.left) // SIDE
        )
        cdef Cells before = tile.settled
        add_cell(&tile.settled, cell)
        if tile.watched:
            self.note(front, tile, without(tile.settled, before))
        if not tile.queued[front.colour]:
            tile.queued[front.colour] = True
            push(&front.queues[front.colour], <int64_t>tile)
        return 0

    cdef int settle_level(self, Front* front) except -1 nogil:
        return self.empty_queues(front, goes_on=False)

    cdef int settle_levels(self, Front* front) except -1 nogil:
        return self.empty_queues(front, goes_on=True)

    cdef int empty_queues(self, Front* front, bint goes_on) except -1 nogil:
        """On a thin trail a level is one visit, so a call for each would weigh on it."""
        if not front.mid_level:
            begin_tile_level(front)
        cdef Queue* queue = &front.queues[front.colour]
        while not has_met(front):
            if not length(queue):
                clear(queue)
                front.mid_level = False
                if not length(next_queue(front)):
                    return EXHAUSTED
                if not (goes_on and length(next_queue(front)) <= FEW and may_go_on(front)):
                    return LEVEL_DONE
                begin_tile_level(front)
                queue = &front.queues[front.colour]
            if length(queue) <= FEW and gate_level(front) <= (<Tile*>queue.head[0]).open_until:
                visit_singly(self, front)
            elif not self.flood_batch(front):
                return STOPPED
        return MET

    cdef inline bint flood_batch(self, Front* front) except -1 nogil:
        """Visit some queued tiles, and queue those that have more to do now or next level.

        Each stage is a loop of its own, so that the processor works on many tiles at once.
        Returns False if the front has to stop at a gate.
        """
        cdef size_t colour = front.colour
        cdef Queue* queue = &front.queues[colour]
        cdef int64_t* entry = queue.head
        cdef int64_t* stop = entry + min(length(queue), <int64_t>BATCH)
        cdef int64_t* last_cast = entry + front.casters
        cdef int32_t level = gate_level(front)
        cdef int verdict
        cdef Visit visits[BATCH]
        cdef Visit* visit = visits
        cdef int64_t* last_fetch = queue.tail - LOOKAHEAD
        while entry != stop:
            # With no call in it, this loop keeps its constants in registers.
            while entry != stop and level <= (<Tile*>entry[0]).open_until:
                if entry < last_fetch:
                    fetch(<Tile*>entry[LOOKAHEAD])
                check_visit(front, <Tile*>entry[0])
                begin_visit(visit, <Tile*>entry[0], colour, entry < last_cast)
                entry, visit = entry + 1, visit + 1
            if entry == stop:
                break
            verdict = self.pass_gate(front, <Tile*>entry[0])
            if verdict == STOP:
                break
            if verdict == VISIT:  # one that is skipped still seems queued, so it never comes back
                begin_visit(visit, <Tile*>entry[0], colour, entry < last_cast)
                visit += 1
            entry += 1
        cdef bint took_them_all = entry == stop
        queue.head, front.casters = entry, last_cast - entry

        if load_relaxed(&front.pool.count) > BLOCKS_OF_A_VAST_FRONT:  # a hint
            fetch_neighbours(visits, visit - visits)
        if self.tiling.planes:
            self.update_planes(front, visits, visit - visits)
        flood(visits, visit - visits)
        self.end_visits(front, visits, visit - visits)
        count_work(self, front, visit - visits)
        return took_them_all

    cdef inline void update_planes(self, Front* front, Visit* visits, int64_t count) noexcept nogil:
        cdef uint8_t code = code_of(front.level, self.tiling.planes)
        cdef int64_t place
        for place in range(count):
            catch_up(visits[place].tile, code)

    cdef inline int end_visits(self, Front* front, Visit* visits, int64_t count) except -1 nogil:
        cdef size_t colour = front.colour
        cdef Queue* queue = &front.queues[1 - colour]
        cdef Rim news[BATCH + RIMS_A_WORD]
        cdef int64_t place, joins
        cdef uint8_t watched = 0
        reserve(queue, count)
        cdef int64_t* tail = queue.tail
        for place in range(2):  # in halves, which the compiler writes with no loop
            memset(&news[count + place * (RIMS_A_WORD // 2)], 0, RIMS_A_WORD // 2 * sizeof(Rim))
        for place in range(count):
            watched |= visits[place].tile.watched
            joins = settle(&visits[place], &news[place], colour)
            tail[0] = <int64_t>visits[place].tile
            tail += joins
        queue.tail = tail
        if front.mailboxes != NULL:
            send_across_boundaries(&self.board.layout, front, visits, news, count)

        queue, place = &front.queues[colour], 0
        reserve(queue, 4 * count)
        tail = queue.tail
        while place < count:
            tail = wake(visits + place, news + place, colour, tail)
            place += RIMS_A_WORD
        queue.tail = tail
        if watched:
            for place in range(count):
                if unlikely(is_notable(visits[place].tile, visits[place].flooded)):
                    self.note(front, visits[place].tile, visits[place].flooded)
        return 0

    cdef int receive(self, Front* part, const int64_t* words, int count, int way) except -1 nogil:
        cdef int index
        for index in range(0, count, 2):
            deliver(part, way, words + index)
        return 0

    cdef inline int64_t number_of(self, const Tile* tile) noexcept nogil:
        """Among the board's tiles, in row order."""
        cdef int64_t column = corner_of(&self.board.layout, tile).column // SIDE
        return tile.row * tiles_along(self.board.columns) + column

    cdef int note(self, Front* front, const Tile* tile, Cells cells) except -1 nogil:
        """Record cells that have just been settled."""
        cdef const Block* twin = block_of(tile).twin
        cdef Span* span
        if self.request.keeps == Keeps.SPANS and front.end == FORWARD and overlap(cells, cells):
            span = &self.request.spans[self.number_of(tile)]
            span.least, span.greatest = min(span.least, <int32_t>front.level), <int32_t>front.level
        if twin != NULL and overlap(cells, same_tile_in(twin, tile).settled):
            cells = both(cells, same_tile_in(twin, tile).settled)
            self.note_meetings(front, corner_of(&self.board.layout, tile), &cells)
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

    cdef int pass_gate(self, Front* front, Tile* tile) except -1 nogil:
        """Open a tile to this level, unless its lower bound rules it out."""
        cdef int64_t last_level = INT32_MAX
        if self.request.lower_bounds.tiles != NULL:
            last_level = last_useful_level(&self.request.lower_bounds, self.number_of(tile))
            if front.level > last_level:
                return SKIP
        if not block_of(tile).is_open and not self.enter(front, block_of(tile)):
            return STOP
        if self.request.keeps == Keeps.COSTS:
            turn_page(&self.board.layout, &self.request, tile, front.level)
            # Beyond that, every visit has to turn the page.
            last_level = min(front.level + LEVELS_PER_PAGE - 1, <int64_t>INT32_MAX - 1)
        tile.open_until = <int32_t>min(last_level, <int64_t>INT32_MAX)
        return VISIT

    cdef void write_costs(self, Block** blocks, int count) noexcept nogil:
        cdef int64_t row, column
        cdef int index
        cdef Tile* tile
        for row in range(tiles_in(area_of(&self.board, blocks[0].place)).row):
            for index in range(count):
                for column in range(tiles_in(area_of(&self.board, blocks[index].place)).column):
                    tile = tile_in(&self.tiling, blocks[index], row, column)
                    flush(&self.board.layout, &self.request, tile)

    cdef bint read_residues(self, int end, Cell place, uint8_t* residues) noexcept nogil:
        cdef const Block* block = find_block(&self.pools[end], place)
        if block == NULL or not (block.was_entered and block.has_cells):
            return False
        read_block_residues(
            &self.tiling, block, area_of(&self.board, place), residues, self.board.layout.width
        )
        return True


cdef inline int32_t gate_level(const Front* front) noexcept nogil:
    return <int32_t>min(front.level, <int64_t>INT32_MAX)


cdef inline void begin_tile_level(Front* front) noexcept nogil:
    begin_level(front)
    front.casters = length(&front.queues[front.colour])


cdef inline void check_visit(const Front* front, const Tile* tile) noexcept nogil:
    invariant(block_of(tile).is_open, "a tile is visited only while its block is open")
    invariant(
        front.first_row <= block_of(tile).place.row < front.stop_row,
        "a partition visits only its own rows",
    )
    invariant(tile.queued[front.colour], "a tile in the queue is marked as queued")


cdef inline void fetch(const Tile* tile) noexcept nogil:
    prefetch(tile)
    prefetch(&tile.settled)
    prefetch(tile.colours)


cdef inline int visit_singly(TileWorkspace space, Front* front) except -1 nogil:
    """Take queued tiles through every stage one by one. With little to overlap, branches pay."""
    cdef size_t colour = front.colour, side
    cdef Queue* queue = &front.queues[colour]
    cdef Queue* later = &front.queues[1 - colour]
    reserve(queue, 4 * BATCH)
    reserve(later, BATCH)
    cdef int64_t* head = queue.head
    cdef int64_t* tail = queue.tail
    cdef int64_t count = 0
    cdef int32_t level = gate_level(front)
    cdef Tile* tile
    cdef Visit visit
    cdef Rim news, cells
    while head + count != tail and count < 2 * FEW:
        tile = <Tile*>head[count]
        if level > tile.open_until:
            break
        check_visit(front, tile)
        begin_visit(&visit, tile, colour, count < front.casters)
        flood_fully(&visit)
        if space.tiling.planes:
            space.update_planes(front, &visit, 1)
        later.tail[0] = <int64_t>tile
        later.tail += settle(&visit, &news, colour)
        if front.mailboxes != NULL:
            send_across_boundaries(&space.board.layout, front, &visit, &news, 1)
        for side in range(4):
            if not news:
                break
            cells = (news >> (SIDE * side)) & WHOLE_SIDE
            if unlikely(front.mailboxes != NULL) and not cells:
                continue  # even empty news writes to the neighbour, which may be another thread's
            if hand_over(&visit, cells, side, tile.beside[side], colour):
                tile.beside[side].queued[colour] = True
                tail[0] = <int64_t>tile.beside[side]
                tail += 1
        if unlikely(is_notable(tile, visit.flooded)):
            space.note(front, tile, visit.flooded)
        count += 1
    queue.head, queue.tail, front.casters = head + count, tail, front.casters - count
    return count_work(space, front, count)


cdef inline bint is_notable(const Tile* tile, Cells new) noexcept nogil:
    if tile.watched != FOR_MEETING:
        return tile.watched
    cdef const Block* twin = block_of(tile).twin
    return twin != NULL and overlap(new, same_tile_in(twin, tile).settled)


cdef inline void add_cell(Cells* cells, Cell cell) noexcept nogil:
    """To a set of its own tile's cells."""
    cdef int bit = cell.row % SIDE * SIDE + cell.column % SIDE
    (<uint8_t*>cells)[bit // 8] |= 1 << (bit % 8)
