"""One front on several threads. docs/threads.md has the pictures.

For an epoch of some levels, the front is cut into partitions of whole rows of blocks, one for each
thread. Only that thread touches its tiles, and news for a tile beyond a boundary is a message.
Between epochs the front is whole again, so one thread decides everything else, and drops blocks.
"""

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport INT64_MAX, int64_t
from libc.string cimport memset

from ..kernels.workspace cimport (
    DOWNWARD, EXHAUSTED, LEVEL_DONE, MET, STOPPED, UPWARD, WORK_BETWEEN_CHECKS,
    count_meetings, count_work, has_met, is_crowded, may_go_on, next_queue,
)
from ..policy cimport choose_doublings, note_epoch, set_up, threads_for_front
from ..runtime.atomics cimport add_relaxed, load_acquire, load_relaxed, store_relaxed, store_release
from ..runtime.checks cimport invariant
from ..runtime.memory cimport zeroed_memory
from ..runtime.queue cimport Queue, clear, length, push_all, release, reserve
from ..runtime.team cimport unclaimed
from ..runtime.waiting cimport (
    MICROSECOND, MILLISECOND, USUAL_SPIN, Wait, nanoseconds, new_wait, wait_a_moment,
)
from .barrier cimport (
    HAS_MORE, HAS_WAITED, IS_CROWDED, SENT_URGENT, WAS_STOPPED, RoundReport, Totals,
    add_report, post_report,
)
from .partitions cimport (
    Partition, SharedFront, fit_next_epoch, free_partitions, make_room_for, place_boundaries,
    weigh_partitions,
)

cdef enum:
    FIRST_EPOCH = 8  # levels
    SOLO_EPOCH = 16
    MOST_ROUNDS = 1024  # in an epoch: one level may wind across a boundary for long
    LEAST_PATIENCE = 40 * MICROSECOND
    EAGER_PATIENCE = 5 * MILLISECOND

cdef int64_t first_trial  # every pacer's


def forget_failed_trials():
    """So that a test's search may try a second thread at once."""
    store_relaxed(&first_trial, 0)


cdef int advance_wide_front(Workspace space, Front* front) except -1 nogil:
    """Go on to the front's bounds, with as many threads as pay."""
    cdef SharedFront* shared = <SharedFront*>zeroed_memory(sizeof(SharedFront))
    cdef int outcome = LEVEL_DONE
    if front.pacer.first_trial == NULL:
        set_up(&front.pacer, &first_trial)
    shared.space, shared.front, shared.levels = <void*>space, front, FIRST_EPOCH
    add_relaxed(&space.team.wide_fronts, 1)  # a hint
    try:
        while outcome == LEVEL_DONE and may_go_on(front):
            outcome = space.settle_level(front) if front.mid_level else run_epoch(space, shared)
            if outcome == LEVEL_DONE and is_crowded(front):
                space.drop_blocks(front)
    finally:
        add_relaxed(&space.team.wide_fronts, -1)
        if not space.team.has_lost_workers():
            free_partitions(shared)
            release(&shared.rows)
            PyMem_RawFree(shared)
    return outcome


