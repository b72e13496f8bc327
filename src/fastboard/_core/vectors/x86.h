/* What every x86 back end does in 128 bits. */
#include <immintrin.h>

static inline uint64_t sides_held(Rim rim) {
    __m128i sides = _mm_cvtsi64_si128((long long)rim);
#if defined(__AVX512VL__)
    return _mm_test_epi16_mask(sides, sides);
#else
    sides = _mm_cmpgt_epi32(_mm_cvtepu16_epi32(sides), _mm_setzero_si128());
    return (uint64_t)_mm_movemask_ps(_mm_castsi128_ps(sides));
#endif
}
