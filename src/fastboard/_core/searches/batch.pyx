"""Independent searches, shared out: the caller makes jobs, and the whole team runs them."""

cimport cython
from cpython.mem cimport PyMem_RawFree

from ..boards.sources cimport Source
from ..kernels.choice cimport FLAT, JUMPS, choose_kernel
from ..policy cimport threads_for_jobs
from ..runtime.atomics cimport load_acquire, store_release
from ..runtime.memory cimport zeroed_memory
from ..runtime.queue cimport release
from ..runtime.team cimport Offer, unclaimed
from ..runtime.waiting cimport Wait, new_wait

import itertools

from ..kernels import KERNELS, check_kernel
from ..kernels.jumps import JumpWorkspace

cdef enum:
    SLOTS_A_THREAD = 4
    BYTES_HELD = 128 << 20  # by the jobs in hand, beside the last two


@cython.final
@cython.no_gc
cdef class Searcher:
    """One thread's workspaces: one for each kernel that its boards call for."""

    def __init__(self, Team team not None, kernel=None):
        if kernel is not None:
            check_kernel(kernel)
        self.team, self.named, self.spaces = team, kernel, []

    def __dealloc__(self):
        release(&self.room)

    def workspace(self, Source source not None):
        return <object>self.space_for(&source.board)

    cdef void* space_for(self, const Board* board) except NULL nogil:
        cdef int choice = choose_kernel(board, self.named is not None)
        if self.spaces_by_choice[choice] == NULL:
            add_space(self, choice)
        return self.spaces_by_choice[choice]


cdef int add_space(Searcher searcher, int choice) except -1 with gil:
    """Apart, since a function with a Python variable takes the GIL each time that it returns."""
    name = "flat" if choice == FLAT else searcher.named or next(iter(KERNELS))
    space = (JumpWorkspace if choice == JUMPS else KERNELS[name])(searcher.team)
    searcher.spaces.append(space)
    searcher.spaces_by_choice[choice] = <void*>space
    return 0


cdef class Job:
    """Work for one thread to do in one go."""

    cdef int run(self, Searcher searcher) except -1 nogil:
        raise NotImplementedError


@cython.final
cdef class Call(Job):
    """`function(searcher, *arguments)`, with the GIL held."""

    cdef object function
    cdef tuple arguments

    def __init__(self, function, *arguments):
        self.function, self.arguments = function, arguments

    cdef int run(self, Searcher searcher) except -1 nogil:
        with gil:
            self.function(searcher, *self.arguments)
        return 0


def run_jobs(jobs, Team team not None, kernel=None, on_done=None):
    """The jobs are drawn here, as an iterator may be tied to this thread.

    `on_done(count)` is told of progress, on this thread, unless it is None.
    """
    jobs = iter(jobs)
    head = list(itertools.islice(jobs, 2))
    cdef int threads = threads_for_jobs(team, len(head) > 1)
    cdef Batch batch = Batch(head, jobs, [Searcher(team, kernel) for _ in range(threads)], on_done)
    cdef void* shared = <void*>batch
    if threads == 1:
        batch.draw_jobs()
        return
    team.expect_gaps()
    batch.offer = team.open(run_slot, &shared, sizeof(shared))
    with nogil:
        team.attempt(lead, shared, 0)
        team.withdraw(batch.offer)
        team.close(batch.offer)
    batch.retire_done()


@cython.final
@cython.internal
cdef class Batch:
    """The jobs in hand. Task n is the one in slot n, counting round and round."""

    cdef list head  # the jobs already drawn
    cdef object rest, on_done
    cdef Team team
    cdef Offer* offer  # NULL if the caller runs every job
    cdef list searchers, jobs  # they keep alive what the two tables below point to
    cdef void** searcher_by_thread
    cdef void** slots
    cdef int64_t threads, slot_count, handed_out, bytes_held

    def __init__(self, list head, rest, list searchers, on_done):
        self.head, self.rest, self.on_done = head, rest, on_done
        self.team, self.searchers, self.threads = searchers[0].team, searchers, len(searchers)
        self.slot_count = SLOTS_A_THREAD * self.threads
        self.jobs = [None] * self.slot_count
        self.slots = <void**>zeroed_memory(self.slot_count * sizeof(void*))
        self.searcher_by_thread = <void**>zeroed_memory(self.threads * sizeof(void*))
        for thread in range(self.threads):
            self.searcher_by_thread[thread] = <void*>searchers[thread]

    def __dealloc__(self):
        PyMem_RawFree(self.slots)
        PyMem_RawFree(self.searcher_by_thread)

    cdef int draw_jobs(self) except -1:
        cdef Job job
        cdef Wait wait
        while (job := self.head.pop(0) if self.head else next(self.rest, None)) is not None:
            if self.offer == NULL:
                with nogil:
                    self.run(job)
                self.report(job)
            else:
                self.hand_out(job)
            job, wait = None, new_wait(self.team.spin)
            while not self.has_room():
                with nogil:
                    if not self.team.work_on(self.offer):
                        self.team.wait(&wait)
        return 0

    cdef int hand_out(self, Job job) except -1:
        cdef int64_t slot = self.handed_out % self.slot_count
        self.jobs[slot], self.slots[slot] = job, <void*>job
        self.handed_out += 1
        self.bytes_held += job.bytes_held
        self.team.extend(self.offer, 1)
        return 0

    cdef int report(self, Job job) except -1:
        if self.on_done is not None:
            self.on_done(job.count)
        return 0

    cdef int64_t retire_done(self) except -1:
        """Let go of the jobs that are done, and return how many others are in hand."""
        cdef int64_t slot, in_hand = 0
        for slot in range(self.slot_count):
            if self.jobs[slot] is None:
                continue
            if load_acquire(&(<Job>self.slots[slot]).is_done):  # pairs with `run`
                self.bytes_held -= (<Job>self.slots[slot]).bytes_held
                self.report(self.jobs[slot])
                self.jobs[slot] = None
            else:
                in_hand += 1
        return in_hand

    cdef bint has_room(self) except -1:
        """May another job be drawn?"""
        self.team.check_interrupt()
        cdef int64_t in_hand = self.retire_done()
        return self.offer == NULL or (
            self.jobs[self.handed_out % self.slot_count] is None
            and unclaimed(self.offer) < 2 * self.threads - 1  # or the others have enough to do
            and (self.bytes_held <= BYTES_HELD or in_hand <= 1)
        )

    cdef int run(self, Job job) except -1 nogil:
        job.run(<Searcher>self.searcher_by_thread[self.team.thread_index()])
        store_release(&job.is_done, True)  # after this the job may be gone
        return 0


cdef int lead(void* batch, int64_t _number) except -1 nogil:
    with gil:
        (<Batch>batch).draw_jobs()
    while (<Batch>batch).team.work_on((<Batch>batch).offer):
        (<Batch>batch).team.check_interrupt()
    return 0


cdef int run_slot(void* job, int64_t number) except -1 nogil:
    cdef void* batch = (<void**>job)[0]
    return (<Batch>batch).run(<Job>(<Batch>batch).slots[number % (<Batch>batch).slot_count])
