/* draw_cells with no special instructions, for back ends that have none to help it. */
#include <stddef.h>
#include <string.h>

#include "splitmix.h"

static inline void draw_line(uint64_t state, Odds odds, int8_t *cells, size_t count) {
    /* The 33rd bit of a threshold stands apart, so that colouring is 32 bits wide and vectorises. */
    const uint32_t coloured_below = (uint32_t)odds.coloured, yellow_below = (uint32_t)odds.yellow;
    const int8_t all_coloured = (int8_t)(odds.coloured >> 32);
    const int8_t all_yellow = (int8_t)(odds.yellow >> 32);
    for (size_t done = 0; done < count; done += CELLS_A_DRAWING) {
        uint32_t draws[CELLS_A_DRAWING];
        for (int pair = 0; pair < CELLS_A_DRAWING / 2; pair++) {
            uint64_t bits = mix(state += GOLDEN_64);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
            bits = bits << 32 | bits >> 32; /* the low half comes first */
#endif
            memcpy(&draws[2 * pair], &bits, sizeof bits);
        }
        for (int index = 0; index < CELLS_A_DRAWING; index++) {
            int8_t is_coloured = (draws[index] < coloured_below) | all_coloured;
            int8_t is_yellow = (draws[index] * GOLDEN_32 < yellow_below) | all_yellow;
            cells[done + index] = is_yellow | (int8_t)(is_coloured - 1);
        }
    }
}

#include "lines.h"
