/* What SSE and AVX2 share. */
#include <immintrin.h>

static inline uint64_t sides_held(const Rim *rims) {
    const __m128i *pairs = (const __m128i *)rims;
    uint64_t empty = 0;
    for (int quarter = 0; quarter < 4; quarter++, pairs += 2) {
        __m128i sides = _mm_packs_epi16(_mm_loadu_si128(pairs), _mm_loadu_si128(pairs + 1));
        uint64_t bits = (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(sides, _mm_setzero_si128()));
        empty |= bits << 16 * quarter;
    }
    return ~empty;
}
