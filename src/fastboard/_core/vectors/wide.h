/* What AVX2 and AVX-512 share. A tile is one 256-bit register, with a row in each 16-bit lane. */
#include <immintrin.h>

typedef __m256i Cells;

static inline Cells either(Cells a, Cells b) { return _mm256_or_si256(a, b); }
static inline Cells both(Cells a, Cells b) { return _mm256_and_si256(a, b); }
static inline Cells without(Cells a, Cells b) { return _mm256_andnot_si256(b, a); }
static inline Cells toggled(Cells a, Cells b) { return _mm256_xor_si256(a, b); }
static inline int overlap(Cells a, Cells b) { return !_mm256_testz_si256(a, b); }
static inline int is_subset(Cells part, Cells whole) { return _mm256_testc_si256(whole, part); }

static inline Cells spread(Cells set, Cells open) {
    Cells right = without(open, _mm256_add_epi16(set, open)); /* the carry does the walking */
    set = either(either(set, right), both(_mm256_srli_epi16(set, 1), open));
    return both(either(either(set, _mm256_slli_si256(set, 2)), _mm256_srli_si256(set, 2)), open);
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
