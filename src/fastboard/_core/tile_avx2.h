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

/* The part of a rim on one side, as the tile beyond that side sees it. */
static inline Rim to_above(Rim rim) { return (rim & 0x0000FFFF00000000u) << 16; }
static inline Rim to_below(Rim rim) { return (rim & 0xFFFF000000000000u) >> 16; }
static inline Rim to_left(Rim rim) { return (rim & 0x00FF00FFu) << 8; }
static inline Rim to_right(Rim rim) { return (rim & 0xFF00FF00u) >> 8; }

static inline Cells either(Cells a, Cells b) { return _mm256_or_si256(a, b); }
static inline Cells both(Cells a, Cells b) { return _mm256_and_si256(a, b); }
static inline Cells without(Cells a, Cells b) { return _mm256_andnot_si256(b, a); }
static inline int overlap(Cells a, Cells b) { return !_mm256_testz_si256(a, b); }
static inline int is_subset(Cells part, Cells whole) { return _mm256_testc_si256(whole, part); }

static inline Cells lane_numbers(void) {
    return _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

static inline Cells one_cell(int row, int column) {
    Cells in_row = _mm256_cmpeq_epi16(lane_numbers(), _mm256_set1_epi16((short)row));
    return both(in_row, _mm256_set1_epi16((short)(1 << column)));
}

/* The first `rows` rows and `columns` columns, each from 1 to 16. */
static inline Cells top_left(int rows, int columns) {
    Cells in_rows = _mm256_cmpgt_epi16(_mm256_set1_epi16((short)rows), lane_numbers());
    return both(in_rows, _mm256_set1_epi16((short)((1 << columns) - 1)));
}

/* The cells one step from a cell of the set. */
static inline Cells beside(Cells set) {
    Cells down = _mm256_alignr_epi8(set, _mm256_permute2x128_si256(set, set, 0x08), 14);
    Cells up = _mm256_alignr_epi8(_mm256_permute2x128_si256(set, set, 0x81), set, 2);
    Cells sideways = either(_mm256_add_epi16(set, set), _mm256_srli_epi16(set, 1));
    return either(either(sideways, down), up);
}

/* Extends `set`, a part of `open`, to the right end of each run: the carry does the walking. */
static inline Cells run_right(Cells set, Cells open) {
    return either(set, without(open, _mm256_add_epi16(set, open)));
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

/* Reads 16 rows of 16 board cells into the set of the red and the set of the yellow. */
static inline void read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    for (int pair = 0; pair < 8; pair++, cells += 2 * stride) {
        Cells rows = _mm256_inserti128_si256(
            _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)cells)),
            _mm_loadu_si128((const __m128i *)(cells + stride)), 1);
        int red = _mm256_movemask_epi8(_mm256_cmpeq_epi8(rows, _mm256_setzero_si256()));
        int yellow = _mm256_movemask_epi8(_mm256_cmpgt_epi8(rows, _mm256_setzero_si256()));
        memcpy((char *)&colours[0] + 4 * pair, &red, 4);
        memcpy((char *)&colours[1] + 4 * pair, &yellow, 4);
    }
}

static inline int lowest_bit(uint32_t bits) {
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanForward(&index, bits);
    return (int)index;
#else
    return __builtin_ctz(bits);
#endif
}

/* Bit 2r + h is set when half h of row r holds a cell. Byte 2r + h of the set is that half. */
static inline uint32_t occupied_half_rows(Cells set) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(set, _mm256_setzero_si256()));
}

/* Lowers to `cost` those of eight costs whose bit is set. As unsigned, -1 is the highest. */
static inline void lower_eight_costs(int32_t *costs, uint8_t bits, int32_t cost) {
    Cells chosen = both(_mm256_set1_epi32(bits), _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128));
    Cells bound = either(_mm256_cmpeq_epi32(chosen, _mm256_setzero_si256()), _mm256_set1_epi32(cost));
    _mm256_storeu_si256((Cells *)costs, _mm256_min_epu32(_mm256_loadu_si256((Cells *)costs), bound));
}

#endif
