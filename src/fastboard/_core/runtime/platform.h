/* What depends on the compiler or the system, but for atomics.h, clock.h and pages.h. */
#ifndef FASTBOARD_PLATFORM_H
#define FASTBOARD_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ON_X86_64 1
#define ON_ARM64 0
#define ARCHITECTURE "x86_64"
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define ON_X86_64 0
#define ON_ARM64 1
#define ARCHITECTURE "arm64"
#else
#define ON_X86_64 0
#define ON_ARM64 0
#define ARCHITECTURE "other"
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static inline void prefetch(const void *address) {
#if ON_X86_64
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#elif ON_ARM64
    __prefetch(address);
#endif
}
static inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
#else
/* gcc would delete a function that does nothing but prefetch. */
static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}
static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

/* read_cpuid gives EAX to EDX. read_xcr0 may be called only if CPUID says OSXSAVE. */
#if !ON_X86_64
static inline void read_cpuid(int leaf, uint32_t *registers) { (void)leaf, (void)registers; }
static inline uint32_t read_xcr0(void) { return 0; }
#elif defined(_MSC_VER) && !defined(__clang__)
static inline void read_cpuid(int leaf, uint32_t *registers) { __cpuidex((int *)registers, leaf, 0); }
static inline uint32_t read_xcr0(void) { return (uint32_t)_xgetbv(0); }
#else
static inline void read_cpuid(int leaf, uint32_t *registers) {
    __asm__("cpuid"
            : "=a"(registers[0]), "=b"(registers[1]), "=c"(registers[2]), "=d"(registers[3])
            : "a"(leaf), "c"(0));
}
static inline uint32_t read_xcr0(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

#endif
