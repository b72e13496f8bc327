/* What AVX2 and AVX-512 share. A tile is one 256-bit register, with a row in each 16-bit lane. */
#include <immintrin.h>

typedef __m256i Cells;

static inline Cells either(Cells a, Cells b) { return _mm256_or_si256(a, b); }
static inline Cells both(Cells a, Cells b) { return _mm256_and_si256(a, b); }
static inline Cells without(Cells a, Cells b) { return _mm256_andnot_si256(b, a); }
static inline Cells toggled(Cells a, Cells b) { return _mm256_xor_si256(a, b); }
