/* A tile is two 128-bit registers of eight rows each. */
#include <arm_neon.h>

typedef uint16x8_t Half;
typedef struct { Half upper, lower; } Cells;

#define BY_HALVES(operation, a, b) (Cells){operation(a.upper, b.upper), operation(a.lower, b.lower)}

/* NEON has no movemask: each lane keeps a bit of its own, and the lanes are added. */
static const uint8_t BIT_OF_LANE[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

static inline Cells either(Cells a, Cells b) { return BY_HALVES(vorrq_u16, a, b); }
static inline Cells both(Cells a, Cells b) { return BY_HALVES(vandq_u16, a, b); }
static inline Cells without(Cells a, Cells b) { return BY_HALVES(vbicq_u16, a, b); }
static inline Cells toggled(Cells a, Cells b) { return BY_HALVES(veorq_u16, a, b); }

static inline int is_empty(Cells set) {
    Half any = vorrq_u16(set.upper, set.lower);
    return vgetq_lane_u64(vreinterpretq_u64_u16(vpmaxq_u16(any, any)), 0) == 0;
}

static inline int overlap(Cells a, Cells b) { return !is_empty(both(a, b)); }
static inline int is_subset(Cells part, Cells whole) { return is_empty(without(part, whole)); }

static inline Cells beside(Cells set) {
    const Half none = vdupq_n_u16(0);
    Cells down = {vextq_u16(none, set.upper, 7), vextq_u16(set.upper, set.lower, 7)};
    Cells up = {vextq_u16(set.upper, set.lower, 1), vextq_u16(set.lower, none, 1)};
    Cells left = {vshrq_n_u16(set.upper, 1), vshrq_n_u16(set.lower, 1)};
    return either(either(left, BY_HALVES(vaddq_u16, set, set)), either(down, up));
}

static inline Half spread_half(Half set, Half open) {
    const Half none = vdupq_n_u16(0);
    Half right = vbicq_u16(open, vaddq_u16(set, open)); /* the carry does the walking */
    set = vorrq_u16(vorrq_u16(set, right), vandq_u16(vshrq_n_u16(set, 1), open));
    set = vorrq_u16(vorrq_u16(set, vextq_u16(none, set, 7)), vextq_u16(set, none, 1));
    return vandq_u16(set, open);
}

static inline Cells spread(Cells set, Cells open) { return BY_HALVES(spread_half, set, open); }

static inline Rim column_of(Cells set, uint16_t column) {
    static const uint16_t BIT_OF_ROW[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Half bits = vld1q_u16(BIT_OF_ROW), wanted = vdupq_n_u16(column);
    Half upper = vandq_u16(vtstq_u16(set.upper, wanted), bits);
    return vaddvq_u16(vsliq_n_u16(upper, vandq_u16(vtstq_u16(set.lower, wanted), bits), 8));
}

static inline Rim rim_of(Cells set) {
    Rim top = vgetq_lane_u16(set.upper, 0), bottom = vgetq_lane_u16(set.lower, 7);
    return rim_of_sides(top, column_of(set, 1), column_of(set, 0x8000), bottom);
}

/* `sides` has eight rows of the left side in each low byte, and of the right in each high one. */
static inline Half half_of_sides(uint8x16_t sides) {
    static const uint8_t BIT_OF_ROW[16] = {1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128};
    return vandq_u16(vreinterpretq_u16_u8(vtstq_u8(sides, vld1q_u8(BIT_OF_ROW))), vdupq_n_u16(0x8001));
}

static inline Cells cells_of(Rim rim) {
    const Half none = vdupq_n_u16(0);
    uint8x16_t pair = vreinterpretq_u8_u32(vdupq_n_u32((uint32_t)(rim >> 16)));
    Cells sides = {half_of_sides(vuzp1q_u8(pair, pair)), half_of_sides(vuzp2q_u8(pair, pair))};
    Cells edges = {vsetq_lane_u16((uint16_t)rim, none, 0), vsetq_lane_u16((uint16_t)(rim >> 48), none, 7)};
    return either(sides, edges);
}

static inline uint64_t sides_held(const Rim *rims) {
    uint8x16_t bits[4];
    for (int quarter = 0; quarter < 4; quarter++, rims += 4) {
        uint8x16x2_t bytes = vld2q_u8((const uint8_t *)rims); /* the sides' low bytes, and high */
        uint8x16_t sides = vorrq_u8(bytes.val[0], bytes.val[1]);
        bits[quarter] = vandq_u8(vtstq_u8(sides, sides), vld1q_u8(BIT_OF_LANE));
    }
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static inline uint8x16_t bits_of_colour(const int8_t *line, int colour) {
    return vandq_u8(vceqq_s8(vld1q_s8(line), vdupq_n_s8((int8_t)colour)), vld1q_u8(BIT_OF_LANE));
}

static inline Half half_of_colour(const int8_t *cells, ptrdiff_t stride, int colour) {
    uint8x16_t pairs[4];
    for (int pair = 0; pair < 4; pair++)
        pairs[pair] = vpaddq_u8(bits_of_colour(cells + 2 * pair * stride, colour),
                                bits_of_colour(cells + (2 * pair + 1) * stride, colour));
    return vreinterpretq_u16_u8(
        vpaddq_u8(vpaddq_u8(pairs[0], pairs[1]), vpaddq_u8(pairs[2], pairs[3])));
}

static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    int8x16_t sizes = vdupq_n_s8(0);
    for (int row = 0; row < SIDE; row++)
        sizes = vorrq_s8(sizes, vabsq_s8(vld1q_s8(cells + row * stride)));
    for (int colour = 0; colour < 2; colour++) {
        colours[colour].upper = half_of_colour(cells, stride, colour);
        colours[colour].lower = half_of_colour(cells + 8 * stride, stride, colour);
    }
    return vmaxvq_u8(vreinterpretq_u8_s8(sizes)) <= 1;
}

static inline void bytes_of(const Cells *planes, uint8_t *bytes) {
    for (int row = 0; row < SIDE; row++) {
        uint8x16_t sum = vdupq_n_u8(0);
        for (int bit = 7; bit >= 0; bit--) {
            const uint8_t *held = (const uint8_t *)&planes[bit] + 2 * row;
            uint8x16_t copies = vcombine_u8(vld1_dup_u8(held), vld1_dup_u8(held + 1));
            sum = vsubq_u8(vaddq_u8(sum, sum), vtstq_u8(copies, vld1q_u8(BIT_OF_LANE)));
        }
        vst1q_u8(bytes + SIDE * row, sum);
    }
}

#include "draws.h"
