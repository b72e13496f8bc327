/* Memory in large pieces, as the system gives it. */
#ifndef FASTBOARD_PAGES_H
#define FASTBOARD_PAGES_H

#include <stddef.h>
#include <stdint.h>

enum { CHUNK_SIZE = 1 << 21 }; /* that of a huge page */

/* A wide front lies in many blocks, so with small pages it would miss the TLB on most visits. */
#if defined(__linux__)
#include <sys/mman.h>

static inline void *new_chunk(void) {
    char *start = mmap(NULL, 2 * CHUNK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    const size_t skip = -(uintptr_t)start % CHUNK_SIZE;
    if (skip)
        munmap(start, skip);
    munmap(start + skip + CHUNK_SIZE, CHUNK_SIZE - skip);
    madvise(start + skip, CHUNK_SIZE, MADV_HUGEPAGE);
    return start + skip;
}
static inline void free_chunk(void *chunk) { munmap(chunk, CHUNK_SIZE); }

static inline void prefer_huge_pages(void *start, size_t size) {
    const size_t skip = -(uintptr_t)start % CHUNK_SIZE;
    if (size >= skip + CHUNK_SIZE)
        madvise((char *)start + skip, size - skip, MADV_HUGEPAGE);
}
#else
#include <stdlib.h>

static inline void *new_chunk(void) { return malloc(CHUNK_SIZE); }
static inline void free_chunk(void *chunk) { free(chunk); }
static inline void prefer_huge_pages(void *start, size_t size) { (void)start, (void)size; }
#endif

#endif
