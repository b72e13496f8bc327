/* A tile is two 128-bit registers of eight rows each, in SSE4.1. */
#include "x86.h"

typedef __m128i Half;
typedef struct { Half upper, lower; } Cells;

#define BY_HALVES(operation, a, b) (Cells){operation(a.upper, b.upper), operation(a.lower, b.lower)}

static inline Cells either(Cells a, Cells b) { return BY_HALVES(_mm_or_si128, a, b); }
static inline Cells both(Cells a, Cells b) { return BY_HALVES(_mm_and_si128, a, b); }
static inline Cells without(Cells a, Cells b) { return BY_HALVES(_mm_andnot_si128, b, a); }
static inline Cells toggled(Cells a, Cells b) { return BY_HALVES(_mm_xor_si128, a, b); }

static inline int is_empty(Cells set) {
    Half any = _mm_or_si128(set.upper, set.lower);
    return _mm_testz_si128(any, any);
}

static inline int overlap(Cells a, Cells b) { return !is_empty(both(a, b)); }
static inline int is_subset(Cells part, Cells whole) { return is_empty(without(part, whole)); }

static inline Cells beside(Cells set) {
    Cells down = {_mm_slli_si128(set.upper, 2), _mm_alignr_epi8(set.lower, set.upper, 14)};
    Cells up = {_mm_alignr_epi8(set.lower, set.upper, 2), _mm_srli_si128(set.lower, 2)};
    Cells left = {_mm_srli_epi16(set.upper, 1), _mm_srli_epi16(set.lower, 1)};
    return either(either(left, BY_HALVES(_mm_add_epi16, set, set)), either(down, up));
}

static inline Half spread_half(Half set, Half open) {
    Half right = _mm_andnot_si128(_mm_add_epi16(set, open), open); /* the carry does the walking */
    set = _mm_or_si128(_mm_or_si128(set, right), _mm_and_si128(_mm_srli_epi16(set, 1), open));
    set = _mm_or_si128(_mm_or_si128(set, _mm_slli_si128(set, 2)), _mm_srli_si128(set, 2));
    return _mm_and_si128(set, open);
}

static inline Cells spread(Cells set, Cells open) { return BY_HALVES(spread_half, set, open); }

static inline Rim signs_of(Half upper, Half lower) {
    return (Rim)_mm_movemask_epi8(_mm_packs_epi16(upper, lower));
}

static inline Rim rim_of(Cells set) {
    return rim_of_sides(
        (uint16_t)_mm_cvtsi128_si32(set.upper),
        signs_of(_mm_slli_epi16(set.upper, 15), _mm_slli_epi16(set.lower, 15)),
        signs_of(set.upper, set.lower),
        (uint16_t)_mm_extract_epi16(set.lower, 7));
}

/* `sides` and `edge` are shuffles that fetch the half's bytes of the rim. */
static inline Half half_of_rim(Half rim, Half sides, Half edge) {
    const Half bit_of_row = _mm_setr_epi8(1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, -128, -128);
    Half held = _mm_cmpeq_epi8(_mm_and_si128(_mm_shuffle_epi8(rim, sides), bit_of_row), bit_of_row);
    return _mm_or_si128(_mm_and_si128(held, _mm_set1_epi16(-0x7FFF)), _mm_shuffle_epi8(rim, edge));
}

static inline Cells cells_of(Rim rim) {
    Half bytes = _mm_cvtsi64_si128((long long)rim);
    return (Cells){
        half_of_rim(bytes, _mm_set1_epi16(0x402), _mm_setr_epi16(0x100, -1, -1, -1, -1, -1, -1, -1)),
        half_of_rim(bytes, _mm_set1_epi16(0x503), _mm_setr_epi16(-1, -1, -1, -1, -1, -1, -1, 0x706)),
    };
}

static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    Half sizes = _mm_setzero_si128();
    for (int row = 0; row < SIDE; row++) {
        Half line = _mm_loadu_si128((const Half *)(cells + row * stride));
        sizes = _mm_or_si128(sizes, _mm_abs_epi8(line));
        for (int colour = 0; colour < 2; colour++) {
            uint16_t bits = (uint16_t)_mm_movemask_epi8(_mm_cmpeq_epi8(line, _mm_set1_epi8((char)colour)));
            memcpy((char *)&colours[colour] + 2 * row, &bits, 2);
        }
    }
    return _mm_testc_si128(_mm_set1_epi8(1), sizes);
}

static inline void bytes_of(const Cells *planes, uint8_t *bytes) {
    const Half bit_of_cell = _mm_set1_epi64x((long long)0x8040201008040201u);
    Half byte_of_cell = _mm_set_epi64x(0x0101010101010101, 0);
    for (int row = 0; row < 8; row++) {
        Cells sum = {_mm_setzero_si128(), _mm_setzero_si128()};
        Cells pick = {byte_of_cell, byte_of_cell}, bits = {bit_of_cell, bit_of_cell};
        for (int bit = 7; bit >= 0; bit--) {
            Cells held = both(BY_HALVES(_mm_shuffle_epi8, planes[bit], pick), bits);
            held = BY_HALVES(_mm_cmpeq_epi8, held, bits);
            sum = BY_HALVES(_mm_add_epi8, sum, sum);
            sum = BY_HALVES(_mm_sub_epi8, sum, held);
        }
        _mm_storeu_si128((Half *)bytes + row, sum.upper);
        _mm_storeu_si128((Half *)bytes + row + 8, sum.lower);
        byte_of_cell = _mm_add_epi8(byte_of_cell, _mm_set1_epi8(2));
    }
}

#include "draws.h"
