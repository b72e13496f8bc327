"""Output files that appear whole or not at all."""

import contextlib
import errno
import os
import re
import stat
from collections.abc import Iterable, Iterator
from typing import TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]

_DESCRIPTOR = r"(?:/dev|/proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d{1,9})"
_MOST_LINKS = 40


def write_whole(path: PathLike, chunks: Iterable[bytes]) -> None:
    """Write beside `path`, then rename, so that an earlier file survives any failure.

    A pipe, a device or an open descriptor is not ours to replace, and is written to as it is.
    """
    name = os.fsdecode(path)
    with errors_named(name):
        descriptor = _descriptor(name)
        if descriptor and descriptor["process"] in (None, str(os.getpid())):
            # Opening it again would lose its place in the file.
            with open(int(descriptor["number"]), "wb", closefd=False) as file:
                file.writelines(chunks)
        elif descriptor or not _is_replaceable(name):
            with open(name, "ab" if descriptor else "wb") as file:
                file.writelines(chunks)
        else:
            _replace(os.path.realpath(name), chunks)


@contextlib.contextmanager
def errors_named(name: str) -> Iterator[None]:
    """An error names the user's file, and not a draft or a lock."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def can_be_rewritten(path: PathLike) -> bool:
    """Whether a second `write_whole` replaces what the first wrote, and does not follow it."""
    name = os.fsdecode(path)
    return not _descriptor(name) and _is_replaceable(name)


def _descriptor(name: str) -> re.Match[str] | None:
    """The descriptor that a name such as /dev/stdout stands for. realpath would go past it."""
    for _ in range(_MOST_LINKS):
        folder, last = os.path.split(name)
        match = re.fullmatch(_DESCRIPTOR, os.path.join(os.path.realpath(folder), last))
        if match or not os.path.islink(name):
            return match
        name = os.path.join(folder, os.readlink(name))
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))


def _is_replaceable(name: str) -> bool:
    """A file, or a name for a new one. realpath would turn 'file/' into 'file'."""
    is_file_name = os.path.basename(name) not in ("", os.curdir, os.pardir)
    return is_file_name and (os.path.isfile(name) or not os.path.exists(name))


def _replace(target: str, chunks: Iterable[bytes]) -> None:
    replacing = os.path.exists(target)
    if replacing and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(target), f".fastboard-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as file:
            if replacing:
                _copy_access(os.stat(target), draft)
            file.writelines(chunks)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)


def _copy_access(earlier: os.stat_result, draft: str) -> None:
    if hasattr(os, "chown"):
        for owner in -1, earlier.st_uid:  # the group can often be kept where the owner cannot
            with contextlib.suppress(OSError):
                os.chown(draft, owner, earlier.st_gid)
    os.chmod(draft, stat.S_IMODE(earlier.st_mode))
