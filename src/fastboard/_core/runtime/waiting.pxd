# The one way in which a thread waits for another: it looks, and calls `wait_a_moment` in between.
#
# A short wait spins, since waking takes longer than it does. A long one naps, for a small share
# of the time already waited, which frees the core.

from libc.stdint cimport int64_t

cdef extern from "runtime/clock.h" nogil:
    int64_t nanoseconds()
    void nap(int64_t duration)
    void pause_processor()

cdef enum:
    MICROSECOND = 1000
    MILLISECOND = 1000 * MICROSECOND
    USUAL_SPIN = 120 * MICROSECOND  # about as long as the system takes to clear a huge page
    LONGEST_NAP = 10 * MILLISECOND
    WAIT_OVER_NAP = 32
    LOOKS_BETWEEN_READINGS = 16  # of the clock

cdef struct Wait:
    int64_t spin     # for how long it may spin
    int64_t looks
    int64_t began
    int64_t elapsed  # at the last reading of the clock


cdef inline Wait new_wait(int64_t spin) noexcept nogil:
    return Wait(spin=spin, looks=0, began=0, elapsed=0)


cdef inline bint wait_a_moment(Wait* wait) noexcept nogil:
    """Returns whether it napped."""
    cdef bint naps = wait.elapsed > wait.spin
    if naps:
        nap(min(wait.elapsed // WAIT_OVER_NAP + 1, <int64_t>LONGEST_NAP))
    else:
        pause_processor()
    wait.looks += 1
    if wait.looks == LOOKS_BETWEEN_READINGS:
        wait.began = nanoseconds()
    elif naps or wait.looks % LOOKS_BETWEEN_READINGS == 0:
        wait.elapsed = nanoseconds() - wait.began
    return naps
