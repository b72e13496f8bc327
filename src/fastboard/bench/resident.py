"""Resident memory, as the operating system counts it."""

import contextlib
import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

_HAS_ENDED = psutil.Error, OSError, IndexError  # the last, as a zombie has no peak


class MemoryUse(NamedTuple):
    """In bytes."""

    peak: int  # of the whole process
    added: int  # beyond what the process held before


def memory_used(work: Callable[[], object]) -> MemoryUse:
    """By this process."""
    gc.collect()
    process = psutil.Process()
    _forget_peak(process)
    before = process.memory_info().rss
    work()
    peak = _peak_resident_bytes(process)
    return MemoryUse(peak, max(0, peak - before))


class Descendants:
    """The memory of all that a process has started. Some may not live long, so it is sampled."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        for child in self._process.children(recursive=True):
            _forget_peak(child)
        self._before = self._peak = self._sum_of_peaks()

    def sample(self) -> None:
        self._peak = max(self._peak, self._sum_of_peaks())

    def added_to(self, own: MemoryUse) -> MemoryUse:
        self.sample()
        return MemoryUse(own.peak + self._peak, own.added + self._peak - self._before)

    def _sum_of_peaks(self) -> int:
        total = 0
        with contextlib.suppress(*_HAS_ENDED):
            for child in self._process.children(recursive=True):
                with contextlib.suppress(*_HAS_ENDED):
                    total += max(0, _peak_resident_bytes(child) - _shared_bytes(child))
        return total


def _forget_peak(process: psutil.Process) -> None:
    if sys.platform == "linux":  # the only system that can
        with contextlib.suppress(OSError):
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")


def _shared_bytes(process: psutil.Process) -> int:
    """A fork holds its parent's pages too, which have been counted there."""
    if sys.platform != "linux":
        return 0
    usage = process.memory_full_info()
    return usage.rss - usage.uss


def _peak_resident_bytes(process: psutil.Process) -> int:
    if sys.platform == "win32":
        usage = process.memory_info()
        return int(getattr(usage, "peak_rss", None) or usage.peak_wset)  # renamed in psutil 8
    elif sys.platform == "linux":  # its getrusage would count the parent's peak too
        status = Path(f"/proc/{process.pid}/status").read_bytes()
        return int(status.partition(b"VmHWM:")[2].split()[0]) * 1024
    elif process.pid != os.getpid():  # only its own peak is known to a process
        return process.memory_info().rss
    else:
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
