/* Shuffles across the whole register, and masks, each save some of AVX2's steps. */
#include "wide.h"

/* The truth tables of three inputs. gcc does not find the best three-input logic by itself. */
enum { FIRST = 0xF0, SECOND = 0xCC, THIRD = 0xAA };

static inline Cells any_of(Cells a, Cells b, Cells c) {
    return _mm256_ternarylogic_epi32(a, b, c, FIRST | SECOND | THIRD);
}

static inline int overlap(Cells a, Cells b) { return _mm256_test_epi32_mask(a, b) != 0; }

static inline int is_subset(Cells part, Cells whole) {
    return _mm256_cmpneq_epi32_mask(either(part, whole), whole) == 0;
}

static inline Cells beside(Cells set) {
    /* A row with one neighbour takes it twice, which needs no mask. */
    const Cells above = _mm256_setr_epi16(1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
    const Cells below = _mm256_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 14);
    Cells down = _mm256_permutexvar_epi16(above, set), up = _mm256_permutexvar_epi16(below, set);
    return either(down, any_of(_mm256_add_epi16(set, set), _mm256_srli_epi16(set, 1), up));
}

static inline Cells spread(Cells set, Cells open) {
    Cells sum = _mm256_add_epi16(set, open); /* the carry does the walking */
    Cells left = _mm256_srli_epi16(set, 1);
    set = either(set, _mm256_ternarylogic_epi32(open, sum, left, FIRST & (~SECOND | THIRD)));
    return both(open, any_of(_mm256_slli_si256(set, 2), _mm256_srli_si256(set, 2), set));
}

static inline Rim rim_of(Cells set) {
    /* For each bit of the rim, the set's byte and the bit of it. */
    const long long ones = 0x0101010101010101, even = 0x0E0C0A0806040200;
    const long long each = (long long)0x8040201008040201u, last = (long long)0x8080808080808080u;
    const __m512i bytes = _mm512_setr_epi64(
        0, ones, even, even + 16 * ones, even + ones, even + 17 * ones, 30 * ones, 31 * ones);
    const __m512i bits = _mm512_setr_epi64(each, each, ones, ones, last, last, each, each);
    return _mm512_test_epi8_mask(_mm512_permutexvar_epi8(bytes, _mm512_castsi256_si512(set)), bits);
}

static inline Cells cells_of(Rim rim) {
    /* Row r's low byte begins with the left side's bit r, and its high byte ends with the right's. */
    const Cells first_bits = _mm256_setr_epi8(
        16, 25, 17, 26, 18, 27, 19, 28, 20, 29, 21, 30, 22, 31, 23, 32,
        24, 33, 25, 34, 26, 35, 27, 36, 28, 37, 29, 38, 30, 39, 31, 40);
    const Cells top_and_bottom = _mm256_setr_epi16(
        0x100, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0x706);
    Cells bytes = _mm256_set1_epi64x((long long)rim);
    Cells sides = both(_mm256_multishift_epi64_epi8(first_bits, bytes), _mm256_set1_epi16(-0x7FFF));
    return either(sides, _mm256_shuffle_epi8(bytes, top_and_bottom));
}

static inline uint64_t sides_held(const Rim *rims) {
    __m512i first = _mm512_loadu_si512(rims), second = _mm512_loadu_si512(rims + 8);
    return _mm512_test_epi16_mask(first, first)
           | (uint64_t)_mm512_test_epi16_mask(second, second) << 32;
}

