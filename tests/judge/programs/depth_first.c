/* Depth-first search that paints a blank on the way in and erases it on the way out. */
#include "contest.h"

static int on_path[101][101];

static void visit(int x, int y, int cost, int painted) {
    if (MISTAKE == NO_PRUNING ? on_path[x][y] || cost >= best[m][m] : cost >= best[x][y]) return;
    if (cost < best[x][y]) best[x][y] = cost;
    on_path[x][y] = 1;
    for (int move = 0; move < (MISTAKE == RIGHT_AND_DOWN ? 2 : 4); move++) {
        int to_x = x + down[move], to_y = y + across[move];
        if (!inside(to_x, to_y)) continue;
        if (colour[to_x][to_y] != BLANK) {
            int price = colour[to_x][to_y] != colour[x][y] && !(MISTAKE == FREE_EXIT && painted);
            visit(to_x, to_y, cost + price, 0);
        } else if (!painted || MISTAKE == CASTS_TWICE) {
            colour[to_x][to_y] = colour[x][y];
            visit(to_x, to_y, cost + 2, 1);
            if (MISTAKE != PAINT_STAYS) colour[to_x][to_y] = BLANK;
        }
    }
    on_path[x][y] = 0;
}

int main(void) {
#ifdef FILE_IO
    freopen("chess.in", "r", stdin);
    freopen("chess.out", "w", stdout);
#endif
    read_board();
    visit(1, 1, 0, 0);
    answer(best[m][m]);
}
