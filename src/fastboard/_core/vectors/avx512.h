/* Shuffles across the whole register, and masks, each save some of AVX2's steps. */
#include "wide.h"

static inline Cells beside(Cells set) {
    const Cells above = _mm256_setr_epi16(0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
    const Cells below = _mm256_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15);
    return either(
        either(_mm256_add_epi16(set, set), _mm256_srli_epi16(set, 1)),
        either(_mm256_maskz_permutexvar_epi16(0xFFFE, above, set),
               _mm256_maskz_permutexvar_epi16(0x7FFF, below, set)));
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

static inline uint64_t sides_held(Rim rim) {
    __m128i sides = _mm_cvtsi64_si128((long long)rim);
    return _mm_test_epi16_mask(sides, sides);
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
