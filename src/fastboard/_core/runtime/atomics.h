/* Atomic operations, each named for the order that it gives to the memory around it.
 *
 *   release  what this thread wrote before is seen by whoever reads the value with acquire
 *   acquire  the other half of that
 *   acq_rel  both, in one read and write; it returns the value that was there
 *   relaxed  no order: the value is a hint, or something else orders what it guards
 *
 * x86 gives every load and store those orders, so a mistake here shows only on Arm, or under
 * ThreadSanitizer. Each use therefore says what it pairs with. */
#ifndef FASTBOARD_ATOMICS_H
#define FASTBOARD_ATOMICS_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#if defined(_M_ARM64) || defined(_M_ARM64EC)
#define KEEP_ORDER() __dmb(0xB) /* among all cores */
#else
#define KEEP_ORDER() _ReadWriteBarrier() /* only the compiler has to be held back */
#endif

static inline int64_t load_relaxed(const int64_t *word) { return __iso_volatile_load64(word); }
static inline void store_relaxed(int64_t *word, int64_t value) { __iso_volatile_store64(word, value); }
static inline int64_t load_acquire(const int64_t *word) {
    int64_t value = load_relaxed(word);
    KEEP_ORDER();
    return value;
}
static inline void store_release(int64_t *word, int64_t value) {
    KEEP_ORDER();
    store_relaxed(word, value);
}
static inline uint8_t load_byte_relaxed(const uint8_t *byte) {
    return (uint8_t)__iso_volatile_load8((const char *)byte);
}
static inline void store_byte_relaxed(uint8_t *byte, uint8_t value) {
    __iso_volatile_store8((char *)byte, (char)value);
}
static inline void *load_pointer_acquire(void *const *slot) {
    return (void *)load_acquire((const int64_t *)slot);
}
static inline void store_pointer_release(void **slot, void *value) {
    store_release((int64_t *)slot, (int64_t)value);
}
/* The interlocked operations order memory both ways, which is never less than is asked. */
static inline int64_t add_acq_rel(int64_t *word, int64_t more) {
    return _InterlockedExchangeAdd64(word, more);
}
static inline int64_t add_relaxed(int64_t *word, int64_t more) { return add_acq_rel(word, more); }
static inline int replace_acq_rel(int64_t *word, int64_t expected, int64_t value) {
    return _InterlockedCompareExchange64(word, value, expected) == expected;
}
static inline int replace_byte_acq_rel(uint8_t *byte, uint8_t expected, uint8_t value) {
    return _InterlockedCompareExchange8((char *)byte, (char)value, (char)expected) == (char)expected;
}
static inline void *swap_pointer_acq_rel(void **slot, void *value) {
    return _InterlockedExchangePointer(slot, value);
}
#else
static inline int64_t load_relaxed(const int64_t *word) {
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}
static inline void store_relaxed(int64_t *word, int64_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}
static inline int64_t load_acquire(const int64_t *word) {
    return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}
static inline void store_release(int64_t *word, int64_t value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
}
static inline uint8_t load_byte_relaxed(const uint8_t *byte) {
    return __atomic_load_n(byte, __ATOMIC_RELAXED);
}
static inline void store_byte_relaxed(uint8_t *byte, uint8_t value) {
    __atomic_store_n(byte, value, __ATOMIC_RELAXED);
}
static inline void *load_pointer_acquire(void *const *slot) {
    return __atomic_load_n(slot, __ATOMIC_ACQUIRE);
}
static inline void store_pointer_release(void **slot, void *value) {
    __atomic_store_n(slot, value, __ATOMIC_RELEASE);
}
static inline int64_t add_acq_rel(int64_t *word, int64_t more) {
    return __atomic_fetch_add(word, more, __ATOMIC_ACQ_REL);
}
static inline int64_t add_relaxed(int64_t *word, int64_t more) {
    return __atomic_fetch_add(word, more, __ATOMIC_RELAXED);
}
/* Stores `value` only if the word holds `expected`, and returns whether it did. */
static inline int replace_acq_rel(int64_t *word, int64_t expected, int64_t value) {
    return __atomic_compare_exchange_n(word, &expected, value, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
static inline int replace_byte_acq_rel(uint8_t *byte, uint8_t expected, uint8_t value) {
    return __atomic_compare_exchange_n(byte, &expected, value, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
static inline void *swap_pointer_acq_rel(void **slot, void *value) {
    return __atomic_exchange_n(slot, value, __ATOMIC_ACQ_REL);
}
#endif

#endif
