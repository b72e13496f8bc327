/* A list of waiting cells, each on it at most once. Costs and paint are kept in the grid.

   -DTAKES=OLDEST, NEWEST or CHEAPEST picks the next cell. -DMOVES=12 jumps over blanks,
   and tries the jumps before the steps. */
#include "contest.h"

enum { OLDEST, NEWEST, CHEAPEST };
#ifndef TAKES
#define TAKES OLDEST
#endif
#ifndef MOVES
#define MOVES 4
#endif

enum { SIZE = 1 << 14 };
static struct cell { int x, y; } list[SIZE];
static unsigned head, tail;
static int paint[101][101], waits[101][101], taken[101][101];

static int wins_tie(int held, int kept) {
    if (MISTAKE == TIE_TO_LAST) return held != kept;
    return held != kept && MISTAKE == (held == RED ? TIE_TO_RED : TIE_TO_YELLOW);
}

static void offer(int x, int y, int held, int cost) {
    if (MISTAKE == LAST_PAINT_KEPT) paint[x][y] = held;
    if (cost > best[x][y] || (cost == best[x][y] && !wins_tie(held, paint[x][y]))) return;
    if (MISTAKE == CLOSES_ON_SIGHT && best[x][y] < FAR) return;
    if (!(MISTAKE == FIRST_PAINT_KEPT && best[x][y] < FAR) &&
        !(MISTAKE == QUEUED_PAINT_KEPT && waits[x][y]))
        paint[x][y] = held;
    best[x][y] = cost;
    if (waits[x][y] || (MISTAKE == QUEUES_ONCE && taken[x][y])) return;
    list[tail++ % SIZE] = (struct cell){x, y}, waits[x][y] = 1;
}

static struct cell take(void) {
    if (TAKES == NEWEST) return list[--tail % SIZE];
    struct cell *first = &list[head++ % SIZE];
    for (unsigned i = head; TAKES == CHEAPEST && i != tail; i++) {
        struct cell other = list[i % SIZE];
        if (best[other.x][other.y] < best[first->x][first->y])
            list[i % SIZE] = *first, *first = other;
    }
    return *first;
}

static void leave(int x, int y, int held) {
    int on_blank = colour[x][y] == BLANK;
    for (int i = 0, moves = on_blank ? 4 : MOVES; i < moves; i++) {
        int move = (moves - 1 - i) / 4 * 4 + order[i % 4];
        int to_x = x + down[move], to_y = y + across[move];
        if (!inside(to_x, to_y)) continue;
        int next = colour[to_x][to_y];
        if (next != BLANK) offer(to_x, to_y, next, best[x][y] + 2 * (move >= 4) + (next != held));
        else if (!on_blank && move < 4 && (MOVES == 4 || (to_x == to && to_y == to)))
            offer(to_x, to_y, held, best[x][y] + 2);
    }
}

static int search(int held, int cost) {
    head = tail = 0;
    fill(waits, 0), fill(taken, 0);
    if (TIE_TO_FIRST <= MISTAKE && MISTAKE <= TIE_TO_YELLOW && colour[from][from] == BLANK) {
        /* One search from both neighbours of a blank goal, so two colours can tie on a blank. */
        for (int i = 0; i < 4; i++) {
            int x = from + down[order[i]], y = from + across[order[i]];
            if (inside(x, y) && colour[x][y] != BLANK) offer(x, y, colour[x][y], cost);
        }
    } else offer(from, from, held, cost);
    while (head != tail) {
        if (MISTAKE == STOPS_ON_SIGHT_OF_GOAL && best[to][to] < FAR) break;
        if (MISTAKE == SHORT_QUEUE && tail > CAPACITY) return OVERFLOWED;
        struct cell at = take();
        if (MISTAKE == STOPS_AT_GOAL && at.x == to && at.y == to) break;
        waits[at.x][at.y] = 0, taken[at.x][at.y] = 1;
        leave(at.x, at.y, colour[at.x][at.y] == BLANK ? paint[at.x][at.y] : colour[at.x][at.y]);
    }
    return best[to][to];
}
