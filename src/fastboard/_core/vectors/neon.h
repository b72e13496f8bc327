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

static inline Rim sides_of_half(Half set) {
    /* Each row's first column in bit 0 and its last in bit 8, shifted by the row's number. */
    static const int16_t ROWS[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    Half ends = vbslq_u16(vdupq_n_u16(1), set, vshlq_n_u16(vshrq_n_u16(set, 15), 8));
    return vaddvq_u16(vshlq_u16(ends, vld1q_s16(ROWS)));
}

static inline Rim rim_of(Cells set) {
    Rim top = vgetq_lane_u16(set.upper, 0), bottom = vgetq_lane_u16(set.lower, 7);
    return sides_of_half(set.upper) | sides_of_half(set.lower) << 16 | top << 32 | bottom << 48;
}

static inline Half half_of_sides(uint16_t sides) {
    static const uint8_t BIT_OF_ROW[16] = {1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128};
    uint8x16_t held = vtstq_u8(vreinterpretq_u8_u16(vdupq_n_u16(sides)), vld1q_u8(BIT_OF_ROW));
    return vandq_u16(vreinterpretq_u16_u8(held), vdupq_n_u16(0x8001));
}

static inline Cells cells_of(Rim rim) {
    const Half none = vdupq_n_u16(0);
    Cells sides = {half_of_sides((uint16_t)rim), half_of_sides((uint16_t)(rim >> 16))};
    Cells edges = {
        vsetq_lane_u16((uint16_t)(rim >> 32), none, 0), vsetq_lane_u16((uint16_t)(rim >> 48), none, 7)};
    return either(sides, edges);
}

static inline uint64_t senders_sides(Rim received) {
    return (uint64_t)((received >> 48 != 0) | ((received & 0xFF00FF00u) != 0) << 1
                      | ((received & 0x00FF00FFu) != 0) << 2 | ((uint16_t)(received >> 32) != 0) << 3);
}

static inline uint8x16_t bits_of_colour(const int8_t *line, int colour) {
    return vandq_u8(vceqq_s8(vld1q_s8(line), vdupq_n_s8((int8_t)colour)), vld1q_u8(BIT_OF_LANE));
}

static inline uint16_t line_of_colour(const int8_t *line, int colour) {
    uint8x16_t bits = bits_of_colour(line, colour);
    return (uint16_t)(vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8);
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
