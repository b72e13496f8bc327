/* What SSE and AVX2 share. */
#include <immintrin.h>

static inline uint64_t sides_held(Rim rim) {
    __m128i sides = _mm_cvtepu16_epi32(_mm_cvtsi64_si128((long long)rim));
    return (uint64_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(sides, _mm_setzero_si128())));
}
