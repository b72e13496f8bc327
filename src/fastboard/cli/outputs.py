"""Checks on the name of an output file, made before any work is done."""

import errno
import os


def refuse_unwritable(name: str | None) -> None:
    if name is not None and (fault := _fault(name)):
        raise OSError(fault, os.strerror(fault), name)


def _fault(name: str) -> int | None:
    if os.path.isdir(name):
        return errno.EISDIR
    target = name if os.path.exists(name) else os.path.dirname(name) or os.curdir
    if not (os.path.exists(name) or (name and os.path.isdir(target))):
        return errno.ENOENT
    # An open descriptor such as /dev/stdout can be written whoever owns what is behind it.
    return None if os.access(target, os.W_OK) or os.path.islink(name) else errno.EACCES
