# A first-in, first-out queue of numbers that grows with the front, not the board.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int64_t
from libc.string cimport memmove

from .memory cimport resized

cdef enum:
    SPARE_ENTRIES = 120  # so that a short queue is allocated once, and among malloc's quick sizes

cdef struct Queue:
    int64_t* head
    int64_t* tail
    int64_t* start
    int64_t* end


cdef inline int64_t length(const Queue* queue) noexcept nogil:
    return queue.tail - queue.head


cdef inline int reserve(Queue* queue, int64_t room) except -1 nogil:
    """Make sure that `room` entries can be written at the tail with no further test."""
    return 0 if queue.end - queue.tail >= room else make_room(queue, room)


cdef inline int make_room(Queue* queue, int64_t room) except -1 nogil:
    cdef int64_t count = length(queue)
    cdef int64_t wanted = 3 * (count + room) // 2  # half as much again, so that moves are rare
    cdef int64_t capacity = wanted + SPARE_ENTRIES
    cdef int64_t* start = queue.start
    if count:
        memmove(start, queue.head, count * sizeof(int64_t))
    if wanted > queue.end - start:
        start = <int64_t*>resized(start, capacity * sizeof(int64_t))
        queue.start, queue.end = start, start + capacity
    queue.head, queue.tail = start, start + count
    return 0


cdef inline int push(Queue* queue, int64_t entry) except -1 nogil:
    reserve(queue, 1)
    queue.tail[0] = entry
    queue.tail += 1
    return 0


cdef inline int push_all(Queue* queue, const int64_t* entries, int64_t count) except -1 nogil:
    if count:
        reserve(queue, count)
        memmove(queue.tail, entries, count * sizeof(int64_t))
        queue.tail += count
    return 0


cdef inline void clear(Queue* queue) noexcept nogil:
    queue.head = queue.tail = queue.start


cdef inline void release(Queue* queue) noexcept nogil:
    PyMem_RawFree(queue.start)
