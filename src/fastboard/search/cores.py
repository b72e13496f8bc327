"""How many threads can run at once."""

import contextlib
import functools
import math
import os


def usable_cores() -> int:
    """PYTHON_CPU_COUNT, or else the cores allowed to this process, within its container's quota."""
    chosen = os.environ.get("PYTHON_CPU_COUNT", "")
    if chosen.isdecimal() and int(chosen):
        return int(chosen)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(allowed or 1, quota()))


@functools.cache
def quota(root: str = "") -> float:
    """The cores' worth of time that Linux's control groups allow, rounded up."""
    groups = f"{root}/sys/fs/cgroup"
    # Version 1 has two files. Version 2 has one, in this process's group and each above it.
    limits = [_words(f"{groups}/cpu/cpu.cfs_quota_us") + _words(f"{groups}/cpu/cpu.cfs_period_us")]
    own = [word[3:] for word in _words(f"{root}/proc/self/cgroup") if word.startswith("0::")]
    for name in "".join(own).split("/"):
        groups += f"/{name}"
        limits.append(_words(f"{groups}/cpu.max"))
    set_limits = (limit for limit in limits if len(limit) == 2 and limit[0].isdecimal())
    return min(
        (math.ceil(int(time) / int(period)) for time, period in set_limits), default=math.inf
    )


def _words(path: str) -> list[str]:
    with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        return file.read().split()
    return []
