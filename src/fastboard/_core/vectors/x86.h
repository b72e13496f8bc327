/* The operations that every x86 back end does in 128 bits. */
#include <immintrin.h>

static inline uint64_t senders_sides(Rim received) {
    const __m128i by_side = _mm_setr_epi8(6, 7, -1, -1, 1, 3, -1, -1, 0, 2, -1, -1, 4, 5, -1, -1);
    __m128i sides = _mm_shuffle_epi8(_mm_cvtsi64_si128((long long)received), by_side);
    return (uint64_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(sides, _mm_setzero_si128())));
}

static inline uint16_t line_of_colour(const int8_t *line, int colour) {
    __m128i cells = _mm_loadu_si128((const __m128i *)line);
    return (uint16_t)_mm_movemask_epi8(_mm_cmpeq_epi8(cells, _mm_set1_epi8((char)colour)));
}