cdef int run_epoch(Workspace space, SharedFront* shared) except -1 nogil:
    cdef Front* front = shared.front
    cdef int64_t rows = space.board.layout.rows
    cdef int threads = threads_for_front(space.team, length(next_queue(front)), rows)
    cdef int outcome = LEVEL_DONE
    cdef int64_t work = front.work, began = nanoseconds()
    cdef int doublings = choose_doublings(&front.pacer, threads, began)
    if not space.team.is_eager:
        threads = min(threads, 1 << doublings)
    cdef int64_t levels = shared.levels if threads > 1 else SOLO_EPOCH
    shared.last_level = min(front.level + levels, front.bounds.last_level)
    if threads > 1:
        outcome = run_together(space, shared, threads)
    else:
        shared.size = 1
        while outcome == LEVEL_DONE and may_go_on(front) and front.level < shared.last_level:
            outcome = space.settle_level(front)
            if is_crowded(front):
                break
    cdef int64_t ended = nanoseconds()
    note_epoch(&front.pacer, doublings, front.work - work, began, ended)
    if shared.size > 1 and not space.team.is_eager:
        weigh_partitions(shared, ended - began)
    shared.patience = max((ended - began) // 4, <int64_t>LEAST_PATIENCE)
    return outcome


cdef int run_together(Workspace space, SharedFront* shared, int threads) except -1 nogil:
    cdef const Queue* queue = next_queue(shared.front)
    cdef int number
    make_room_for(shared, threads)
    clear(&shared.rows)
    reserve(&shared.rows, length(queue))
    space.find_rows(queue, shared.rows.head)
    shared.rows.tail += length(queue)
    for number in range(threads):
        shared.partitions[number].thread = 0
    shared.is_cut, shared.front.pool.is_shared = False, True
    shared.offer = space.team.open(follow, &shared, sizeof(shared))
    space.team.extend(shared.offer, threads - 1)
    space.team.attempt(lead, shared, 0)
    space.team.close(shared.offer)
    shared.front.pool.is_shared = False
    fit_next_epoch(shared)
    return join_partitions(space, shared)


cdef int lead(void* job, int64_t _number) except -1 nogil:
    cdef SharedFront* shared = <SharedFront*>job
    await_workers(<Workspace>shared.space, shared)
    return work_on_partition(<Workspace>shared.space, shared, 0)


cdef int follow(void* job, int64_t task) except -1 nogil:
    cdef SharedFront* shared = (<SharedFront**>job)[0]
    cdef int number = await_partition(<Workspace>shared.space, shared, task + 1)
    return work_on_partition(<Workspace>shared.space, shared, number)


cdef void await_workers(Workspace space, SharedFront* shared) noexcept nogil:
    """A worker joins only if it comes at once, which shows that it has a core."""
    cdef int64_t patience = EAGER_PATIENCE if space.team.is_eager else shared.patience
    cdef Wait wait = new_wait(space.team.spin)
    cdef int index
    while unclaimed(shared.offer) and wait.elapsed < patience:
        wait_a_moment(&wait)
    shared.size = 1 + <int>space.team.withdraw(shared.offer)
    place_boundaries(shared, space.board.layout.rows)
    for index in range(2 * shared.size):
        shared.reports[index].round = 0
    store_release(&shared.is_cut, True)  # pairs with `await_partition`


cdef int await_partition(Workspace space, SharedFront* shared, int64_t place) except -1 nogil:
    """Returns its number. They follow the threads' order, so each stays in one core's cache."""
    cdef int thread = space.team.thread_index(), number = 1, other
    cdef Wait wait = new_wait(space.team.spin)
    store_relaxed(&shared.partitions[place].thread, thread)  # the index is all that it tells
    while not load_acquire(&shared.is_cut):
        space.team.wait(&wait)
    for other in range(1, shared.size):
        while not load_relaxed(&shared.partitions[other].thread):
            space.team.wait(&wait)
        number += load_relaxed(&shared.partitions[other].thread) < thread
    return number


cdef int take_partition(const SharedFront* shared, Partition* partition) except -1 nogil:
    """Make it the front as it stands, but for the tiles of other partitions."""
    cdef Front* front = shared.front
    cdef Front* part = &partition.front
    part.end, part.colour, part.level, part.pool = front.end, front.colour, front.level, front.pool
    part.work, part.blocks, part.mid_level = 0, front.blocks, False
    part.target, part.gap, part.work_to_next_check = front.target, front.gap, WORK_BETWEEN_CHECKS
    part.bounds, part.meetings = front.bounds, &partition.meetings
    part.bounds.meetings = INT64_MAX  # the threads stop for them together, at a level's end
    clear(part.meetings)
    clear(&part.queues[0])
    clear(&part.queues[1])

    cdef const Queue* whole = next_queue(front)
    cdef const int64_t* rows = shared.rows.head
    cdef Queue* own = next_queue(part)
    cdef int64_t index
    reserve(own, length(whole) + 1)
    cdef int64_t* tail = own.tail
    for index in range(length(whole)):
        tail[0] = whole.head[index]
        tail += (part.first_row <= rows[index]) & (rows[index] < part.stop_row)
    own.tail = tail
    partition.tiles_taken, partition.time_waited = length(own), 0
    return 0


cdef int work_on_partition(Workspace space, SharedFront* shared, int number) except -1 nogil:
    """Every thread sees the same reports, so all go on, or end the epoch, together."""
    cdef Partition* partition = &shared.partitions[number]
    cdef Front* part = &partition.front
    cdef Front* front = shared.front
    cdef int64_t work_left = front.bounds.most_work - front.work
    cdef int64_t meetings_left = front.bounds.meetings - count_meetings(front.meetings)
    cdef int64_t round_, work
    cdef int flags
    cdef Totals totals
    take_partition(shared, partition)
    for round_ in range(1, MOST_ROUNDS + 1):
        part.mailboxes, part.has_sent_urgent = partition.mailboxes[round_ & 1], False
        clear(&part.mailboxes[UPWARD])
        clear(&part.mailboxes[DOWNWARD])
        flags = HAS_WAITED if partition.time_waited > USUAL_SPIN and not space.team.is_eager else 0
        work = part.work
        if space.settle_level(part) == STOPPED:
            flags |= WAS_STOPPED
        if part.work != work and is_crowded(part):
            flags |= IS_CROWDED
        if space.team.on_round is not None:
            with gil:
                space.team.on_round(number)
        work = part.work - work
        post_report(&shared.reports[2 * number + (round_ & 1)], part, round_, flags, work)
        partition.time_waited += read_reports(space, shared, number, round_, &totals)
        work_left -= totals.work
        if number == 0:
            front.sharing.barriers += 1
            front.sharing.work += totals.work
            front.sharing.busiest_work += totals.busiest_work

        part.mid_level = (totals.flags & (SENT_URGENT | WAS_STOPPED)) != 0
        if totals.flags & (WAS_STOPPED | HAS_WAITED):
            break
        if part.mid_level:
            continue
        if not totals.flags & HAS_MORE or totals.flags & IS_CROWDED:
            break
        if part.level >= shared.last_level or work_left < 0 or totals.meetings >= meetings_left:
            break
    partition.was_stopped = (totals.flags & WAS_STOPPED) != 0
    return 0


cdef inline int64_t read_reports(
    Workspace space, SharedFront* shared, int number, int64_t round_, Totals* totals
) except -1 nogil:
    """Wait for every thread's, and take in the neighbours' messages. Returns how long it waited."""
    cdef Wait wait = new_wait(space.team.spin)
    cdef Front* part = &shared.partitions[number].front
    cdef const RoundReport* report
    cdef int64_t began = 0
    cdef int other, way
    memset(totals, 0, sizeof(Totals))
    for other in range(shared.size):
        report = &shared.reports[2 * other + (round_ & 1)]
        while load_acquire(&report.round) != round_:  # pairs with `post_report`
            began = began or nanoseconds()
            space.team.wait(&wait)
        add_report(totals, report)
        if other == number - 1 or other == number + 1:
            way = DOWNWARD if other < number else UPWARD
            space.receive(part, report.messages[way], report.word_counts[way], way)
    return nanoseconds() - began if began else 0


cdef int join_partitions(Workspace space, SharedFront* shared) except -1 nogil:
    """Make the front whole again, perhaps inside a level, and say how the epoch ended."""
    cdef Front* front = shared.front
    cdef Front* part = &shared.partitions[0].front
    cdef int64_t blocks = front.blocks, casters
    cdef Queue* queue
    cdef int number
    front.colour, front.level, front.mid_level = part.colour, part.level, part.mid_level
    front.casters = 0
    clear(&front.queues[0])
    clear(&front.queues[1])
    for number in range(shared.size):  # the tiles that have yet to cast come first
        part = &shared.partitions[number].front
        invariant(part.level == front.level, "the partitions keep in step")
        queue, casters = &part.queues[part.colour], max(0, part.casters)
        push_all(&front.queues[front.colour], queue.head, casters)
        queue.head, front.casters = queue.head + casters, front.casters + casters
    for number in range(shared.size):
        part = &shared.partitions[number].front
        queue = &part.queues[part.colour]
        invariant(front.mid_level or not length(queue), "a level that is done has no tile queued")
        push_all(&front.queues[front.colour], queue.head, length(queue))
        push_all(next_queue(front), next_queue(part).head, length(next_queue(part)))
        push_all(front.meetings, part.meetings.head, length(part.meetings))
        front.blocks += part.blocks - blocks
        store_relaxed(&front.gap, min(front.gap, part.gap))  # it is only shown
        count_work(space, front, part.work)
    front.sharing.barriers += 2  # cutting and joining
    front.sharing.most_threads = max(front.sharing.most_threads, shared.size)
    if has_met(front):
        return MET
    if shared.partitions[0].was_stopped:
        return STOPPED
    return LEVEL_DONE if front.mid_level or length(next_queue(front)) else EXHAUSTED
