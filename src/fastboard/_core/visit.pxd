# What the tile kernel does to one tile. docs/tiles.md draws each word used here.
#
# A batch never branches on the board: a wrong guess by the processor costs more than a visit.

from libc.stdint cimport int64_t, uint8_t

from .grid cimport RED, YELLOW
from .terrain cimport Terrain, coloured
from .vectors.contract cimport (
    Cells, Rim, beside, both, cells_of, either, is_subset, on_side, rim_of, side_at, spread,
    without,
)

# What one front knows of a tile.
cdef struct Progress:
    Cells settled
    Rim handed_over     # its settled rim cells, as of its last visit
    Rim touched         # the rim cells that have a settled cell across the edge
    int64_t open_until  # a visit at a later level must pass the gate first
    uint8_t queued      # for this level; a tile of the border always seems so
    uint8_t queued_next
    uint8_t watched     # whether its newly settled cells have to be noted
    uint8_t code        # of the level that its ledger has reached
    uint8_t posted      # whether the cost map holds a page of it

cdef struct Visit:
    Cells open_cells  # of the level's colour, and not yet settled
    Cells flooded
    Cells due         # of the other colour, and beside a cell settled before
    Progress* tile
    const Terrain* terrain
    int64_t index


cdef inline Cells cast(const Progress* tile, const Terrain* terrain, size_t colour) noexcept nogil:
    """The blanks beside a settled cell of this colour."""
    cdef Cells reach = either(
        beside(both(tile.settled, terrain.colours[colour])),
        cells_of(tile.touched & terrain.facing[colour]),
    )
    return without(reach, coloured(terrain))


cdef inline void begin_visit(
    Visit* visit, Progress* tile, const Terrain* terrain, size_t colour
) noexcept nogil:
    cdef Cells open_cells = without(terrain.colours[colour], tile.settled)
    cdef Cells reach = either(beside(tile.settled), cells_of(tile.touched))
    visit.tile, visit.terrain = tile, terrain
    visit.open_cells, visit.due = open_cells, both(reach, terrain.colours[1 - colour])
    visit.flooded = both(reach, open_cells)


cdef inline void flood_fully(Visit* visit) noexcept nogil:
    """For a tile alone, whose next level then need not wait for the last test."""
    cdef Cells open_cells = visit.open_cells, flooded = spread(visit.flooded, open_cells)
    while take_a_step(visit, flooded, open_cells):
        flooded = spread(spread(visit.flooded, open_cells), open_cells)
    visit.flooded = flooded


cdef inline bint begin_flood(Visit* visit) noexcept nogil:
    """Returns whether the flood may go further."""
    return take_a_step(visit, spread(visit.flooded, visit.open_cells), visit.open_cells)


cdef inline bint flood_further(Visit* visit) noexcept nogil:
    cdef Cells open_cells = visit.open_cells
    return take_a_step(visit, spread(spread(visit.flooded, open_cells), open_cells), open_cells)


cdef inline bint take_a_step(Visit* visit, Cells flooded, Cells open_cells) noexcept nogil:
    cdef Cells grown = both(beside(flooded), open_cells)
    visit.flooded = either(flooded, grown)
    return not is_subset(grown, flooded)


cdef inline bint settle(const Visit* visit, Rim* news) noexcept nogil:
    """End a flood, and give the rim cells that a neighbour has to hear of.

    Returns whether the tile must join the next level's queue, as it has a cell due later.
    """
    cdef Progress* tile = visit.tile
    cdef const Terrain* terrain = visit.terrain
    cdef Cells settled = either(tile.settled, visit.flooded)
    cdef Cells due = either(beside(both(settled, coloured(terrain))), visit.due)
    cdef Rim rim = rim_of(settled), touched = tile.touched
    cdef Rim faces_colour = terrain.facing[RED] | terrain.facing[YELLOW]
    # It is no news to a settled cell, or from one blank to another.
    news[0] = (
        rim & ~(tile.handed_over | touched)
        & (faces_colour | terrain.rims[RED] | terrain.rims[YELLOW])
    )
    tile.settled, tile.handed_over, tile.queued = settled, rim, False
    cdef uint8_t done = is_subset(due, settled) & (touched & ~rim & faces_colour == 0)
    cdef uint8_t joins = (done | tile.queued_next) ^ 1
    tile.queued_next |= joins
    return joins


cdef inline bint hand_over(
    const Visit* visit, Rim news, size_t side, Progress* neighbour, size_t colour
) noexcept nogil:
    """Touch the neighbour on one side, at its opposite one. Must it join this level's queue?"""
    cdef Rim unsettled = news & ~side_at(&neighbour.handed_over, side ^ 3)
    # One that is queued for the next level comes back in this one only for this colour.
    cdef Rim urgent = side_at(&visit.terrain.facing[colour], side) | <Rim>neighbour.queued_next - 1
    neighbour.touched |= on_side(news, side ^ 3)
    return (unsettled & urgent != 0) > neighbour.queued
