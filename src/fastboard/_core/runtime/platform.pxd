from libc.stdint cimport uint32_t, uint64_t

cdef extern from "runtime/platform.h" nogil:
    const char* ARCHITECTURE
    void prefetch(const void* address)
    bint unlikely(bint condition)  # Cython defines it
    int lowest_bit(uint64_t bits)
    void read_cpuid(int leaf, uint32_t* registers)
    uint32_t read_xcr0()

cdef extern from "runtime/pages.h" nogil:
    enum:
        CHUNK_SIZE
    void* new_chunk()
    void free_chunk(void* chunk)
    void prefer_huge_pages(void* start, size_t size)
