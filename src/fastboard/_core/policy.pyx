"""The policy itself is in policy.pxd. This is what Python needs of it."""


def job_sizes():
    """The cells that each job of a batch is to have, counting `cells_of` each of its searches."""
    cdef int64_t cells = CELLS_OF_A_FIRST_JOB
    while True:
        yield cells
        cells = cells_of_next_job(cells)


def cells_of(int64_t cells):
    """What a search of so many cells counts as."""
    return cells + CELLS_TO_BEGIN_A_SEARCH


def job_slices(int64_t count, int64_t cells):
    """The jobs of so many searches, of so many cells each."""
    cdef int64_t first = 0, stop
    for size in job_sizes():
        if first == count:
            return
        stop = min(count, first + max(1, size // cells_of(cells)))
        yield slice(first, stop)
        first = stop


def simulate(int cores, int64_t epochs, int64_t work, time_of):
    """Each epoch's threads and nanoseconds, on a machine that `time_of(threads, now)` describes."""
    cdef Pacer pacer
    cdef int64_t now = 0, first_trial = 0, began
    cdef int doublings
    set_up(&pacer, &first_trial)
    history = []
    for _ in range(epochs):
        doublings, began = choose_doublings(&pacer, cores, now), now
        threads = min(cores, 1 << doublings)
        now += time_of(threads, now)
        note_epoch(&pacer, doublings, work, began, now)
        history.append((threads, now - began))
    return history
