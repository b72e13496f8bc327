# A first-in, first-out queue of indices that grows with the front, not the board.

from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.string cimport memmove

cdef struct Queue:
    Py_ssize_t* head
    Py_ssize_t* tail
    Py_ssize_t* start
    Py_ssize_t* end


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError("the search does not fit in memory")


cdef inline Py_ssize_t length(const Queue* queue) noexcept nogil:
    return queue.tail - queue.head


cdef inline int reserve(Queue* queue, Py_ssize_t room) except -1 nogil:
    """Make sure that `room` entries can be written at the tail with no further test."""
    return 0 if queue.end - queue.tail >= room else make_room(queue, room)


cdef inline int make_room(Queue* queue, Py_ssize_t room) except -1 nogil:
    cdef Py_ssize_t count = length(queue)
    cdef Py_ssize_t capacity = 2 * (count + room)
    cdef Py_ssize_t* start = queue.start
    if count:
        memmove(start, queue.head, count * sizeof(Py_ssize_t))
    if capacity > queue.end - start:
        start = <Py_ssize_t*>PyMem_RawRealloc(start, capacity * sizeof(Py_ssize_t))
        if start == NULL:
            return out_of_memory()
        queue.start, queue.end = start, start + capacity
    queue.head, queue.tail = start, start + count
    return 0


cdef inline int push(Queue* queue, Py_ssize_t index) except -1 nogil:
    reserve(queue, 1)
    queue.tail[0] = index
    queue.tail += 1
    return 0


cdef inline void clear(Queue* queue) noexcept nogil:
    queue.head = queue.tail = queue.start


cdef inline void release(Queue* queue) noexcept nogil:
    PyMem_RawFree(queue.start)
