/* Sweeps the whole grid until nothing changes, or for ROUNDS rounds.

   A round is one sweep. With -DSWEEPS=2 it is there and back, and with 4, one from each corner.
   The order of the steps also picks the first corner, and rows or columns. */
#include "contest.h"

#ifndef SWEEPS
#define SWEEPS 1
#endif
#ifndef ROUNDS
#define ROUNDS 100
#endif

static int paint[101][101], stale[101][101];

static int sweep(int upward, int leftward, int by_columns) {
    int changed = 0;
    for (int outer = 1; outer <= m; outer++)
        for (int inner = 1; inner <= m; inner++) {
            int x = by_columns ? inner : outer, y = by_columns ? outer : inner;
            x = upward ? m + 1 - x : x, y = leftward ? m + 1 - y : y;
            if (!stale[x][y]) continue;
            stale[x][y] = 0;
            for (int i = 0; i < 4; i++) {
                int to_x = x + down[order[i]], to_y = y + across[order[i]];
                if (!inside(to_x, to_y)) continue;
                int next = colour[to_x][to_y];
                if (next == BLANK && colour[x][y] == BLANK) continue;
                int cost = best[x][y] + (next == BLANK ? 2 : next != paint[x][y]);
                if (cost >= best[to_x][to_y]) continue;
                if (MISTAKE != FIRST_PAINT_KEPT || best[to_x][to_y] == FAR)
                    paint[to_x][to_y] = next == BLANK ? paint[x][y] : next;
                best[to_x][to_y] = cost, changed = stale[to_x][to_y] = 1;
            }
        }
    return changed;
}

static int search(int held, int cost) {
    fill(stale, 0);
    best[from][from] = cost, paint[from][from] = held, stale[from][from] = 1;
    int upward = order[0] / 2, leftward = order[0] % 2, by_columns = order[1] < order[2];
    for (int round = 0, changed = 1; changed; round++) {
        if (MISTAKE == FIXED_ROUNDS && round == ROUNDS) break;
        changed = 0;
        for (int i = 0; i < SWEEPS; i++)
            changed |= sweep(upward ^ i % 2, leftward ^ i % 2 ^ i / 2, by_columns);
    }
    return best[to][to];
}
