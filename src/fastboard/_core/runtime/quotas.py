"""What the system lets this process use. On Linux that includes its control groups' limits."""

import contextlib
import functools
import math
import os


@functools.cache
def quota(root: str = "") -> float:
    """The cores' worth of time that control groups allow, rounded up."""
    limits = [
        _numbers(f"{group}/cpu.max")
        or _numbers(f"{group}/cpu.cfs_quota_us") + _numbers(f"{group}/cpu.cfs_period_us")
        for group in _groups("cpu", root)
    ]
    return min(
        (math.ceil(each[0] / each[1]) for each in limits if len(each) == 2), default=math.inf
    )


def free_memory(root: str = "") -> int:
    """The bytes that it may yet take. A group gives up its cache of files before it kills."""
    import psutil  # kept out of every program's start

    rooms = [psutil.virtual_memory().available]
    for group in _groups("memory", root):
        limit = _numbers(f"{group}/memory.max") or _numbers(f"{group}/memory.limit_in_bytes")
        used = _numbers(f"{group}/memory.current") or _numbers(f"{group}/memory.usage_in_bytes")
        if limit and used:
            counts = dict(map(str.split, _text(f"{group}/memory.stat").splitlines()))
            cache = (
                counts.get(f"total_{name}") or counts.get(name, 0)
                for name in ("active_file", "inactive_file")
            )
            rooms.append(limit[0] - used[0] + sum(map(int, cache)))
    return int(min(rooms))


def _groups(controller: str, root: str) -> list[str]:
    """The folders of every group that binds this process, in version 1 or 2."""
    mount = f"{root}/sys/fs/cgroup"
    folders = []
    for line in _text(f"{root}/proc/self/cgroup").splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers:
            folders += _and_parents(mount, group)
        elif controller in controllers.split(","):
            folders += _and_parents(f"{mount}/{controller}", group)
    return folders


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


def _numbers(path: str) -> list[int]:
    """No limit is written as `max` or as -1, and is left out."""
    return [int(word) for word in _text(path).split() if word.isdecimal()]


def _text(path: str) -> str:
    with contextlib.suppress(OSError), open(path, encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""
