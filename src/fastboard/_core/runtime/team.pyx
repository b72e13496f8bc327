"""The threads of one call: its caller, and workers that are started when there is work for them.

Whoever has a job offers its tasks, and does itself all that no worker claims. So a job ends even
if no worker ever starts, and nobody waits for a worker that holds no task. A task may offer a job
of its own. No thread outlives its call, so a later fork has nothing to break.

Workers see only a copy of a job, so all that it points to must be on the heap.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawFree
from libc.string cimport memcpy

from .atomics cimport (
    add_acq_rel, add_relaxed, load_acquire, load_relaxed, replace_acq_rel, store_relaxed,
    store_release,
)
from .checks cimport invariant
from .memory cimport zeroed_memory
from .waiting cimport (
    LONGEST_NAP, MICROSECOND, MILLISECOND, USUAL_SPIN, nanoseconds, nap, new_wait, wait_a_moment,
)

import _thread
import os

from .cores import most_threads

cdef extern from "pythread.h" nogil:
    int64_t this_thread "(int64_t)PyThread_get_thread_ident"()

cdef extern from * nogil:
    """
    #if PY_VERSION_HEX < 0x030D0000
    #define Py_IsFinalizing _Py_IsFinalizing
    #endif
    """
    bint Py_IsFinalizing()

cdef enum:
    LARGEST_TEAM = 1024
    OFFERS_A_THREAD = 3  # the deepest nesting: boards, their fronts, and a front's partitions
    USUAL_IDLE = 600 * MICROSECOND  # even a napping worker takes time from a busy core
    LONG_IDLE = 20 * MILLISECOND
    TIME_BETWEEN_CHECKS = 10 * MILLISECOND
    LONGEST_FAREWELL = 300 * MICROSECOND

# In place of a thread's identity.
cdef enum:
    EMPTY = 0
    PROMISED = -1

ctypedef int (*UncheckedTask)(void* job, int64_t number) noexcept nogil

cdef int64_t forks = 0


def _count_fork():
    global forks
    forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_count_fork)


class Cancelled(Exception):
    """Ends the other threads' work after a failure. Leaving the team raises the failure itself."""


