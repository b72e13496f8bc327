/* The rules by plain methods: no parity, and no code of the package. A blank cell is -1. */
#include <stdint.h>
#include <stdlib.h>

#define COIN ((int64_t)1 << 32) /* a key is cost * COIN + steps */

typedef struct { int64_t key, state; } Entry; /* a state is 2 * cell + the colour held */

static int64_t beside(int64_t cell, int side, int64_t rows, int64_t columns) {
    int64_t row = cell / columns + (side == 0) - (side == 1);
    int64_t column = cell % columns + (side == 2) - (side == 3);
    return row < 0 || row >= rows || column < 0 || column >= columns ? -1 : row * columns + column;
}

typedef struct { Entry *entries; int64_t size, room; } Heap;

static void push(Heap *heap, Entry entry) {
    if (heap->size == heap->room) {
        heap->room = 2 * heap->room + 64;
        if (!(heap->entries = realloc(heap->entries, heap->room * sizeof(Entry)))) abort();
    }
    int64_t at = heap->size++;
    for (; at && heap->entries[(at - 1) / 2].key > entry.key; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static Entry pop(Heap *heap) {
    Entry *entries = heap->entries, least = entries[0], last = entries[--heap->size];
    int64_t at = 0;
    for (int64_t child; (child = 2 * at + 1) < heap->size; at = child) {
        child += child + 1 < heap->size && entries[child + 1].key < entries[child].key;
        if (entries[child].key >= last.key) break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return least;
}

/* Dijkstra's method. `keys` has two for each cell, and comes filled with INT64_MAX. */
void search(const int8_t *grid, int64_t rows, int64_t columns, const int64_t *starts,
            int64_t count, int64_t *keys) {
    Heap heap = {0};
    for (int64_t i = 0; i < count; i++) {
        if (grid[starts[i]] < 0) continue;
        int64_t state = 2 * starts[i] + grid[starts[i]];
        keys[state] = 0;
        push(&heap, (Entry){0, state});
    }
    while (heap.size) {
        Entry here = pop(&heap);
        if (here.key > keys[here.state]) continue;
        int64_t cell = here.state / 2, held = here.state % 2;
        for (int side = 0; side < 4; side++) {
            int64_t next = beside(cell, side, rows, columns);
            if (next < 0 || (grid[next] < 0 && grid[cell] < 0)) continue;
            for (int colour = 0; colour < 2; colour++) {
                if (grid[next] >= 0 && grid[next] != colour) continue;
                int64_t key = here.key + (2 * (grid[next] < 0) + (colour != held)) * COIN + 1;
                if (key >= keys[2 * next + colour]) continue;
                keys[2 * next + colour] = key;
                push(&heap, (Entry){key, 2 * next + colour});
            }
        }
    }
    free(heap.entries);
}

/* Flood from each new coloured cell. `labels` comes filled with -1; blanks get one on the way. */
void label(const int8_t *grid, int64_t rows, int64_t columns, int64_t *labels, int64_t *stack) {
    for (int64_t first = 0, count = 0; first < rows * columns; first++) {
        if (grid[first] < 0 || labels[first] >= 0) continue;
        labels[stack[0] = first] = count++;
        for (int64_t size = 1; size;) {
            int64_t cell = stack[--size];
            for (int side = 0; side < 4; side++) {
                int64_t next = beside(cell, side, rows, columns);
                if (next >= 0 && labels[next] < 0 && (grid[next] >= 0 || grid[cell] >= 0))
                    labels[stack[size++] = next] = labels[first];
            }
        }
    }
}
