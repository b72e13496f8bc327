# What the threads that share a front tell each other at the end of a round.
#
# Posting one's own report and reading all the others' is the barrier too. A report is one cache
# line, since each line that passes between cores can cost as much as ten visits.
#
# Reports and mailboxes come in two sets, used in turn. A thread can be only one round ahead of
# another, so it never writes a set that is still being read.

from libc.stdint cimport INT32_MAX, int32_t, int64_t

from ..kernels.workspace cimport DOWNWARD, UPWARD, Front, count_meetings, next_queue
from ..runtime.atomics cimport store_release
from ..runtime.queue cimport length

cdef enum:
    HAS_MORE = 1     # for the next level
    SENT_URGENT = 2  # this level needs another round
    WAS_STOPPED = 4  # at a gate
    HAS_WAITED = 8   # for so long in this epoch that the number of threads should be rethought
    IS_CROWDED = 16  # so the epoch is to end with this level, and blocks are to be dropped

cdef struct RoundReport:
    int64_t round  # written last
    int32_t flags
    int32_t work   # in this round
    int64_t meetings
    int64_t word_counts[2]  # of each way's messages
    const int64_t* messages[2]
    char padding[72]  # as processors fetch lines in pairs

# Of all the reports of one round.
cdef struct Totals:
    int64_t flags, work, busiest_work, meetings


cdef inline void post_report(
    RoundReport* report, Front* part, int64_t round_, int flags, int64_t work
) noexcept nogil:
    cdef int64_t upward = length(&part.mailboxes[UPWARD])
    cdef int64_t downward = length(&part.mailboxes[DOWNWARD])
    if length(next_queue(part)) or upward or downward:
        flags |= HAS_MORE
    if part.has_sent_urgent:
        flags |= SENT_URGENT
    # All at once, since a thread that is waiting takes the line back each time that it looks.
    report.flags, report.work = flags, <int32_t>min(work, <int64_t>INT32_MAX)
    report.meetings = count_meetings(part.meetings)
    report.word_counts[UPWARD], report.messages[UPWARD] = upward, part.mailboxes[UPWARD].head
    report.word_counts[DOWNWARD] = downward
    report.messages[DOWNWARD] = part.mailboxes[DOWNWARD].head
    store_release(&report.round, round_)  # the report and the messages, to whoever reads the round


cdef inline void add_report(Totals* totals, const RoundReport* report) noexcept nogil:
    totals.flags |= report.flags
    totals.work += report.work
    totals.busiest_work = max(totals.busiest_work, <int64_t>report.work)
    totals.meetings += report.meetings
