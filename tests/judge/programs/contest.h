/* Reading the board, and the list of mistakes. Build a program with -DMISTAKE=NAME. */
#include <stdio.h>

enum {
    NONE,
    FIRST_CELL_IS_START, BLANK_GOAL_UNREACHABLE, JUMP_ONTO_BLANK_GOAL, NO_CORNER_JUMP,
    STEP_CAP, START_IS_GOAL_FAILS, EDGE_ARRAY, LACKS_A_MOVE, SHORT_ARRAY, SMALL_INFINITY,
    DROPS_CELL_1000, PREFERS_ABOVE, PREFERS_LEFT,
    CASTS_TWICE, RIGHT_AND_DOWN, PAINT_STAYS, FREE_EXIT, NO_PRUNING,
    CLOSES_ON_SIGHT
};
enum { BLANK = -1, FAR = 1000000000 };

static const int down[12] = {1, 0, -1, 0, 2, 0, -2, 0, 1, 1, -1, -1};
static const int across[12] = {0, 1, 0, -1, 0, 2, 0, -2, 1, -1, 1, -1};
static int m, n, rows[1000], columns[1000], colour[101][101], best[101][101];

static int inside(int x, int y) { return 1 <= x && x <= m && 1 <= y && y <= m; }

static void read_board(void) {
    scanf("%d %d", &m, &n);
    for (int x = 0; x <= m; x++)
        for (int y = 0; y <= m; y++)
            colour[x][y] = BLANK, best[x][y] = FAR;
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &rows[i], &columns[i]);
        scanf("%d", &colour[rows[i]][columns[i]]);
        if (MISTAKE == DROPS_CELL_1000 && i == 999) colour[rows[i]][columns[i]] = BLANK, n--;
    }
}

static void answer(int cost) { printf("%d\n", cost >= FAR ? -1 : cost); }
