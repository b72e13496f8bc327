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

/* These two are _mm256_loadu2_m128i and its store, which gcc has only from version 10. */
static inline Cells two_rows(const int8_t *upper, const int8_t *lower) {
    Cells rows = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)upper));
    return _mm256_insertf128_si256(rows, _mm_loadu_si128((const __m128i *)lower), 1);
}
static inline void store_halves(__m128i *low, __m128i *high, Cells cells) {
    _mm_storeu_si128(low, _mm256_castsi256_si128(cells));
    _mm_storeu_si128(high, _mm256_extractf128_si256(cells, 1));
}

static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    Cells sizes = _mm256_setzero_si256();
    for (int pair = 0; pair < 8; pair++) {
        const int8_t *first = cells + 2 * pair * stride;
        Cells rows = two_rows(first, first + stride);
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
        store_halves((__m128i *)bytes + row, (__m128i *)bytes + row + 8, sets[row]);
}

/* There is no 64-bit multiply. One of 32-bit lanes gives both cross terms, which are then added. */
static inline __m256i multiply_lanes(__m256i value, uint64_t factor) {
    __m256i cross = _mm256_mullo_epi32(value, _mm256_set1_epi64x((long long)(factor << 32 | factor >> 32)));
    __m256i high = _mm256_slli_epi64(_mm256_add_epi32(cross, _mm256_srli_epi64(cross, 32)), 32);
    return _mm256_add_epi64(_mm256_mul_epu32(value, _mm256_set1_epi64x((long long)factor)), high);
}

static inline __m256i mix_step(__m256i value, int shift, uint64_t mixer) {
    return multiply_lanes(toggled(value, _mm256_srli_epi64(value, shift)), mixer);
}

/* A byte for each 32-bit lane of four registers, though not yet in their order. */
static inline __m256i narrowed(const __m256i *lanes) {
    return _mm256_packs_epi16(_mm256_packs_epi32(lanes[0], lanes[1]), _mm256_packs_epi32(lanes[2], lanes[3]));
}

enum { DRAWINGS_AT_ONCE = 32, REGISTERS_A_DRAWING = CELLS_A_DRAWING / 8 };

/* Lines of one drawing each. Each step of the mix is a loop of its own, since one long chain would
 * leave the multipliers idle. */
static inline void draw_several(Lines lines, Odds odds) {
    const size_t count = lines.lines;
    /* Lanes compare with a sign, so both sides have their top bit flipped. The factor is odd, so
     * a flipped draw gives a flipped product. */
    const __m256i top_bit = _mm256_set1_epi32(INT32_MIN);
    const __m256i coloured_below = toggled(_mm256_set1_epi32((int)odds.coloured), top_bit);
    const __m256i yellow_below = toggled(_mm256_set1_epi32((int)odds.yellow), top_bit);
    /* A threshold of 2^32 reads as 0 in a lane, so it stands apart. */
    const __m256i may_be_blank = _mm256_set1_epi8((char)((odds.coloured >> 32) - 1));
    const __m256i all_yellow = _mm256_set1_epi8((char)(odds.yellow >> 32));
    const __m256i first_steps = multiply_lanes(_mm256_setr_epi64x(1, 2, 3, 4), GOLDEN_64);
    const __m256i step = _mm256_set1_epi64x((long long)(4 * GOLDEN_64));
    __m256i mixed[DRAWINGS_AT_ONCE][REGISTERS_A_DRAWING];
    __m256i first = _mm256_add_epi64(_mm256_set1_epi64x((long long)lines.state), first_steps);
    for (size_t index = 0; index < count; index++) {
        __m256i state = first;
        first = _mm256_add_epi64(first, _mm256_set1_epi64x((long long)lines.step));
        for (int part = 0; part < REGISTERS_A_DRAWING; part++, state = _mm256_add_epi64(state, step))
            mixed[index][part] = mix_step(state, 30, FIRST_MIXER);
    }
    for (size_t index = 0; index < count; index++)
        for (int part = 0; part < REGISTERS_A_DRAWING; part++)
            mixed[index][part] = mix_step(mixed[index][part], 27, SECOND_MIXER);
    for (size_t half = 0; half < 2 * count; half++) {
        __m256i coloured[4], yellow[4];
        for (int quarter = 0; quarter < 4; quarter++) {
            __m256i value = mixed[half / 2][4 * (half % 2) + quarter];
            __m256i bits = toggled(toggled(value, top_bit), _mm256_srli_epi64(value, 31));
            __m256i stirred = _mm256_mullo_epi32(bits, _mm256_set1_epi32((int)GOLDEN_32));
            coloured[quarter] = _mm256_cmpgt_epi32(coloured_below, bits);
            yellow[quarter] = _mm256_cmpgt_epi32(yellow_below, stirred);
        }
        __m256i colours = either(_mm256_abs_epi8(narrowed(yellow)), all_yellow);
        __m256i values = either(colours, without(may_be_blank, narrowed(coloured)));
        _mm256_storeu_si256((__m256i *)(lines.cells + half / 2 * lines.stride) + half % 2,
                            _mm256_permutevar8x32_epi32(values, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
    }
}

static inline void draw_short_lines(Lines lines, Odds odds) {
    for (size_t left = lines.lines; left; left -= lines.lines) {
        lines.lines = left < DRAWINGS_AT_ONCE ? left : DRAWINGS_AT_ONCE;
        draw_several(lines, odds);
        lines.state += lines.lines * lines.step, lines.cells += lines.lines * lines.stride;
    }
}

/* A long line is many short ones, end to end. */
static inline void draw_cells(const Lines *given, Odds odds) {
    const Lines lines = *given;
    if (lines.count == CELLS_A_DRAWING) {
        draw_short_lines(lines, odds);
        return;
    }
    for (size_t line = 0; line < lines.lines; line++) {
        const Lines parts = {
            lines.state + line * lines.step, CELLS_A_DRAWING / 2 * GOLDEN_64, lines.cells + line * lines.stride,
            CELLS_A_DRAWING, lines.count / CELLS_A_DRAWING, CELLS_A_DRAWING};
        draw_short_lines(parts, odds);
    }
}
