"""All that a search allocates. It raises MemoryError before the system would kill the process."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawRealloc
from libc.stdint cimport int64_t

from .atomics cimport add_relaxed, load_pointer_acquire, store_relaxed, swap_pointer_acq_rel
from .platform cimport CHUNK_SIZE, free_chunk, new_chunk

from . import quotas

cdef enum:
    MEGABYTE = 1 << 20
    MARGIN = 32 * MEGABYTE  # that is left for the rest of the process
    LONGEST_ALLOWANCE = 256 * MEGABYTE
    SMALLEST_COUNTED = 1 << 14  # so that short searches on many threads share no cache line
    IDLE_CHUNKS = 32

# How much may be allocated before the system is asked again. It is a hint.
cdef int64_t allowance = MARGIN // 2
# They spare the next search its page faults. A swap hands one over, so a fork finds no lock held.
cdef void* idle_chunks[IDLE_CHUNKS]


def check_room(size_t size):
    """For a result that NumPy allocates."""
    ensure_room(size)


cdef int ensure_room(size_t size) except -1 nogil:
    cdef int64_t room
    if size < SMALLEST_COUNTED or add_relaxed(&allowance, -<int64_t>size) >= <int64_t>size:
        return 0
    with gil:
        room = quotas.free_memory() - MARGIN - size
    # Only a share, since other threads and processes are allocating too.
    store_relaxed(&allowance, min(room // 8, <int64_t>LONGEST_ALLOWANCE))
    return 0 if room >= 0 else out_of_memory()


cdef void* zeroed_memory(size_t size) except NULL nogil:
    """For PyMem_RawFree to free."""
    ensure_room(size)
    return granted(PyMem_RawCalloc(size, 1))


cdef void* resized(void* memory, size_t size) except NULL nogil:
    """For PyMem_RawFree to free. If it fails, the memory is as it was."""
    ensure_room(size)
    return granted(PyMem_RawRealloc(memory, size))


cdef void* take_chunk() except NULL nogil:
    """CHUNK_SIZE bytes, which may hold anything."""
    cdef void* chunk
    cdef int index
    for index in range(IDLE_CHUNKS):
        if load_pointer_acquire(&idle_chunks[index]) != NULL:
            chunk = swap_pointer_acq_rel(&idle_chunks[index], NULL)
            if chunk != NULL:
                return chunk
    ensure_room(CHUNK_SIZE)
    return granted(new_chunk())


cdef void give_back_chunk(void* chunk) noexcept nogil:
    cdef int index
    for index in range(IDLE_CHUNKS):
        if load_pointer_acquire(&idle_chunks[index]) == NULL:
            chunk = swap_pointer_acq_rel(&idle_chunks[index], chunk)
            if chunk == NULL:
                return
    free_chunk(chunk)


cdef inline void* granted(void* memory) except NULL nogil:
    if memory == NULL:
        out_of_memory()
    return memory


cdef int out_of_memory() except -1 with gil:
    raise MemoryError("the search does not fit in memory")
