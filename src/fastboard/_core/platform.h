/* All that depends on the compiler or the system, each with a plain fallback. */
#ifndef FASTBOARD_PLATFORM_H
#define FASTBOARD_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif
#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#endif

/* True when the processor has AVX2, with its companion BMI1, and the system saves its registers. */
static inline int processor_has_avx2(void) {
#if defined(_MSC_VER) && defined(_M_X64) && !defined(__clang__)
    const int osxsave_and_avx = 3 << 27;
    int registers[4];
    __cpuid(registers, 1);
    if ((registers[2] & osxsave_and_avx) != osxsave_and_avx || (_xgetbv(0) & 6) != 6)
        return 0;
    __cpuidex(registers, 7, 0);
    return (registers[1] >> 5) & (registers[1] >> 3) & 1;
#elif defined(__GNUC__) && defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#else
    return 0;
#endif
}

static inline void prefetch(const void *address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* A front crosses many rows, so with small pages it misses the TLB on most steps. */
static inline void prefer_huge_pages(void *start, size_t size) {
#if defined(MADV_HUGEPAGE)
    const size_t page = 4096, skip = (page - (uintptr_t)start % page) % page;
    if (size >= (size_t)1 << 21)
        madvise((char *)start + skip, size - skip, MADV_HUGEPAGE);
#else
    (void)start;
    (void)size;
#endif
}

#endif
