"""Resident memory, as the operating system counts it."""

import sys
from pathlib import Path
from typing import NamedTuple

import psutil


class Memory(NamedTuple):
    """In bytes."""

    peak: int  # of the whole process
    added: int  # beyond Python, its imports and the board


def peak_resident_bytes() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    elif sys.platform == "linux":  # its getrusage would count the parent's peak too
        status = Path("/proc/self/status").read_bytes()
        return int(status.partition(b"VmHWM:")[2].split()[0]) * 1024
    else:
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
