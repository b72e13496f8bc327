"""Resident memory, as the operating system counts it."""

import contextlib
import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil


class Memory(NamedTuple):
    """In bytes."""

    peak: int  # of the whole process
    added: int  # beyond what the process held before


def memory_used(work: Callable[[], object]) -> Memory:
    gc.collect()
    if sys.platform == "linux":  # the only system that can forget an earlier peak
        with contextlib.suppress(OSError):
            Path("/proc/self/clear_refs").write_text("5")
    before = psutil.Process().memory_info().rss
    work()
    peak = _peak_resident_bytes()
    return Memory(peak, max(0, peak - before))


def _peak_resident_bytes() -> int:
    if sys.platform == "win32":
        usage = psutil.Process().memory_info()
        return int(getattr(usage, "peak_rss", None) or usage.peak_wset)  # renamed in psutil 8
    elif sys.platform == "linux":  # its getrusage would count the parent's peak too
        status = Path("/proc/self/status").read_bytes()
        return int(status.partition(b"VmHWM:")[2].split()[0]) * 1024
    else:
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
