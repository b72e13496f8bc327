# What the tile kernel does to one tile. docs/tiles.md draws each word used here.
#
# A batch never branches on the board: a wrong guess by the processor costs more than a visit.

from ...grid cimport RED, YELLOW, opposite
from ...vectors.contract cimport (
    Cells, Rim, beside, both, cells_of, either, is_subset, on_side, overlap, rim_of, side_at,
    spread, without,
)
from .tile cimport Tile, coloured

cdef struct Visit:
    Cells open_cells  # those that this level may settle
    Cells flooded
    Cells shore       # beside the flooded ones
    Tile* tile


cdef inline void begin_visit(Visit* visit, Tile* tile, size_t colour, bint casts) noexcept nogil:
    """Only a caster casts from its own cells, since those of this level must wait two more."""
    cdef Cells settled = tile.settled, own = tile.colours[colour]
    cdef Cells reach = cells_of(tile.touched & (tile.rims[colour] | tile.facing[colour]))
    if casts:
        reach = either(reach, beside(both(settled, own)))
    reach = either(without(reach, tile.colours[1 - colour]), both(beside(settled), own))
    visit.flooded = without(reach, settled)
    visit.open_cells = without(either(reach, own), settled)
    visit.tile = tile


cdef inline bint begin_flood(Visit* visit) noexcept nogil:
    """Returns whether the flood may go further."""
    return pause_flood(visit, spread(visit.flooded, visit.open_cells))


cdef inline bint flood_further(Visit* visit) noexcept nogil:
    cdef Cells open_cells = visit.open_cells
    cdef Cells flooded = either(visit.flooded, both(visit.shore, open_cells))
    return pause_flood(visit, spread(spread(flooded, open_cells), open_cells))


cdef inline void flood_fully(Visit* visit) noexcept nogil:
    visit.shore = visit.flooded
    while flood_further(visit):
        pass


cdef inline bint pause_flood(Visit* visit, Cells flooded) noexcept nogil:
    visit.flooded, visit.shore = flooded, beside(flooded)
    return overlap(visit.shore, without(visit.open_cells, flooded))


cdef inline size_t settle(const Visit* visit, Rim* news, size_t colour) noexcept nogil:
    """End a flood, and give the rim cells that a neighbour has to hear of.

    Returns whether the tile must join the next level's queue, as it has a cell due later.
    """
    cdef Tile* tile = visit.tile
    cdef Cells settled = either(tile.settled, visit.flooded)
    cdef Cells due = either(
        beside(both(settled, coloured(tile))), both(visit.shore, coloured(tile))
    )
    cdef Rim rim = rim_of(settled), touched = tile.touched
    cdef Rim faces_colour = tile.facing[RED] | tile.facing[YELLOW]
    cdef Rim fresh = rim & ~(tile.handed_over | touched)
    # A blank across the edge hears a level late, lest its tile cast on it in this one.
    cdef Rim held_back = fresh & tile.rims[colour] & ~faces_colour
    # It is no news to a settled cell, or from one blank to another.
    news[0] = fresh & (faces_colour | tile.rims[1 - colour])
    tile.settled, tile.handed_over, tile.queued[colour] = settled, rim ^ held_back, False
    cdef Rim due_on_the_rim = (touched & ~rim) | held_back
    cdef size_t has_cell_due = (not is_subset(due, settled)) | (due_on_the_rim != 0)
    cdef size_t was_queued = tile.queued[1 - colour]
    tile.queued[1 - colour] = has_cell_due | was_queued
    return has_cell_due & ~was_queued


cdef inline bint hand_over(
    const Visit* visit, Rim news, size_t side, Tile* neighbour, size_t colour
) noexcept nogil:
    """Touch the neighbour on one side, at its opposite one. Must it join this level's queue?"""
    cdef Rim unsettled = news & ~side_at(&neighbour.handed_over, opposite(side))
    # One that is queued for the next level comes back in this one only for this colour.
    cdef Rim all_unless_queued_next = <Rim>neighbour.queued[1 - colour] - 1
    cdef Rim urgent = side_at(&visit.tile.facing[colour], side) | all_unless_queued_next
    cdef bint is_needed = (unsettled & urgent) != 0
    neighbour.touched |= on_side(news, opposite(side))
    return is_needed > neighbour.queued[colour]  # needed and not queued yet, with no branch
