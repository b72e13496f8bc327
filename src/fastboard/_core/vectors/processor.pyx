"""What this processor can run. Built with no special flags, so that it runs on every one."""

import os
from functools import cache

from libc.stdint cimport uint32_t

from ..runtime.platform cimport ARCHITECTURE, read_cpuid, read_xcr0

from .back_ends import FEATURE_BITS, saved_registers

cdef enum:
    OSXSAVE = 1 << 27


def runs(back_end):
    return back_end.architecture == ARCHITECTURE.decode() and all(map(has, back_end.features))


cdef bint has(feature) except -1:
    leaf, register, bit, saved = FEATURE_BITS[feature]
    if leaf > _cpuid(0)[0] or not _cpuid(leaf)[register] >> bit & 1:
        return False
    return not saved or _saved_registers() & saved == saved


cdef uint32_t _saved_registers():
    if not _cpuid(1)[2] & OSXSAVE:
        return 0
    if not hasattr(os, "uname"):  # Windows
        return read_xcr0()
    system = os.uname()
    return saved_registers(read_xcr0(), system.sysname, system.release)


@cache  # in a virtual machine, each reading takes tens of microseconds
def _cpuid(int leaf):
    cdef uint32_t[4] registers = [0, 0, 0, 0]
    read_cpuid(leaf, registers)
    return registers
