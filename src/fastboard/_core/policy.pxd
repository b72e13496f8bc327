# How many threads a job gets. Nothing else decides it, and `threads=` is only ever a ceiling.

from libc.stdint cimport int64_t
from libc.string cimport memset

from .grid cimport Cell, distance
from .runtime.atomics cimport load_relaxed, store_relaxed
from .runtime.team cimport Team
from .runtime.waiting cimport MICROSECOND, MILLISECOND

# What a thread costs to start and end, as so many cells of each kind of work, several times over.
cdef enum:
    CELLS_TO_SEARCH = 150000
    CELLS_TO_WRITE = 500000
    CELLS_TO_DRAW = 2000000
    CELLS_TO_CHECK = 4000000
    START_OVER_WAKING = 32  # a worker that is running already costs so much less

# Independent searches go out in jobs, and each job but the first may start a thread. Jobs grow,
# so that a short batch is shared out and a long one is not slowed by handing them over.
cdef enum:
    CELLS_TO_BEGIN_A_SEARCH = 1024
    CELLS_OF_A_FIRST_JOB = 1 << 17
    CELLS_OF_A_FULL_JOB = 1 << 19


cdef inline int64_t cells_of_next_job(int64_t cells) noexcept nogil:
    return min(cells + cells // 4, <int64_t>CELLS_OF_A_FULL_JOB)


cdef inline int threads_for_jobs(Team team, bint has_several) except -1 nogil:
    return team.size() if has_several else 1


cdef inline int64_t cells_between(Cell start, Cell goal, int64_t thickness) noexcept nogil:
    """A guess at how many cells their search will cover, on a board with this shorter side."""
    cdef int64_t span = distance(start, goal)
    return span * min(span, thickness)


cdef inline int threads_for(Team team, int64_t cells, int64_t cells_a_thread) except -1 nogil:
    """For work that divides freely."""
    if team.is_eager:
        return 1 + team.free_workers()
    cdef int64_t running = 1 + load_relaxed(&team.workers)  # a hint
    cdef int64_t threads = min(running, cells // (cells_a_thread // START_OVER_WAKING))
    threads = max(threads, cells // cells_a_thread)
    return 1 if threads < 2 else <int>min(threads, 1 + team.free_workers())


# How many threads share one front. That cannot be known beforehand: it depends on the caches, the
# memory and whatever else is running. So a front is advanced in epochs of some levels, each is
# timed, and the threads double only while that is quicker than half as many were.

cdef enum:
    BLOCKS_OF_A_WIDE_SEARCH = 64
    TILES_A_THREAD = 48  # in a level's queue; with fewer, the barriers outweigh the work
    SIZES = 11  # after d doublings, a front has up to 2**d threads
    EPOCHS_OF_PROOF = 3  # at one size, before the next is tried
    EPOCHS_BETWEEN_RECHECKS = 128  # of the size below, whose pace may have changed
    MOST_CREDIT = 8 * MILLISECOND  # so a size that has paid well outlives a stray stall
    MOST_DEBT = 300 * MICROSECOND
    STALL = MILLISECOND
    REST_OVER_LOSS = 20  # and it doubles with each failure, so trials take ever less of the time
    LONGEST_FIRST_REST = 24 * MILLISECOND  # one long stall may be no more than a page fault

cdef struct Pacer:
    # The time before which no second thread is tried. All fronts share it, as a hint, since a
    # search may be too short to make up for one failed trial. NULL until the pacer is set up.
    int64_t* first_trial
    int doublings
    int64_t epochs   # at this size
    double credit       # nanoseconds that this size has saved, against the one below
    int64_t rest[SIZES]        # after each size's last failure
    int64_t next_trial[SIZES]  # the time before which it may not be tried again
    double time[SIZES]         # of each size's recent epochs
    double work[SIZES]


cdef inline void set_up(Pacer* pacer, int64_t* first_trial) noexcept nogil:
    memset(pacer, 0, sizeof(Pacer))
    pacer.first_trial = first_trial


cdef inline bint is_wide(Team team, int64_t queued_tiles, int64_t blocks) noexcept nogil:
    """Whether a front is worth timing."""
    if queued_tiles >= 2 * TILES_A_THREAD and blocks >= BLOCKS_OF_A_WIDE_SEARCH:
        return True
    return team.is_eager


cdef inline int threads_for_front(Team team, int64_t queued_tiles, int64_t rows) except -1 nogil:
    """Fronts that are wide at once share the team equally. A thread needs a row of blocks."""
    cdef int64_t fronts = max(1, load_relaxed(&team.wide_fronts))  # a hint
    cdef int64_t threads = min(1 + team.free_workers(), (team.size() + fronts - 1) // fronts, rows)
    return <int>(threads if team.is_eager else min(threads, queued_tiles // TILES_A_THREAD))


cdef inline int choose_doublings(Pacer* pacer, int most, int64_t now) noexcept nogil:
    """For the next epoch, which may have `most` threads."""
    cdef int top = 0
    while 1 << top < most:
        top += 1
    if pacer.doublings > top:
        move_to(pacer, top)
    elif pacer.doublings < top and now >= pacer.next_trial[pacer.doublings + 1]:
        if pacer.epochs >= EPOCHS_OF_PROOF and pacer.credit >= 0:
            if pacer.doublings or now >= load_relaxed(pacer.first_trial):
                move_to(pacer, pacer.doublings + 1)
    if pacer.doublings and (pacer.epochs + 1) % EPOCHS_BETWEEN_RECHECKS == 0:
        return pacer.doublings - 1
    return pacer.doublings


cdef inline void note_epoch(
    Pacer* pacer, int doublings, int64_t work, int64_t began, int64_t now
) noexcept nogil:
    cdef double time = now - began, usual = time
    cdef int64_t first_rest
    if pacer.work[doublings]:
        usual = expected_time(pacer, doublings, work)
    # A stall would make this size look slow, and so the next one good, for a long while.
    pacer.time[doublings] = 0.8 * pacer.time[doublings] + min(time, 3 * usual)
    pacer.work[doublings] = 0.8 * pacer.work[doublings] + work + 1
    pacer.epochs += 1
    if doublings != pacer.doublings or doublings == 0:
        return
    # More cores have to gain a twentieth at least, or they are better left to others.
    pacer.credit += 0.95 * expected_time(pacer, doublings - 1, work) - time
    if pacer.credit >= MOST_CREDIT:
        pacer.credit, pacer.rest[doublings] = MOST_CREDIT, 0
    elif pacer.credit < -MOST_DEBT:
        first_rest = min(<int64_t>(-pacer.credit * REST_OVER_LOSS), <int64_t>LONGEST_FIRST_REST)
        pacer.rest[doublings] = max(2 * pacer.rest[doublings], first_rest)
        pacer.next_trial[doublings] = now + pacer.rest[doublings]
        if doublings == 1:
            store_relaxed(pacer.first_trial, now + first_rest)
        # After a stall the cores may all be taken, so every size has to be proved again.
        move_to(pacer, 0 if time - usual > STALL else doublings - 1)


cdef inline double expected_time(const Pacer* pacer, int doublings, int64_t work) noexcept nogil:
    return (work + 1) * pacer.time[doublings] / pacer.work[doublings]


cdef inline void move_to(Pacer* pacer, int doublings) noexcept nogil:
    pacer.doublings, pacer.epochs, pacer.credit = doublings, 0, 0
