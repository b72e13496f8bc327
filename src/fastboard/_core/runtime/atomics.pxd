# atomics.h says what each order means.

from libc.stdint cimport int64_t, uint8_t

cdef extern from "runtime/atomics.h" nogil:
    int64_t load_relaxed(const int64_t* word)
    int64_t load_acquire(const int64_t* word)
    void store_relaxed(int64_t* word, int64_t value)
    void store_release(int64_t* word, int64_t value)
    int64_t add_relaxed(int64_t* word, int64_t more)
    int64_t add_acq_rel(int64_t* word, int64_t more)
    bint replace_acq_rel(int64_t* word, int64_t expected, int64_t value)

    uint8_t load_byte_relaxed(const uint8_t* byte)
    void store_byte_relaxed(uint8_t* byte, uint8_t value)
    bint replace_byte_acq_rel(uint8_t* byte, uint8_t expected, uint8_t value)

    void* load_pointer_acquire(void** slot)
    void store_pointer_release(void** slot, void* value)
    void* swap_pointer_acq_rel(void** slot, void* value)
