/* Depth-first search that keeps its state in globals, and must put each back after a call. */
#include "contest.h"

static int move, to_x, to_y, held, on_spell;

static void visit(int x, int y, int cost) {
    if (cost >= best[x][y]) return;
    best[x][y] = cost;
    for (move = 0; move < 4; move++) {
        to_x = x + down[order[move]], to_y = y + across[order[move]];
        if (!inside(to_x, to_y)) continue;
        int casts = colour[to_x][to_y] == BLANK;
        if (casts && on_spell) continue;
        int old_move = move, old_x = to_x, old_y = to_y, old_held = held, old_spell = on_spell;
        if (casts) colour[to_x][to_y] = held;
        held = colour[to_x][to_y], on_spell = casts;
        visit(to_x, to_y, cost + 2 * casts + (held != old_held));
        if (MISTAKE != GLOBAL_MOVE) move = old_move;
        if (MISTAKE != GLOBAL_TARGET) to_x = old_x, to_y = old_y;
        if (MISTAKE != GLOBAL_HELD) held = old_held;
        if (MISTAKE != GLOBAL_SPELL) on_spell = old_spell && MISTAKE != GLOBAL_SPELL_CLEARED;
        if (casts && inside(to_x, to_y)) colour[to_x][to_y] = BLANK;
    }
}

static int search(int first_held, int cost) {
    on_spell = colour[from][from] == BLANK;
    colour[from][from] = held = first_held;
    visit(from, from, cost);
    return best[to][to];
}
