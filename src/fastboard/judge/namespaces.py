"""Namespaces for a supervisor, and so for all that it starts. They close what Landlock leaves open.

In them there is no network and no other process. Every mount is read-only but for one run's
folder, so that not even a file's mode or times can be changed.
"""

import contextlib
import os
import stat
from collections.abc import Iterator

from . import _linux

_REFUSED = 77  # an exit status


def enter() -> bool:
    """Returns in a descendant, while the caller waits for it; or in the caller, if refused.

    A system may refuse halfway, and there is no way back, so the caller itself never enters.
    """
    if child := os.fork():
        if (status := _exit_status(child)) != _REFUSED:
            os._exit(status)
        return False
    try:
        sockets = _bound_sockets()
        _unshare()
        if child := os.fork():  # only a child is in the new namespace of processes
            os._exit(_exit_status(child))
        _linux.set_read_only("/", True)
        _linux.mount_proc()
        _cover(sockets)
    except OSError:
        os._exit(_REFUSED)
    return True


@contextlib.contextmanager
def writable(folder: str) -> Iterator[None]:
    """Its mount is kept for the next run, since to unmount is slow."""
    try:
        _linux.set_read_only(folder, False)
    except OSError:  # it is no mount yet
        _linux.bind_mount(folder, folder)
        _linux.set_read_only(folder, False)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # the kernel may still be closing a file there
            _linux.set_read_only(folder, True)


def _unshare() -> None:
    user, group = os.geteuid(), os.getegid()
    if _linux.unshare_namespaces():
        same_ids = {
            "setgroups": "deny",
            "uid_map": f"{user} {user} 1",
            "gid_map": f"{group} {group} 1",
        }
        for name, text in same_ids.items():
            with open(f"/proc/self/{name}", "w") as file:
                file.write(text)


def _bound_sockets() -> set[str]:
    """The paths of Unix sockets, such as D-Bus's. Landlock guards them only from version 9."""
    with open("/proc/net/unix", "rb") as table:
        paths = (row.rstrip(b"\n").partition(b" /")[2] for row in table)
        return {"/" + os.fsdecode(path) for path in paths if path}


def _cover(sockets: set[str]) -> None:
    for path in sockets:
        with contextlib.suppress(OSError):  # it is gone, or out of our reach too
            if stat.S_ISSOCK(os.stat(path).st_mode):
                _linux.bind_mount(os.devnull, path)


def _exit_status(child: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
