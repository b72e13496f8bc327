/* The contract: a back end defines Cells and these functions, with exactly these results. */

typedef struct { uint16_t rows[SIDE]; } Cells;

#define EACH_ROW(value)                          \
    Cells result;                                \
    for (int row = 0; row < SIDE; row++)         \
        result.rows[row] = (uint16_t)(value);    \
    return result

static inline Cells either(Cells a, Cells b) { EACH_ROW(a.rows[row] | b.rows[row]); }
static inline Cells both(Cells a, Cells b) { EACH_ROW(a.rows[row] & b.rows[row]); }
static inline Cells without(Cells a, Cells b) { EACH_ROW(a.rows[row] & ~b.rows[row]); }
static inline Cells toggled(Cells a, Cells b) { EACH_ROW(a.rows[row] ^ b.rows[row]); }

static inline int overlap(Cells a, Cells b) {
    for (int row = 0; row < SIDE; row++)
        if (a.rows[row] & b.rows[row])
            return 1;
    return 0;
}

static inline int is_subset(Cells part, Cells whole) { return !overlap(part, without(part, whole)); }

/* The cells one step from a cell of the set. */
static inline Cells beside(Cells set) {
    EACH_ROW(set.rows[row] << 1 | set.rows[row] >> 1
             | (row > 0 ? set.rows[row - 1] : 0) | (row < 15 ? set.rows[row + 1] : 0));
}

/* Grows `set`, a part of `open`, by what is quick in two halves of eight rows: one step left
 * or any run to the right, and then a step up or down, except between rows 7 and 8. */
static inline Cells spread(Cells set, Cells open) {
    for (int row = 0; row < SIDE; row++) {
        int cells = set.rows[row];
        for (int step = 0; step < SIDE; step++)
            cells |= cells << 1 & open.rows[row];
        set.rows[row] = (uint16_t)(cells | (set.rows[row] >> 1 & open.rows[row]));
    }
    EACH_ROW(open.rows[row] & (set.rows[row] | (row % 8 > 0 ? set.rows[row - 1] : 0)
                                             | (row % 8 < 7 ? set.rows[row + 1] : 0)));
}

/* The set's cells on the tile's sides. */
static inline Rim rim_of(Cells set) {
    Rim left = 0, right = 0;
    for (int row = 0; row < SIDE; row++) {
        left |= (Rim)(set.rows[row] & 1) << row;
        right |= (Rim)(set.rows[row] >> 15) << row;
    }
    return rim_of_sides(set.rows[0], left, right, set.rows[15]);
}

/* The cells that a rim names on any side. */
static inline Cells cells_of(Rim rim) {
    EACH_ROW((side_at(&rim, 1) >> row & 1) | (side_at(&rim, 2) >> row & 1) << 15
             | (row == 0 ? side_at(&rim, 0) : row == 15 ? side_at(&rim, 3) : 0));
}

/* A bit for each side of each of RIMS_A_WORD rims: whether it has a cell. */
static inline uint64_t sides_held(const Rim *rims) {
    uint64_t sides = 0;
    for (int side = 0; side < 4 * RIMS_A_WORD; side++)
        sides |= (uint64_t)(side_at(rims, side) != 0) << side;
    return sides;
}

/* Reads 16 lines of board cells into the set of the red and the set of the yellow.
 * Returns whether every cell is -1, 0 or 1. */
static inline int read_colours(const int8_t *cells, ptrdiff_t stride, Cells *colours) {
    int valid = 1;
    memset(colours, 0, 2 * sizeof(Cells));
    for (int row = 0; row < SIDE; row++, cells += stride) {
        for (int column = 0; column < SIDE; column++) {
            valid &= -1 <= cells[column] && cells[column] <= 1;
            for (int colour = 0; colour < 2; colour++)
                colours[colour].rows[row] |= (uint16_t)((cells[column] == colour) << column);
        }
    }
    return valid;
}

/* A byte for each cell, row by row, whose bit k says whether the k-th of eight sets holds it. */
static inline void bytes_of(const Cells *planes, uint8_t *bytes) {
    memset(bytes, 0, TILE_CELLS);
    for (int cell = 0; cell < TILE_CELLS; cell++)
        for (int bit = 0; bit < 8; bit++)
            bytes[cell] |= (uint8_t)((planes[bit].rows[cell / SIDE] >> cell % SIDE & 1) << bit);
}

/* splitmix.h says what the lines are. */
static inline void draw_cells(const Lines *lines, Odds odds) {
    for (size_t line = 0; line < lines->lines; line++)
        for (size_t index = 0; index < lines->count; index++)
            lines->cells[line * lines->stride + index] =
                cell_at(lines->state + line * lines->step, odds, index);
}
