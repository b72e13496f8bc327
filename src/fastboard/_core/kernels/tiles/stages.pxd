# The stages of a batch of visits that need nothing but the visits and their tiles.

from libc.stdint cimport int64_t, uint64_t

from ...runtime.platform cimport lowest_bit, prefetch
from ...vectors.contract cimport Rim, side_at, sides_held
from .tile cimport Tile
from .visit cimport Visit, begin_flood, flood_further, hand_over


cdef inline void fetch_neighbours(const Visit* visits, size_t count) noexcept nogil:
    """Long before news is handed over to them."""
    cdef size_t place, side
    for place in range(count):
        for side in range(4):
            prefetch(visits[place].tile.beside[side])


cdef inline void flood(Visit* visits, size_t count) noexcept nogil:
    """In rounds, each keeping only the floods that may go further."""
    cdef uint64_t unfinished = 0, bit = 1, remaining, place
    for place in range(count):
        unfinished |= bit & -<uint64_t>begin_flood(&visits[place])  # all ones if it goes further
        bit <<= 1
    while unfinished:
        remaining, unfinished = unfinished, 0
        while remaining:
            place = <unsigned>lowest_bit(remaining)
            remaining &= remaining - 1
            unfinished |= <uint64_t>flood_further(&visits[place]) << place


cdef inline int64_t* wake(
    const Visit* visits, const Rim* news, size_t colour, int64_t* tail
) noexcept nogil:
    """Hand over the news of RIMS_A_WORD visits, and queue the tiles that it wakes."""
    cdef uint64_t sides = sides_held(news)
    cdef const Visit* visit
    cdef Tile* neighbour
    cdef size_t bit, side, woken
    while sides:
        bit = <unsigned>lowest_bit(sides)
        sides &= sides - 1
        visit, side = &visits[bit >> 2], bit & 3  # each visit has four bits
        neighbour = visit.tile.beside[side]
        woken = hand_over(visit, side_at(news, bit), side, neighbour, colour)
        neighbour.queued[colour] |= woken
        tail[0] = <int64_t>neighbour
        tail += woken
    return tail
