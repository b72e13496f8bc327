/* Sets of the cells of a 16x16 tile, in AVX2.
 *
 * A Cells holds row r in 16-bit lane r, and column c in that lane's bit c.
 * A Rim holds the tile's four sides in 64 bits, a corner once for each of its sides. */
#ifndef FASTBOARD_TILE_AVX2_H
#define FASTBOARD_TILE_AVX2_H

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#if defined(_MSC_VER)
#include <intrin.h>
#endif

typedef __m256i Cells;
typedef uint64_t Rim;
#define WHOLE_RIM UINT64_MAX

/* The part of a rim on one side, as the tile beyond that side sees it. */
static inline Rim to_above(Rim rim) { return (rim & 0x0000FFFF00000000u) << 16; }
static inline Rim to_below(Rim rim) { return (rim & 0xFFFF000000000000u) >> 16; }
static inline Rim to_left(Rim rim) { return (rim & 0x00FF00FFu) << 8; }
static inline Rim to_right(Rim rim) { return (rim & 0xFF00FF00u) >> 8; }

/* Bits 0 to 3: whether to_above, to_left, to_right and to_below added to `received`. */
static inline uint64_t senders_sides(Rim received) {
    const __m128i by_side = _mm_setr_epi8(6, 7, -1, -1, 1, 3, -1, -1, 0, 2, -1, -1, 4, 5, -1, -1);
    __m128i sides = _mm_shuffle_epi8(_mm_cvtsi64_si128((long long)received), by_side);
    return (uint64_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(sides, _mm_setzero_si128())));
}

static inline Cells either(Cells a, Cells b) { return _mm256_or_si256(a, b); }
static inline Cells both(Cells a, Cells b) { return _mm256_and_si256(a, b); }
static inline Cells without(Cells a, Cells b) { return _mm256_andnot_si256(b, a); }
static inline int overlap(Cells a, Cells b) { return !_mm256_testz_si256(a, b); }
static inline int is_subset(Cells part, Cells whole) { return _mm256_testc_si256(whole, part); }

static inline Cells one_cell(int row, int column) {
    const Cells rows = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    Cells in_row = _mm256_cmpeq_epi16(rows, _mm256_set1_epi16((short)row));
    return both(in_row, _mm256_set1_epi16((short)(1 << column)));
}

/* The cells one step from a cell of the set. */
static inline Cells beside(Cells set) {
    Cells down = _mm256_alignr_epi8(set, _mm256_permute2x128_si256(set, set, 0x08), 14);
    Cells up = _mm256_alignr_epi8(_mm256_permute2x128_si256(set, set, 0x81), set, 2);
    Cells sideways = either(_mm256_add_epi16(set, set), _mm256_srli_epi16(set, 1));
    return either(either(sideways, down), up);
}

/* Grows `set`, a part of `open`, by what is quick: one step left, any run to the right (the
 * carry does the walking), then a step up or down, except between rows 7 and 8. */
static inline Cells spread(Cells set, Cells open) {
    Cells right = without(open, _mm256_add_epi16(set, open));
    set = either(either(set, right), both(_mm256_srli_epi16(set, 1), open));
    return both(either(either(set, _mm256_slli_si256(set, 2)), _mm256_srli_si256(set, 2)), open);
}

static inline Rim rim_of(Cells set) {
    Cells signs = _mm256_packs_epi16(_mm256_slli_epi16(set, 15), set);
    Rim top = (uint16_t)_mm_cvtsi128_si32(_mm256_castsi256_si128(set));
    Rim bottom = (uint16_t)_mm256_extract_epi16(set, 15);
    return (uint32_t)_mm256_movemask_epi8(signs) | top << 32 | bottom << 48;
}

static inline Cells cells_of(Rim rim) {
    const Cells byte_of_row = _mm256_setr_epi16(
        0x100, 0x100, 0x100, 0x100, 0x100, 0x100, 0x100, 0x100,
        0x302, 0x302, 0x302, 0x302, 0x302, 0x302, 0x302, 0x302);
    const Cells bit_of_row = _mm256_setr_epi8(
        1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128,
        1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128);
    const Cells top_and_bottom = _mm256_setr_epi16(
        0x504, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0x706);
    Cells bytes = _mm256_set1_epi64x((long long)rim);
    Cells bits = both(_mm256_shuffle_epi8(bytes, byte_of_row), bit_of_row);
    Cells sides = both(_mm256_cmpeq_epi8(bits, bit_of_row), _mm256_set1_epi16(-0x7FFF));
    return either(sides, _mm256_shuffle_epi8(bytes, top_and_bottom));
}

static inline Cells load_two_rows(const int8_t *first, const int8_t *second) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)first)),
                                   _mm_loadu_si128((const __m128i *)second), 1);
}

static inline uint32_t bits_of_colour(Cells two_rows, int colour) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(two_rows, _mm256_set1_epi8((char)colour)));
}

/* Reads 16 rows of 16 board cells into the set of the red and the set of the yellow.
 * Returns whether every cell was -1, 0 or 1. */
static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    Cells sizes = _mm256_setzero_si256();
    for (int pair = 0; pair < 8; pair++) {
        Cells rows = load_two_rows(cells + 2 * pair * stride, cells + (2 * pair + 1) * stride);
        sizes = either(sizes, _mm256_abs_epi8(rows));
        for (int colour = 0; colour < 2; colour++) {
            uint32_t bits = bits_of_colour(rows, colour);
            memcpy((char *)&colours[colour] + 4 * pair, &bits, 4);
        }
    }
    return is_subset(sizes, _mm256_set1_epi8(1));
}

/* The top and bottom rim cells that face `colour` in the board rows above and below. */
static inline Rim rim_facing(const int8_t *above, const int8_t *below, int colour) {
    return (Rim)bits_of_colour(load_two_rows(above, below), colour) << 32;
}

/* `bytes` has one for each cell, row by row. Lowers those of the set's cells to `value`. */
static inline void lower_bytes(uint8_t *bytes, const Cells *set, uint8_t value) {
    const Cells spread = _mm256_setr_epi64x(
        0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const Cells bit_of_byte = _mm256_set1_epi64x((long long)0x8040201008040201u);
    for (int pair = 0; pair < 8; pair++) {
        int bits;
        memcpy(&bits, (const char *)set + 4 * pair, 4);
        Cells chosen = both(_mm256_shuffle_epi8(_mm256_set1_epi32(bits), spread), bit_of_byte);
        Cells bound = either(_mm256_cmpeq_epi8(chosen, _mm256_setzero_si256()),
                             _mm256_set1_epi8((char)value));
        Cells *target = (Cells *)bytes + pair;
        *target = _mm256_min_epu8(*target, bound);
    }
}

static inline int lowest_bit(uint64_t bits) {
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
#else
    return __builtin_ctzll(bits);
#endif
}

#endif
