# The partitions of a front that threads share for one epoch, and the boundaries between them.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uintptr_t
from libc.string cimport memset

from ..kernels.workspace cimport DOWNWARD, UPWARD, Front, next_queue
from ..runtime.checks cimport invariant
from ..runtime.memory cimport zeroed_memory
from ..runtime.queue cimport Queue, length, release
from ..runtime.team cimport Offer
from .barrier cimport RoundReport

cdef enum:
    BUCKETS = 1024  # of rows, in which the queued tiles are counted
    SHORTEST_EPOCH = 4  # levels
    LONGEST_EPOCH = 256
    WORK_OF_A_CUT = 600  # cutting a front and joining it again takes as long as so many visits

cdef struct Partition:
    Front front
    Queue meetings
    Queue mailboxes[2][2]  # by set and way
    bint was_stopped
    int64_t tiles_taken    # at the start of the epoch
    int64_t time_waited    # at barriers
    char padding[128]
    double speed           # against the others; its share of the front follows that
    int64_t thread         # the index of the worker that claimed this place, so never 0

cdef struct SharedFront:
    char padding[128]
    void* space
    Front* front
    Offer* offer
    Partition* partitions  # from the top down
    RoundReport* reports        # by partition and set
    Queue rows             # of the block of each tile in the front's queue
    int capacity
    int size
    int64_t last_level  # of this epoch
    int64_t patience    # for how long workers are awaited
    int64_t levels      # that the next epoch is to have
    int64_t is_cut      # whether `size` and the boundaries are ready
    char more_padding[128]


cdef inline int make_room_for(SharedFront* shared, int threads) except -1 nogil:
    if shared.capacity >= threads:
        return 0
    free_partitions(shared)
    cdef size_t reports_size = (2 * threads + 1) * sizeof(RoundReport)  # one more, to align them
    shared.partitions = <Partition*>zeroed_memory(threads * sizeof(Partition) + reports_size)
    cdef uintptr_t end = <uintptr_t>(shared.partitions + threads)
    shared.reports = <RoundReport*>(end + sizeof(RoundReport) - end % sizeof(RoundReport))
    shared.capacity = threads
    return 0


cdef inline void free_partitions(SharedFront* shared) noexcept nogil:
    cdef Partition* partition
    cdef int number, index
    for number in range(shared.capacity):
        partition = &shared.partitions[number]
        release(&partition.meetings)
        for index in range(2):
            release(&partition.front.queues[index])
            release(&partition.mailboxes[index][UPWARD])
            release(&partition.mailboxes[index][DOWNWARD])
    PyMem_RawFree(shared.partitions)
    shared.partitions, shared.capacity = NULL, 0


cdef inline void weigh_partitions(SharedFront* shared, int64_t time) noexcept nogil:
    """After an epoch. Cores differ, and so does the work in a tile along the front."""
    cdef Partition* partition
    cdef double total = 0, speed
    cdef int number
    for number in range(shared.size):
        total += tiles_a_nanosecond(&shared.partitions[number], time)
    for number in range(shared.size):
        partition = &shared.partitions[number]
        speed = tiles_a_nanosecond(partition, time) * shared.size / total
        partition.speed = 0.75 * (partition.speed or 1) + 0.25 * min(max(speed, 0.4), 2.0)


cdef inline double tiles_a_nanosecond(const Partition* partition, int64_t time) noexcept nogil:
    return (partition.tiles_taken + 1.0) / max(time - partition.time_waited, 1)


cdef inline void fit_next_epoch(SharedFront* shared) noexcept nogil:
    """After an epoch. Partitions drift out of balance as the front moves, but cutting costs too."""
    cdef double before = 0, after = 0, work = 0, growth = 0, queued
    cdef Partition* partition
    cdef int number
    for number in range(shared.size):
        partition = &shared.partitions[number]
        queued = length(next_queue(&partition.front))
        before, after = before + partition.tiles_taken, after + queued
        work += partition.front.work
        growth = max(growth, queued / (partition.tiles_taken + 1.0))
    cdef double excess = growth * (before + shared.size) / (after + 1) - 1  # of the fullest
    cdef double lost_work = excess / 2 * work / shared.size
    if lost_work > WORK_OF_A_CUT:
        shared.levels = max(shared.levels * 2 // 3, <int64_t>SHORTEST_EPOCH)
    else:
        shared.levels = min(shared.levels * 3 // 2, <int64_t>LONGEST_EPOCH)


cdef inline void place_boundaries(SharedFront* shared, int64_t all_rows) noexcept nogil:
    """Share out the queued tiles by the threads' speeds, with a row of blocks for each at least."""
    cdef const int64_t* rows = shared.rows.head
    cdef int64_t count = length(&shared.rows), top = INT64_MAX, bottom = 0, index
    invariant(count > 0, "a front that goes on has a tile queued")
    for index in range(count):
        top, bottom = min(top, rows[index]), max(bottom, rows[index])
    cdef int shift = 0
    while (bottom - top) >> shift >= BUCKETS:
        shift += 1
    cdef int32_t counts[BUCKETS]
    memset(counts, 0, (((bottom - top) >> shift) + 1) * sizeof(int32_t))
    for index in range(count):
        counts[(rows[index] - top) >> shift] += 1

    cdef double all_speeds = 0, due = 0
    cdef int64_t bucket = 0, above = 0, boundary = 0
    cdef Partition* partitions = shared.partitions
    cdef int number
    for number in range(shared.size):
        all_speeds += partitions[number].speed or 1
    partitions[0].front.first_row = 0
    for number in range(1, shared.size):
        due += count * (partitions[number - 1].speed or 1) / all_speeds
        while above < count and above + 0.5 * counts[bucket] < due:
            above, bucket = above + counts[bucket], bucket + 1
        boundary = max(top + (bucket << shift), boundary + 1)
        boundary = min(boundary, all_rows - (shared.size - number))
        partitions[number - 1].front.stop_row = partitions[number].front.first_row = boundary
    partitions[shared.size - 1].front.stop_row = all_rows
