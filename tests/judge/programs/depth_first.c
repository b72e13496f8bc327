/* Depth-first search that paints a blank on the way in and erases it on the way out.

   -DPAINTS=2 tries red and then yellow, and not just the colour underfoot. */
#include "contest.h"

#ifndef PAINTS
#define PAINTS 1
#endif
#ifndef MOST_CALLS
#define MOST_CALLS 0 /* a time limit that needs no clock */
#endif

static int on_path[101][101], blank[101][101], calls;

static int pruned(int x, int y, int cost) {
    if (MOST_CALLS && ++calls > MOST_CALLS) return 1;
    if (MISTAKE == NO_PRUNING) return on_path[x][y] || cost >= best[to][to];
    if (MISTAKE == PRUNES_ONLY_DEARER) return on_path[x][y] || cost > best[x][y];
    if (MISTAKE == CLOSES_ON_SIGHT) return best[x][y] < FAR;
    if (MISTAKE == STOPS_AT_GOAL && best[to][to] < FAR) return 1;
    return cost >= best[x][y];
}

static int visit(int x, int y, int cost, int painted) {
    if (pruned(x, y, cost)) return 0;
    if (cost < best[x][y]) best[x][y] = cost;
    on_path[x][y] = 1;
    for (int i = 0; i < 4; i++) {
        int to_x = x + down[order[i]], to_y = y + across[order[i]];
        if (!inside(to_x, to_y) || (MISTAKE == RIGHT_AND_DOWN && (order[i] >= 2) != backward))
            continue;
        /* Going by the board as it was read, it paints a cell that a caller still stands on. */
        int as_read = MISTAKE == WIPES_UNDERFOOT || MISTAKE == REPAINTS_UNDERFOOT;
        if (as_read ? !blank[to_x][to_y] : colour[to_x][to_y] != BLANK) {
            int price = colour[to_x][to_y] != colour[x][y] && !(MISTAKE == FREE_EXIT && painted);
            if (MISTAKE == WIPES_ON_LEAVING && painted && cost + price < best[to_x][to_y])
                colour[x][y] = BLANK;
            visit(to_x, to_y, cost + price, 0);
        } else if (!painted || MISTAKE == CASTS_TWICE)
            for (int paint = RED; paint < PAINTS; paint++) {
                colour[to_x][to_y] = PAINTS == 2 || MISTAKE == PAINTS_RED ? paint : colour[x][y];
                int entered = visit(to_x, to_y, cost + 2 + (colour[to_x][to_y] != colour[x][y]), 1);
                if (MISTAKE == PAINT_STAYS || MISTAKE == REPAINTS_UNDERFOOT) continue;
                if (MISTAKE != PRUNED_PAINT_STAYS || entered) colour[to_x][to_y] = BLANK;
            }
    }
    on_path[x][y] = 0;
    return 1;
}

static int search(int held, int cost) {
    calls = 0;
    fill(blank, 1);
    for (int i = 0; i < n; i++) blank[rows[i]][columns[i]] = 0;
    colour[from][from] = held;
    visit(from, from, cost, blank[from][from]);
    return calls > MOST_CALLS ? OVERFLOWED : best[to][to];
}
