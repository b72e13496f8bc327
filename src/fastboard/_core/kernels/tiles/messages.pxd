# News that crosses the boundary between two partitions.
#
# An urgent message is acted on in this level, and any other in the next.

from libc.stdint cimport int64_t

from ...boards.board cimport BlockLayout
from ...grid cimport BOTTOM, TOP, opposite
from ...runtime.atomics cimport load_byte_relaxed
from ...runtime.platform cimport unlikely
from ...runtime.queue cimport push
from ...vectors.contract cimport SIDE, Rim, on_side, side_at
from ..pool cimport Block
from ..workspace cimport DOWNWARD, UPWARD, Front
from .blocks cimport WHOLE_SIDE
from .tile cimport Tile, block_of
from .visit cimport Visit

# A message is two words: the tile that it is for, and the cells of one side with this flag.
cdef enum:
    URGENT = 1 << 16


cdef inline int leaving_side(int way) noexcept nogil:
    return TOP if way == UPWARD else BOTTOM


cdef inline int send_across_boundaries(
    const BlockLayout* layout, Front* part, const Visit* visits, Rim* news, int64_t count
) except -1 nogil:
    cdef int64_t first_row = (part.first_row << layout.row_shift) // SIDE
    cdef int64_t last_row = (part.stop_row << layout.row_shift) // SIDE - 1, place
    for place in range(count):
        if unlikely(visits[place].tile.row == first_row):
            send_side(part, visits[place].tile, &news[place], UPWARD)
        if unlikely(visits[place].tile.row == last_row):
            send_side(part, visits[place].tile, &news[place], DOWNWARD)
    return 0


cdef inline int send_side(Front* part, const Tile* tile, Rim* news, int way) except -1 nogil:
    """Move one side's news to a message. It is urgent if this level may settle what it faces."""
    cdef int side = leaving_side(way)
    cdef int64_t cells = side_at(news, side)
    cdef const Block* beyond = block_of(tile).beside[side]
    if not cells or beyond == NULL:
        return 0
    news[0] ^= on_side(cells, side)
    cdef bint is_urgent = (cells & side_at(&tile.facing[part.colour], side)) != 0
    # The rule for the cost needs a front that keeps apart to reach a gate in the level in
    # which it comes beside it. If the block has only just been opened, a round is wasted.
    if part.bounds.keeps_apart and not is_urgent:
        is_urgent = not load_byte_relaxed(&beyond.is_open)
    part.has_sent_urgent |= is_urgent
    push(&part.mailboxes[way], <int64_t>tile.beside[side])
    return push(&part.mailboxes[way], cells | (URGENT if is_urgent else 0))


cdef inline int deliver(Front* part, int way, const int64_t* message) except -1 nogil:
    """Touch the tile, and queue it unless it has settled those cells already."""
    cdef int side = opposite(leaving_side(way))
    cdef int colour = part.colour if message[1] & URGENT else 1 - part.colour
    cdef int64_t cells = message[1] & WHOLE_SIDE
    cdef Tile* tile = <Tile*>message[0]
    tile.touched |= on_side(cells, side)
    if tile.queued[colour] or not cells & ~side_at(&tile.handed_over, side):
        return 0
    tile.queued[colour] = True
    return push(&part.queues[colour], message[0])
