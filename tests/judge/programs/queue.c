/* A first-in, first-out queue of single steps. Each entry has its own colour and cost.

   -DFIRST_PAINT=RED, YELLOW or !at.held paints each blank both ways, beginning with that.
   -DBY_COLOUR=1 keeps a cost for each colour of a blank. */
#include "contest.h"

#ifdef FIRST_PAINT
enum { PAINTS = 2 };
#else
enum { PAINTS = 1 };
#define FIRST_PAINT at.held
#endif
#ifndef BY_COLOUR
#define BY_COLOUR 0
#endif

enum { SIZE = 1 << 20 };
static struct entry { int x, y, held, cost; } queue[SIZE];
static int best_yellow[101][101], taken[101][101];

static int search(int held, int cost) {
    unsigned head = 0, tail = 0;
    fill(best_yellow, FAR), fill(taken, 0);
    queue[tail++] = (struct entry){from, from, held, best[from][from] = cost};
    while (head != tail) {
        struct entry at = queue[head++ % SIZE];
        if (MISTAKE == STOPS_AT_GOAL && at.x == to && at.y == to) return at.cost;
        if (MISTAKE == CLOSES_WHEN_TAKEN && taken[at.x][at.y]++) continue;
        for (int i = 0; i < 4; i++) {
            int x = at.x + down[order[i]], y = at.y + across[order[i]];
            if (!inside(x, y)) continue;
            int casts = colour[x][y] == BLANK;
            if (casts && colour[at.x][at.y] == BLANK) continue;
            for (int second = 0; second < (casts ? PAINTS : 1); second++) {
                held = casts ? (FIRST_PAINT) ^ second : colour[x][y];
                cost = at.cost + 2 * casts + (held != at.held);
                int *known = BY_COLOUR && casts && held ? &best_yellow[x][y] : &best[x][y];
                if (casts && x == to && y == to) {
                    if (MISTAKE == FIRST_SPELL_ON_GOAL) return cost;
                    if (MISTAKE == LAST_SPELL_ON_GOAL) *known = FAR;
                }
                if (MISTAKE == CLOSES_ON_SIGHT ? *known < FAR : cost >= *known) continue;
                if (MISTAKE == STOPS_ON_SIGHT_OF_GOAL && x == to && y == to) return cost;
                if (MISTAKE == SHORT_QUEUE && tail == CAPACITY) return OVERFLOWED;
                queue[tail++ % SIZE] = (struct entry){x, y, held, *known = cost};
            }
        }
    }
    return best[to][to] < best_yellow[to][to] ? best[to][to] : best_yellow[to][to];
}
