"""How many threads can run at once."""

import contextlib
import functools
import math
import os
from pathlib import Path


def usable_cores() -> int:
    """PYTHON_CPU_COUNT, or else the cores allowed to this process, within its container's quota."""
    chosen = os.environ.get("PYTHON_CPU_COUNT", "")
    if chosen.isdecimal() and int(chosen):
        return int(chosen)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(allowed or 1, quota()))


@functools.cache
def quota(root: Path = Path("/")) -> float:
    """The cores' worth of time that Linux's control groups allow, rounded up."""
    groups = root / "sys/fs/cgroup"
    # Version 1 has two files. Version 2 has one, in this process's group and each above it.
    sources = [[groups / "cpu/cpu.cfs_quota_us", groups / "cpu/cpu.cfs_period_us"]]
    own = Path()
    with contextlib.suppress(OSError, IndexError):
        own = Path((root / "proc/self/cgroup").read_text().split("0::/")[1].splitlines()[0])
    sources += [[groups / group / "cpu.max"] for group in (own, *own.parents)]
    cores = math.inf
    for files in sources:
        with contextlib.suppress(OSError, ValueError):  # no such group, or "max"
            allowed, period = (int(word) for file in files for word in file.read_text().split())
            if allowed > 0:
                cores = min(cores, math.ceil(allowed / period))
    return cores