@cython.no_gc
cdef class Team:
    """Use it in a `with` statement. `threads` is a ceiling, or None for the usable cores.

    The other arguments are for tests and models. An eager team has exactly so many threads, and
    uses them all whether that pays or not. `on_round(partition)` is called before each barrier.
    """

    def __init__(self, threads=None, bint eager=False, on_round=None):
        self.ceiling, self.is_eager, self.on_round = threads, eager, on_round
        self.caller, self.began_at_exit = this_thread(), Py_IsFinalizing()
        self.spin = 0 if eager else USUAL_SPIN  # an eager team may have more threads than cores
        self.longest_idle = LONG_IDLE if eager else USUAL_IDLE
        if eager or threads == 1:
            self.known_size = threads

    def __dealloc__(self):
        PyMem_RawFree(self.offers)
        PyMem_RawFree(self.identities)

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        self.on_check = None
        if self.offers == NULL:
            return
        store_relaxed(&self.is_disbanded, True)  # a hint
        # A worker that lingers does no harm, but Python warns of it at a fork.
        cdef Wait wait = new_wait(LONGEST_FAREWELL)
        with nogil:
            while load_relaxed(&self.workers) and wait.elapsed < LONGEST_FAREWELL:
                wait_a_moment(&wait)
        if error is None:
            return
        failures = [failure for failure in (error, *self.failures) if failure is not None]
        self.failures = error = None  # or a cycle through a traceback keeps the search's memory
        cause = min(failures, key=_precedence)
        try:
            if cause is not failures[0]:
                raise cause from cause.__cause__
        finally:
            cause = failures = None

    @property
    def threads(self):
        return self.size()

    def cancel(self):
        """Make all the team's work raise Cancelled soon."""
        self.stop()

    cdef int size(self) except -1 nogil:
        # No worker exists before the first call, so only the caller writes this.
        if not self.known_size:
            stay_out_of_python_at_exit(self)
            with gil:
                self.known_size = min(most_threads(self.ceiling), <object>LARGEST_TEAM)
        return self.known_size

    cdef int thread_index(self) noexcept nogil:
        """This thread's number, below the team's size. It can pick the thread's own memory."""
        cdef int thread
        if this_thread() != self.caller:
            for thread in range(1, self.known_size):
                if load_relaxed(&self.identities[thread]) == this_thread():
                    return thread
        return 0

    cdef int free_workers(self) except -1 nogil:
        """How many more tasks could be begun at once. It is a hint."""
        return <int>max(0, self.size() - 1 - load_relaxed(&self.demand))

    cdef void expect_gaps(self) noexcept nogil:
        """Let workers wait longer for tasks. A new one would wait for the caller's GIL."""
        store_relaxed(&self.longest_idle, LONG_IDLE)

    cdef int check_interrupt(self) except -1 nogil:
        hear_signals(<void*>self, 0)
        if load_relaxed(&self.is_stopped):  # the failure itself is read only after `close`
            raise Cancelled
        return 0

    cdef int wait(self, Wait* wait) except -1 nogil:
        """Wait a moment for a thread that may fail instead."""
        return self.check_interrupt() if wait_a_moment(wait) else 0

    cdef bint has_lost_workers(self) noexcept nogil:
        """In the child of a fork. What they were working on must not be touched."""
        return self.offers != NULL and self.forks != forks

    cdef int share_out(
        self, Task task, void* job, size_t size, int64_t count, int threads
    ) except -1 nogil:
        """Do `count` tasks, on at most `threads` threads with this one."""
        cdef int64_t taken = 0
        if threads <= 1 or count <= 1:
            return take_tasks(self, task, job, count, &taken)
        cdef Offer* offer = self.open(NULL, job, size)
        offer.each_task, offer.count, offer.taken = task, count, 0
        self.extend(offer, min(count, threads) - 1)
        do_task(self, offer, 0)
        self.withdraw(offer)
        return self.close(offer)

    cdef Offer* open(self, Task task, const void* job, size_t size) except NULL nogil:
        """An offer with no tasks yet. `close` must follow, and nothing before that may raise."""
        invariant(size <= JOB_WORDS * sizeof(int64_t), "a job fits in its offer")
        if self.offers == NULL:
            stay_out_of_python_at_exit(self)
            with gil:
                make_room_for_workers(self)
        cdef int64_t index = 0
        while not replace_acq_rel(&self.offers[index].in_use, False, True):  # pairs with `close`
            index = (index + 1) % (OFFERS_A_THREAD * self.known_size)
        cdef int64_t used = load_relaxed(&self.offers_used)  # a hint of how far workers need look
        while used <= index and not replace_acq_rel(&self.offers_used, used, index + 1):
            used = load_relaxed(&self.offers_used)
        cdef Offer* offer = &self.offers[index]
        offer.task, offer.first = task, load_relaxed(&offer.offered)
        memcpy(offer.job, job, size)
        return offer

    cdef void extend(self, Offer* offer, int64_t count) noexcept nogil:
        """Offer some more tasks."""
        add_relaxed(&self.demand, count)
        # Releases the job, and what these tasks read, to `claim`. Only the opener writes the count.
        store_release(&offer.offered, load_relaxed(&offer.offered) + count)
        start_workers(self)

    cdef bint work_on(self, Offer* offer) noexcept nogil:
        """For the caller: do one of its own offer's tasks, if one is left."""
        cdef int64_t number = claim(offer)
        if number < 0:
            return False
        add_relaxed(&self.demand, -1)
        do_task(self, offer, number)
        add_acq_rel(&offer.finished, 1)  # keeps the workers' releases for `close`
        return True

    cdef int64_t withdraw(self, Offer* offer) noexcept nogil:
        """Take back the tasks not yet claimed, and return how many have been."""
        cdef int64_t offered = load_relaxed(&offer.offered), claimed = load_relaxed(&offer.claimed)
        while not replace_acq_rel(&offer.claimed, claimed, offered):
            claimed = load_relaxed(&offer.claimed)
        add_relaxed(&self.demand, claimed - offered)
        add_acq_rel(&offer.finished, offered - claimed)  # keeps the workers' releases for `close`
        return claimed - offer.first

    cdef void attempt(self, Task task, void* job, int64_t number) noexcept nogil:
        """Do a task. Its failure stops the team, and is kept for `__exit__`."""
        if (<UncheckedTask>task)(job, number) == 0:
            return
        self.stop()
        cdef int thread = self.thread_index()
        with gil:
            try:
                raise_what_is_pending()
            except Cancelled:
                pass
            except BaseException as failure:
                # This allocates nothing, so it works when memory has run out.
                if self.failures[thread] is None or not isinstance(failure, Exception):
                    self.failures[thread] = failure

    cdef int close(self, Offer* offer) except -1 nogil:
        """Wait for the tasks in hand, whatever happens: they use the opener's memory."""
        invariant(unclaimed(offer) == 0, "an offer is closed with no task unclaimed")
        cdef Wait wait = new_wait(self.spin)
        # The acquire pairs with `do_any_task`.
        while load_acquire(&offer.finished) != load_relaxed(&offer.offered):
            if wait_a_moment(&wait):
                self.attempt(hear_signals, <void*>self, 0)
                if self.has_lost_workers():
                    break
        store_release(&offer.in_use, False)  # pairs with `open`
        if load_relaxed(&self.is_stopped):  # a failed task set it before it counted as finished
            raise Cancelled
        return 0

    cdef void stop(self) noexcept nogil:
        store_relaxed(&self.is_stopped, True)

    def _serve(self, int thread):
        """A worker's life. Python sees nothing of it but its start and its end."""
        cdef Wait wait = new_wait(self.spin)
        store_relaxed(&self.identities[thread], this_thread())  # only this thread seeks it
        cdef int64_t longest_idle = load_relaxed(&self.longest_idle)
        with nogil:
            while not load_relaxed(&self.is_disbanded) and wait.elapsed < longest_idle:
                if do_any_task(self):
                    wait = new_wait(self.spin)
                else:
                    wait_a_moment(&wait)
        leave_team(self, thread)


