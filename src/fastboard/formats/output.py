"""Output files that appear whole or not at all."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterable
from typing import TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]


def write_whole(path: PathLike, chunks: Iterable[bytes]) -> None:
    """Write beside `path`, then rename, so that an earlier file survives any failure."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as file:
                file.writelines(chunks)
        else:
            _replace(os.path.realpath(path), chunks)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: str, chunks: Iterable[bytes]) -> None:
    replacing = os.path.exists(target)
    if replacing and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(target), f".fastboard-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as file:
            if replacing:
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.writelines(chunks)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)
