"""The standard streams, set up so that no state of theirs can change the exit status."""

import errno
import io
import os
import sys
from typing import Any, TextIO


def prepare() -> None:
    if sys.stdout is None:  # closed: a result must then fail to be written
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for name in "COLUMNS", "LINES":  # Rich would believe a size of 0, and print nothing
        size = os.environ.get(name, "")
        if not (size.isdecimal() and int(size) > 0):
            os.environ.pop(name, None)
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def outlast_the_reader() -> None:
    """Once a pipe's reader has left, drop what is printed, and work on to the true status."""
    old = sys.stdout
    if isinstance(old, io.TextIOWrapper) and not old.isatty() and not old.seekable():
        pipe = io.BufferedWriter(_Pipe(old.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, old.encoding, old.errors)


def reader_has_left(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return error.filename in (None, "/dev/stdout") and (error.errno == errno.EPIPE or on_windows)


def discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def finish() -> None:
    """Python would try a failed stream again at exit, complain, and exit 120."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            discard(stream)


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if reader_has_left(error):
                return len(data)
            raise
