/* Relaxes the moves between coloured cells until nothing changes. It has no habits. */
#include "contest.h"

#ifndef MOVE
#define MOVE 0
#endif

static struct { int x, y, to_x, to_y, price, steps; } edges[12000];
static int count, steps[101][101];

static int search(int held, int paid) {
    count = 0;
    fill(steps, 0);
    for (int i = 0; i < n; i++)
        for (int move = 0; move < (MISTAKE == NO_CORNER_JUMP ? 8 : 12); move++) {
            int x = rows[i], y = columns[i], to_x = x + down[move], to_y = y + across[move];
            if (!inside(to_x, to_y) || (MISTAKE == LACKS_A_MOVE && move == MOVE)) continue;
            if (MISTAKE == SHORT_ARRAY && (to_x > 99 || to_y > 99) && to_x != to_y) continue;
            int price = 2 * (move >= 4) + (colour[x][y] != colour[to_x][to_y]);
            if (colour[to_x][to_y] == BLANK) {
                if (to_x < m || to_y < m || MISTAKE == BLANK_GOAL_UNREACHABLE) continue;
                if (move >= 4 && MISTAKE != JUMP_ONTO_BLANK_GOAL) continue;
                price = move < 4 ? 2 : 3;
            }
            if (MISTAKE == EDGE_ARRAY && count == 8000) return OVERFLOWED;
            edges[count].x = x, edges[count].y = y, edges[count].steps = 1 + (move >= 4);
            edges[count].to_x = to_x, edges[count].to_y = to_y, edges[count++].price = price;
        }
    if (MISTAKE == FIRST_CELL_IS_START) best[rows[0]][columns[0]] = 0;
    else best[1][1] = 0;
    for (int changed = 1; changed--;)
        for (int e = 0; e < count; e++) {
            int cost = best[edges[e].x][edges[e].y] + edges[e].price;
            int walked = steps[edges[e].x][edges[e].y] + edges[e].steps;
            if (MISTAKE == STEP_CAP && walked > 1000) continue;
            if (MISTAKE == SMALL_INFINITY && cost > 2500) continue;
            if (cost < best[edges[e].to_x][edges[e].to_y]) {
                best[edges[e].to_x][edges[e].to_y] = cost;
                steps[edges[e].to_x][edges[e].to_y] = walked;
                changed = 1;
            }
        }
    if (colour[m][m] == BLANK && (MISTAKE == PREFERS_ABOVE || MISTAKE == PREFERS_LEFT)) {
        int first = MISTAKE == PREFERS_ABOVE ? best[m - 1][m] : best[m][m - 1];
        if (first < FAR) best[m][m] = first + 2;
    }
    return MISTAKE == START_IS_GOAL_FAILS && m == 1 ? FAR : best[m][m];
}
