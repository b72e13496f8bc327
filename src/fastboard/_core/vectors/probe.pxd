# Runs every operation of a back end on given bytes, so that tests can compare it with plain.h.

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy

from . cimport contract as op
from .contract cimport RIMS_A_WORD, SIDE, TILE_CELLS, Cells, Rim
from .splitmix cimport Lines, Odds


cdef inline dict results_on(const char* data):
    """`data` is TILE_CELLS bytes. They serve as eight sets, as rims, and as a tile's cells."""
    cdef Cells sets[8]
    cdef Cells colours[2]
    cdef uint8_t cell_bytes[TILE_CELLS]
    cdef Rim rims[RIMS_A_WORD]
    memcpy(sets, data, TILE_CELLS)
    memcpy(rims, data, sizeof(rims))
    valid = op.read_colours(<const int8_t*>data, SIDE, colours)
    op.bytes_of(sets, cell_bytes)
    cdef int8_t drawn[TILE_CELLS]
    cdef Lines lines = Lines(rims[0], rims[3], &drawn[0], TILE_CELLS // 2, 2, TILE_CELLS // 2)
    op.draw_cells(&lines, Odds(rims[1] >> 32, rims[2] >> 32))
    return {
        "either": shown(op.either(sets[0], sets[1])),
        "both": shown(op.both(sets[0], sets[1])),
        "without": shown(op.without(sets[0], sets[1])),
        "toggled": shown(op.toggled(sets[0], sets[1])),
        "overlap": op.overlap(sets[0], sets[1]),
        "is_subset": op.is_subset(sets[0], sets[1]),
        "beside": shown(op.beside(sets[0])),
        "spread": shown(op.spread(op.both(sets[0], sets[1]), sets[1])),
        "rim_of": op.rim_of(sets[0]),
        "cells_of": shown(op.cells_of(rims[0])),
        "sides_held": op.sides_held(rims),
        "read_colours": (shown(colours[0]), shown(colours[1]), valid),
        "bytes_of": cell_bytes[:TILE_CELLS],
        "draw_cells": (<char*>drawn)[:TILE_CELLS],
    }


cdef inline bytes shown(Cells cells):
    return (<char*>&cells)[:sizeof(Cells)]
