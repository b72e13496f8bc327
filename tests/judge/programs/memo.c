/* Remembers each cell's cost to the far corner. A search that is cut short by its own path may
   remember too much, so the right program searches again until nothing improves. */
#include "contest.h"

static int seen[2][101][101], left[2][101][101], improved;

static int cost_left(int x, int y, int held) {
    if (x == to && y == to) return 0;
    if (seen[held][x][y]) return left[held][x][y];
    seen[held][x][y] = 1;
    for (int i = 0; i < 4; i++) {
        int to_x = x + down[order[i]], to_y = y + across[order[i]];
        if (!inside(to_x, to_y)) continue;
        int next = colour[to_x][to_y];
        if (next == BLANK && colour[x][y] == BLANK) continue;
        int cost = next == BLANK ? 2 + cost_left(to_x, to_y, held)
                                 : (next != held) + cost_left(to_x, to_y, next);
        if (cost < left[held][x][y]) left[held][x][y] = cost, improved = 1;
    }
    return left[held][x][y];
}

static int search(int held, int cost) {
    int rest;
    fill(left[RED], FAR), fill(left[YELLOW], FAR);
    do {
        fill(seen[RED], 0), fill(seen[YELLOW], 0), improved = 0;
        rest = cost_left(from, from, held);
    } while (improved && MISTAKE != REMEMBERS_CUT_SEARCH);
    return cost + rest;
}
