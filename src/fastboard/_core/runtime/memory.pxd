cdef enum:
    CACHE_LINE = 64

cdef int ensure_room(size_t size) except -1 nogil
cdef void* zeroed_memory(size_t size) except NULL nogil
cdef void* resized(void* memory, size_t size) except NULL nogil
cdef void* take_chunk() except NULL nogil
cdef void give_back_chunk(void* chunk) noexcept nogil
