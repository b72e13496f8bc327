from libc.stdint cimport int64_t

from .waiting cimport Wait

# Does one of a job's numbered tasks, and returns 0.
ctypedef int (*Task)(void* job, int64_t number) except -1 nogil

cdef enum:
    JOB_WORDS = 40

# Tasks that any free worker may claim. The counts never fall, even when the offer is used for
# another job, so a worker that has slept cannot take an old count for a new one.
cdef struct Offer:
    int64_t in_use
    int64_t offered, claimed, finished
    int64_t first  # the count at which this job's task 0 stands
    Task task  # NULL if each thread takes many tasks, from those below
    Task each_task
    int64_t count, taken
    # A copy. At exit Python ends a daemon thread wherever it stands, and its stack is gone.
    int64_t job[JOB_WORDS]
    char padding[128]


cdef class Team:
    cdef object ceiling
    cdef int known_size  # 0 until it is needed, since counting cores takes microseconds
    cdef int64_t caller  # the thread that made the team, which alone may hear Ctrl-C
    cdef int64_t spin
    cdef int64_t longest_idle  # after which a worker leaves
    cdef readonly bint is_eager
    cdef object on_round
    cdef public object on_check  # called now and then, on the caller's thread
    cdef bint began_at_exit
    cdef int64_t forks  # that this process had come through when it made room for workers
    cdef Offer* offers
    cdef int64_t* identities  # by thread index; 0 is the caller's
    cdef list failures   # by thread index
    cdef int64_t offers_used, workers, has_no_more_threads, is_stopped, is_disbanded
    cdef char padding[128]
    cdef int64_t demand  # tasks on offer, or in a worker's hands
    cdef int64_t wide_fronts  # that are being advanced just now

    cdef int size(self) except -1 nogil
    cdef int thread_index(self) noexcept nogil
    cdef int free_workers(self) except -1 nogil
    cdef void expect_gaps(self) noexcept nogil
    cdef int check_interrupt(self) except -1 nogil
    cdef int wait(self, Wait* wait) except -1 nogil
    cdef bint has_lost_workers(self) noexcept nogil
    cdef int share_out(
        self, Task task, void* job, size_t size, int64_t count, int threads
    ) except -1 nogil

    cdef Offer* open(self, Task task, const void* job, size_t size) except NULL nogil
    cdef void extend(self, Offer* offer, int64_t count) noexcept nogil
    cdef bint work_on(self, Offer* offer) noexcept nogil
    cdef int64_t withdraw(self, Offer* offer) noexcept nogil
    cdef void attempt(self, Task task, void* job, int64_t number) noexcept nogil
    cdef int close(self, Offer* offer) except -1 nogil
    cdef void stop(self) noexcept nogil


cdef int64_t unclaimed(const Offer* offer) noexcept nogil
