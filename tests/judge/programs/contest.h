/* What the programs share: the board, a pupil's habits, and the list of mistakes.
   Build one with -DMISTAKE=NAME. Each defines `search`. */
#include <stdio.h>
#include <string.h>

enum {
    NONE,
    /* The rules */
    FIRST_CELL_IS_START, BLANK_GOAL_UNREACHABLE, JUMP_ONTO_BLANK_GOAL, NO_CORNER_JUMP,
    START_IS_GOAL_FAILS, LACKS_A_MOVE, PREFERS_ABOVE, PREFERS_LEFT, CASTS_TWICE, RIGHT_AND_DOWN,
    FREE_EXIT, PAINTS_RED,
    /* Sizes */
    STEP_CAP, EDGE_ARRAY, SHORT_ARRAY, SMALL_INFINITY, DROPS_CELL_1000, SHORT_QUEUE, FIXED_ROUNDS,
    /* Paint */
    PAINT_STAYS, PRUNED_PAINT_STAYS, WIPES_UNDERFOOT, WIPES_ON_LEAVING, REPAINTS_UNDERFOOT,
    FIRST_PAINT_KEPT, LAST_PAINT_KEPT, QUEUED_PAINT_KEPT,
    /* Searching back from the goal */
    GOAL_IS_RED, GOAL_IS_YELLOW, GOAL_LIKE_START, ONE_TABLE_FOR_BOTH_PAINTS,
    TIE_TO_FIRST, TIE_TO_LAST, TIE_TO_RED, TIE_TO_YELLOW,
    /* Globals in recursion */
    GLOBAL_TARGET, GLOBAL_MOVE, GLOBAL_HELD, GLOBAL_SPELL, GLOBAL_SPELL_CLEARED,
    /* Stopping too soon, or never */
    CLOSES_ON_SIGHT, CLOSES_WHEN_TAKEN, QUEUES_ONCE, STOPS_AT_GOAL, STOPS_ON_SIGHT_OF_GOAL,
    FIRST_SPELL_ON_GOAL, LAST_SPELL_ON_GOAL, REMEMBERS_CUT_SEARCH, NO_PRUNING, PRUNES_ONLY_DEARER
};
enum { BLANK = -1, RED, YELLOW, FAR = 1000000000, OVERFLOWED = -2 };
#ifndef CAPACITY
#define CAPACITY 100000 /* of a SHORT_QUEUE */
#endif

static const int down[12] = {1, 0, -1, 0, 2, 0, -2, 0, 1, 1, -1, -1};
static const int across[12] = {0, 1, 0, -1, 0, 2, 0, -2, 1, -1, 1, -1};
static int m, n, rows[1000], columns[1000], colours[1000], colour[101][101], best[101][101];

/* Habits, which change no right program's answer. trial.h varies them. */
static int order[4] = {0, 1, 2, 3}, backward;

/* The least cost from (from, from) to (to, to), having paid `cost` to stand on `held`. */
static int from, to;
static int search(int held, int cost);

static int inside(int x, int y) { return 1 <= x && x <= m && 1 <= y && y <= m; }

static int read_board(void) {
    if (scanf("%d %d", &m, &n) != 2) return 0;
    for (int i = 0; i < n; i++) scanf("%d %d %d", &rows[i], &columns[i], &colours[i]);
    if (MISTAKE == DROPS_CELL_1000 && n == 1000) n--;
    return 1;
}

static void fill(int table[][101], int value) {
    for (int x = 0; x <= m; x++)
        for (int y = 0; y <= m; y++) table[x][y] = value;
}

static void lay_out_board(void) {
    fill(colour, BLANK);
    for (int i = 0; i < n; i++) colour[rows[i]][columns[i]] = colours[i];
}

static int least_cost(void) {
    from = backward ? m : 1, to = backward ? 1 : m;
    lay_out_board();
    fill(best, FAR);
    if (colour[from][from] != BLANK) return search(colour[from][from], 0);
    if (MISTAKE == GOAL_IS_RED) return search(RED, 2);
    if (MISTAKE == GOAL_IS_YELLOW) return search(YELLOW, 2);
    if (MISTAKE == GOAL_LIKE_START) return search(colour[1][1], 2);
    int red = search(RED, 2);
    lay_out_board();
    if (MISTAKE == ONE_TABLE_FOR_BOTH_PAINTS) best[m][m] = FAR;
    else fill(best, FAR);
    int yellow = search(YELLOW, 2);
    return red < yellow ? red : yellow;
}

static int answer(void) {
    int cost = least_cost();
    return cost >= FAR ? -1 : cost;
}

#ifdef TRIAL
#include "trial.h"
#else
int main(void) {
#ifdef FILE_IO
    freopen("chess.in", "r", stdin);
    freopen("chess.out", "w", stdout);
#endif
    read_board();
    printf("%d\n", answer());
}
#endif
