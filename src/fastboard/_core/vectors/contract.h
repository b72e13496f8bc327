/* What every back end shares, and the choice of one. plain.h says what each operation means.
 *
 * A Cells is a set of the cells of a 16x16 tile. In memory it is 32 bytes: row r is the r-th
 * little-endian 16-bit number, and column c is that number's bit c.
 *
 * A Rim is a set of the cells on a tile's four sides, a corner once for each of its sides:
 *   bits  0-7  left, rows 0-7     bits 16-23  left, rows 8-15     bits 32-47  top
 *   bits  8-15 right, rows 0-7    bits 24-31  right, rows 8-15    bits 48-63  bottom */
#ifndef FASTBOARD_CONTRACT_H
#define FASTBOARD_CONTRACT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../platform.h"

enum { SIDE = 16, TILE_CELLS = SIDE * SIDE };
typedef uint64_t Rim;
#define WHOLE_RIM UINT64_MAX

/* Each side is a 16-bit number, from the top or from the left. */
static inline Rim rim_of_sides(Rim top, Rim left, Rim right, Rim bottom) {
    Rim upper = (left & 0xFF) | (right & 0xFF) << 8, lower = left >> 8 | (right & 0xFF00);
    return upper | lower << 16 | top << 32 | bottom << 48;
}

/* The part of a rim on one side, as the tile beyond that side sees it. */
static inline Rim to_above(Rim rim) { return (rim & 0x0000FFFF00000000u) << 16; }
static inline Rim to_below(Rim rim) { return (rim & 0xFFFF000000000000u) >> 16; }
static inline Rim to_left(Rim rim) { return (rim & 0x00FF00FFu) << 8; }
static inline Rim to_right(Rim rim) { return (rim & 0xFF00FF00u) >> 8; }

/* setup.py names the back end and its architecture. The other slice of a universal macOS
 * module gets the plain header, and is never imported. */
#define QUOTED(text) #text
#define HEADER(name) QUOTED(name.h)
#if (defined(FOR_x86_64) && ON_X86_64) || (defined(FOR_arm64) && ON_ARM64)
#include HEADER(BACK_END)
#else
#include "plain.h"
#endif

#endif
