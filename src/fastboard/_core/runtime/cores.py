"""How many threads can run at once."""

import os
import sys

from .quotas import quota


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
