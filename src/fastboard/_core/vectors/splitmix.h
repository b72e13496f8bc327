/* SplitMix64: draw n of a state is mix(state + n * GOLDEN_64), so a thread can start anywhere.
 * Changing anything here changes users' boards. */
#ifndef FASTBOARD_SPLITMIX_H
#define FASTBOARD_SPLITMIX_H

#include <stdint.h>

#define GOLDEN_64 UINT64_C(0x9E3779B97F4A7C15)
#define GOLDEN_32 UINT32_C(0x9E3779B9)
#define FIRST_MIXER UINT64_C(0xBF58476D1CE4E5B9)
#define SECOND_MIXER UINT64_C(0x94D049BB133111EB)

enum { CELLS_A_DRAWING = 64 }; /* the quick loops draw a multiple of this */

/* Of the 2^32 values of a cell's bits, how many make it coloured, and how many make it yellow. */
typedef struct { uint64_t coloured, yellow; } Odds;

/* Lines of random cells. Each is the first `count` cells of a state, a multiple of CELLS_A_DRAWING.
 * From one line to the next, the state goes up by `step`, and the cells lie `stride` further on. */
typedef struct { uint64_t state, step; int8_t *cells; size_t count, lines, stride; } Lines;

static inline uint64_t mix(uint64_t value) {
    value = (value ^ value >> 30) * FIRST_MIXER;
    value = (value ^ value >> 27) * SECOND_MIXER;
    return value ^ value >> 31;
}

/* A draw serves two cells, and its low half comes first. */
static inline int8_t cell_at(uint64_t state, Odds odds, uint64_t index) {
    uint32_t bits = (uint32_t)(mix(state + (index / 2 + 1) * GOLDEN_64) >> (32 * (index % 2)));
    return bits >= odds.coloured ? -1 : (uint32_t)(bits * GOLDEN_32) < odds.yellow;
}

#endif
