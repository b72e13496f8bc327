"""How many threads can run at once."""

import contextlib
import functools
import math
import os
import sys


def most_threads(ceiling: int | None) -> int:
    """The meaning of `threads=`. More threads than cores would only wait for each other."""
    return usable_cores() if ceiling is None else min(ceiling, _cores())


def usable_cores() -> int:
    """Python's own setting, then OMP_NUM_THREADS, then the cores that this process may use."""
    cores = _cores()
    return _set_for_python() or min(_count_in(os.getenv("OMP_NUM_THREADS")) or cores, cores)


def _cores() -> int:
    if chosen := _set_for_python():
        return chosen
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(allowed or 1, quota()))


def _set_for_python() -> int:
    """`-X cpu_count` comes before the variable, even as `default`, which cancels it."""
    return _count_in(sys._xoptions.get("cpu_count") or os.getenv("PYTHON_CPU_COUNT"))


def _count_in(setting: object) -> int:
    """0 if it holds no count. OpenMP allows a list, whose first entry is the outermost level's."""
    first = str(setting).partition(",")[0].strip()
    return int(first) if first.isdecimal() else 0


@functools.cache
def quota(root: str = "") -> float:
    """The cores' worth of time that Linux's control groups allow, rounded up."""
    mount = f"{root}/sys/fs/cgroup"
    limits = []
    for line in _text(f"{root}/proc/self/cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:  # version 2
            limits += [_text(f"{each}/cpu.max").split() for each in _and_parents(mount, group)]
        elif "cpu" in controllers.split(","):
            for each in _and_parents(f"{mount}/cpu", group):
                files = f"{each}/cpu.cfs_quota_us", f"{each}/cpu.cfs_period_us"
                limits.append([_text(file).strip() for file in files])
    set_limits = (limit for limit in limits if len(limit) == 2 and all(map(str.isdecimal, limit)))
    return min(
        (math.ceil(int(time) / int(period)) for time, period in set_limits), default=math.inf
    )


def _and_parents(mount: str, group: str) -> list[str]:
    """The folders of a group and of those above it, whose limits bind it too.

    A container may have its own group mounted in place of the whole tree. Then only the end of
    the group's path lies under the mount, so each ending is tried.
    """
    names = [name for name in group.split("/") if name]
    for first in range(len(names)):
        if os.path.isdir("/".join([mount, *names[first:]])):
            return ["/".join([mount, *names[first:stop]]) for stop in range(first, len(names) + 1)]
    return [mount]


def _text(path: str) -> str:
    with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""
