/* A first-in, first-out queue of single steps. */
#include "contest.h"

enum { SIZE = 1 << 20 };
static struct entry { int x, y, held, cost; } queue[SIZE];

int main(void) {
    read_board();
    unsigned head = 0, tail = 0;
    queue[tail++] = (struct entry){1, 1, colour[1][1], best[1][1] = 0};
    while (head != tail) {
        struct entry at = queue[head++ % SIZE];
        for (int move = 0; move < 4; move++) {
            int x = at.x + down[move], y = at.y + across[move];
            if (!inside(x, y) || (colour[x][y] == BLANK && colour[at.x][at.y] == BLANK)) continue;
            int held = colour[x][y] == BLANK ? at.held : colour[x][y];
            int cost = at.cost + (colour[x][y] == BLANK ? 2 : held != at.held);
            if (MISTAKE == CLOSES_ON_SIGHT ? best[x][y] == FAR : cost < best[x][y])
                queue[tail++ % SIZE] = (struct entry){x, y, held, best[x][y] = cost};
        }
    }
    answer(best[m][m]);
}