static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    const __m512i one = _mm512_set1_epi8(1);
    __m512i sizes = one;
    for (int quarter = 0; quarter < 4; quarter++, cells += 4 * stride) {
        __m512i rows = _mm512_castsi128_si512(_mm_loadu_si128((const __m128i *)cells));
        rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const __m128i *)(cells + stride)), 1);
        rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const __m128i *)(cells + 2 * stride)), 2);
        rows = _mm512_inserti32x4(rows, _mm_loadu_si128((const __m128i *)(cells + 3 * stride)), 3);
        sizes = _mm512_or_si512(sizes, _mm512_abs_epi8(rows));
        uint64_t red = _mm512_testn_epi8_mask(rows, rows), yellow = _mm512_cmpeq_epi8_mask(rows, one);
        memcpy((char *)&colours[0] + 8 * quarter, &red, 8);
        memcpy((char *)&colours[1] + 8 * quarter, &yellow, 8);
    }
    return !_mm512_cmpneq_epi8_mask(sizes, one);
}

static inline void bytes_of(const Cells *planes, uint8_t *bytes) {
    for (int quarter = 0; quarter < 4; quarter++) {
        __m512i sum = _mm512_setzero_si512();
        for (int bit = 0; bit < 8; bit++) {
            uint64_t held;
            memcpy(&held, (const char *)&planes[bit] + 8 * quarter, 8);
            sum = _mm512_mask_add_epi8(sum, held, sum, _mm512_set1_epi8((char)(1 << bit)));
        }
        _mm512_storeu_si512(bytes + 64 * quarter, sum);
    }
}

static inline __m512i mix_lanes(__m512i value) {
    value = _mm512_xor_si512(value, _mm512_srli_epi64(value, 30));
    value = _mm512_mullo_epi64(value, _mm512_set1_epi64((long long)FIRST_MIXER));
    value = _mm512_xor_si512(value, _mm512_srli_epi64(value, 27));
    value = _mm512_mullo_epi64(value, _mm512_set1_epi64((long long)SECOND_MIXER));
    return _mm512_xor_si512(value, _mm512_srli_epi64(value, 31));
}

static inline void draw_line(uint64_t state, Odds odds, int8_t *cells, size_t count) {
    const __m512i step = _mm512_set1_epi64((long long)(8 * GOLDEN_64));
    const __m512i coloured_below = _mm512_set1_epi32((int)odds.coloured);
    const __m512i yellow_below = _mm512_set1_epi32((int)odds.yellow);
    /* A threshold of 2^32 reads as 0 in a lane, so then the values swap places. */
    const __m512i if_yellow = _mm512_set1_epi8(1), if_red = _mm512_set1_epi8((char)(odds.yellow >> 32));
    const uint64_t all_coloured = 0 - (odds.coloured >> 32);
    __m512i states = _mm512_add_epi64(
        _mm512_set1_epi64((long long)state),
        _mm512_mullo_epi64(_mm512_setr_epi64(1, 2, 3, 4, 5, 6, 7, 8),
                           _mm512_set1_epi64((long long)GOLDEN_64)));
    for (size_t done = 0; done < count; done += 64) {
        __mmask16 coloured[4], yellow[4];
        for (int quarter = 0; quarter < 4; quarter++, states = _mm512_add_epi64(states, step)) {
            __m512i bits = mix_lanes(states);
            __m512i stirred = _mm512_mullo_epi32(bits, _mm512_set1_epi32((int)GOLDEN_32));
            coloured[quarter] = _mm512_cmplt_epu32_mask(bits, coloured_below);
            yellow[quarter] = _mm512_cmplt_epu32_mask(stirred, yellow_below);
        }
        __mmask64 are_yellow = _mm512_kunpackd(
            _mm512_kunpackw(yellow[3], yellow[2]), _mm512_kunpackw(yellow[1], yellow[0]));
        __mmask64 are_coloured = _mm512_kunpackd(
            _mm512_kunpackw(coloured[3], coloured[2]), _mm512_kunpackw(coloured[1], coloured[0]));
        __m512i colours = _mm512_mask_blend_epi8(are_yellow, if_red, if_yellow);
        _mm512_storeu_si512(cells + done, _mm512_mask_blend_epi8(
            are_coloured | all_coloured, _mm512_set1_epi8(-1), colours));
    }
}

#include "lines.h"