def _precedence(failure):
    """Ctrl-C comes first, and Cancelled last."""
    return isinstance(failure, Exception), isinstance(failure, Cancelled)


cdef int make_room_for_workers(Team team) except -1:
    team.failures, team.forks = [None] * team.size(), forks
    team.identities = <int64_t*>zeroed_memory(team.size() * sizeof(int64_t))
    team.offers = <Offer*>zeroed_memory(OFFERS_A_THREAD * team.size() * sizeof(Offer))
    return 0


cdef void start_workers(Team team) noexcept nogil:
    """As many as there are tasks for. The counts are hints: only the indices have to be exact."""
    cdef int thread
    for thread in range(1, team.known_size):
        if load_relaxed(&team.workers) >= min(load_relaxed(&team.demand), team.known_size - 1):
            return
        if load_relaxed(&team.has_no_more_threads):
            return
        if replace_acq_rel(&team.identities[thread], EMPTY, PROMISED):  # pairs with `leave_team`
            add_relaxed(&team.workers, 1)
            team.attempt(start_worker, <void*>team, thread)


cdef int start_worker(void* team, int64_t thread) except -1 nogil:
    stay_out_of_python_at_exit(<Team>team)
    with gil:
        try:
            # threading.Thread.start would wait for the thread, a twentieth of a fast solve.
            _thread.start_new_thread((<Team>team)._serve, (thread,))
        except (RuntimeError, MemoryError):  # the system has no thread to give
            store_relaxed(&(<Team>team).has_no_more_threads, True)
            leave_team(<Team>team, thread)
    return 0


cdef void leave_team(Team team, int64_t thread) noexcept nogil:
    store_release(&team.identities[thread], EMPTY)  # hands the index's memory to its next holder
    add_relaxed(&team.workers, -1)


cdef bint do_any_task(Team team) noexcept nogil:
    """Do one task, if any is on offer."""
    cdef int64_t index, number
    cdef Offer* offer
    for index in range(load_relaxed(&team.offers_used)):
        offer = &team.offers[index]
        number = claim(offer)
        if number >= 0:
            do_task(team, offer, number)
            add_relaxed(&team.demand, -1)
            add_acq_rel(&offer.finished, 1)  # releases the task's results to `close`
            return True
    return False


cdef int64_t claim(Offer* offer) noexcept nogil:
    """A task's number, or -1. The job may be read only with a task in hand."""
    cdef int64_t claimed = load_relaxed(&offer.claimed)
    while claimed < load_acquire(&offer.offered):  # pairs with `extend`
        if replace_acq_rel(&offer.claimed, claimed, claimed + 1):
            return claimed - offer.first
        claimed = load_relaxed(&offer.claimed)
    return -1


cdef int64_t unclaimed(const Offer* offer) noexcept nogil:
    """For the opener. It is a hint, unless it is 0."""
    return load_relaxed(&offer.offered) - load_relaxed(&offer.claimed)


cdef void do_task(Team team, Offer* offer, int64_t number) noexcept nogil:
    cdef void* team_and_offer[2]
    if offer.task != NULL:
        team.attempt(offer.task, offer.job, number)
    else:
        team_and_offer[:] = [<void*>team, offer]
        team.attempt(take_shared_tasks, team_and_offer, 0)


cdef int take_shared_tasks(void* team_and_offer, int64_t _number) except -1 nogil:
    cdef Offer* offer = (<Offer**>team_and_offer)[1]
    return take_tasks(
        <Team>(<void**>team_and_offer)[0], offer.each_task, offer.job, offer.count, &offer.taken
    )


cdef int take_tasks(Team team, Task task, void* job, int64_t count, int64_t* taken) except -1 nogil:
    cdef int64_t number = add_relaxed(taken, 1)  # `extend` and `close` give the order
    cdef int64_t last_check = nanoseconds() if count > 1 else 0
    while number < count:
        if load_relaxed(&team.is_stopped):  # a hint
            raise Cancelled
        if count > 1 and nanoseconds() - last_check > TIME_BETWEEN_CHECKS:
            last_check = nanoseconds()
            team.check_interrupt()
            start_workers(team)  # one may have been leaving as the job was offered
        task(job, number)
        number = add_relaxed(taken, 1)
    return 0


cdef int hear_signals(void* team, int64_t _number) except -1 nogil:
    stay_out_of_python_at_exit(<Team>team)
    if this_thread() != (<Team>team).caller:
        return 0
    with gil:
        PyErr_CheckSignals()
        if (<Team>team).has_lost_workers():
            raise RuntimeError("the process forked during a search, and its threads stayed behind")
        if (<Team>team).on_check is not None:
            (<Team>team).on_check()
    return 0


cdef void stay_out_of_python_at_exit(Team team) noexcept nogil:
    """A daemon thread's call can never return now, and there may be no GIL left to ask for."""
    while Py_IsFinalizing() and not team.began_at_exit:
        nap(LONGEST_NAP)


cdef int raise_what_is_pending() except -1:
    return -1
