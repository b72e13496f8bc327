/* Its shuffles stay within a half of the register, so crossing takes two steps. */
#include "wide.h"
#include "x86.h"

static inline int overlap(Cells a, Cells b) { return !_mm256_testz_si256(a, b); }
static inline int is_subset(Cells part, Cells whole) { return _mm256_testc_si256(whole, part); }

static inline Cells beside(Cells set) {
    Cells down = _mm256_alignr_epi8(set, _mm256_permute2x128_si256(set, set, 0x08), 14);
    Cells up = _mm256_alignr_epi8(_mm256_permute2x128_si256(set, set, 0x81), set, 2);
    Cells sideways = either(_mm256_add_epi16(set, set), _mm256_srli_epi16(set, 1));
    return either(either(sideways, down), up);
}

static inline Cells spread(Cells set, Cells open) {
    Cells right = without(open, _mm256_add_epi16(set, open)); /* the carry does the walking */
    set = either(either(set, right), both(_mm256_srli_epi16(set, 1), open));
    return both(either(either(set, _mm256_slli_si256(set, 2)), _mm256_srli_si256(set, 2)), open);
}

static inline Rim rim_of(Cells set) {
    Cells signs = _mm256_packs_epi16(_mm256_slli_epi16(set, 15), set);
    Rim left_and_right = (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(signs, 0xD8));
    Rim top = (uint16_t)_mm_cvtsi128_si32(_mm256_castsi256_si128(set));
    Rim bottom = (uint16_t)_mm256_extract_epi16(set, 15);
    return top | left_and_right << 16 | bottom << 48;
}

static inline Cells cells_of(Rim rim) {
    const Cells byte_of_row = _mm256_setr_epi16(
        0x402, 0x402, 0x402, 0x402, 0x402, 0x402, 0x402, 0x402,
        0x503, 0x503, 0x503, 0x503, 0x503, 0x503, 0x503, 0x503);
    const Cells bit_of_row = _mm256_setr_epi8(
        1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128,
        1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128);
    const Cells top_and_bottom = _mm256_setr_epi16(
        0x100, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0x706);
    Cells bytes = _mm256_set1_epi64x((long long)rim);
    Cells bits = both(_mm256_shuffle_epi8(bytes, byte_of_row), bit_of_row);
    Cells sides = both(_mm256_cmpeq_epi8(bits, bit_of_row), _mm256_set1_epi16(-0x7FFF));
    return either(sides, _mm256_shuffle_epi8(bytes, top_and_bottom));
}

static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    Cells sizes = _mm256_setzero_si256();
    for (int pair = 0; pair < 8; pair++) {
        const int8_t *first = cells + 2 * pair * stride;
        Cells rows = _mm256_loadu2_m128i((const __m128i *)(first + stride), (const __m128i *)first);
        sizes = either(sizes, _mm256_abs_epi8(rows));
        for (int colour = 0; colour < 2; colour++) {
            int bits = _mm256_movemask_epi8(_mm256_cmpeq_epi8(rows, _mm256_set1_epi8((char)colour)));
            memcpy((char *)&colours[colour] + 4 * pair, &bits, 4);
        }
    }
    return is_subset(sizes, _mm256_set1_epi8(1));
}

/* Swaps the bits of `low` under `mask << shift` with those of `high` under `mask`. */
static inline void swap_bits(Cells *low, Cells *high, int shift, char mask) {
    Cells differing = both(toggled(_mm256_srli_epi16(*low, shift), *high), _mm256_set1_epi8(mask));
    *low = toggled(*low, _mm256_slli_epi16(differing, shift));
    *high = toggled(*high, differing);
}

static inline void bytes_of(const Cells *planes, uint8_t *bytes) {
    Cells sets[8], mixed[8];
    memcpy(sets, planes, sizeof sets);
    /* Transpose bits, so that byte i of set k is that of cell 8i + k. */
    for (int pair = 0; pair < 4; pair++)
        swap_bits(&sets[2 * pair], &sets[2 * pair + 1], 1, 0x55);
    for (int pair = 0; pair < 4; pair++)
        swap_bits(&sets[pair + (pair & 2)], &sets[pair + (pair & 2) + 2], 2, 0x33);
    for (int pair = 0; pair < 4; pair++)
        swap_bits(&sets[pair], &sets[pair + 4], 4, 0x0F);
    /* Three perfect shuffles put each half's bytes in order. */
    for (int round = 0; round < 3; round++) {
        for (int pair = 0; pair < 4; pair++) {
            mixed[2 * pair] = _mm256_unpacklo_epi8(sets[pair], sets[pair + 4]);
            mixed[2 * pair + 1] = _mm256_unpackhi_epi8(sets[pair], sets[pair + 4]);
        }
        memcpy(sets, mixed, sizeof sets);
    }
    for (int row = 0; row < 8; row++)
        _mm256_storeu2_m128i((__m128i *)bytes + row + 8, (__m128i *)bytes + row, sets[row]);
}
