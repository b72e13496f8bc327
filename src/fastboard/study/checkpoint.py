"""A study's file, held by one writer and added to line by line."""

import contextlib
import errno
import io
import itertools
import os
from collections.abc import Iterable, Iterator

import numpy as np

from ..errors import InputError
from ..formats.names import checked_suffix
from ..formats.output import PathLike, can_be_rewritten, errors_named, write_whole
from .cost_table import CostTable, Listener, Solved
from .csv_lines import HEADER, row_chunks
from .saved_rows import SavedRows


@contextlib.contextmanager
def checkpoint(path: PathLike, table: CostTable) -> Iterator[Listener]:
    """Records the file's rows in the table, and yields the listener that adds to the file."""
    name = os.fsdecode(path)
    checked_suffix(name, ".csv")
    if not can_be_rewritten(name):
        raise InputError(f"{name}: a study needs a regular file, which it can read again")
    with _sole_writer(name):
        if os.path.exists(name):
            _resume(name, table)
        else:
            write_whole(name, [HEADER.encode()])
        with open(name, "ab", buffering=0) as file:
            yield lambda news: _append(file, row_chunks(table.question, news))


@contextlib.contextmanager
def _sole_writer(name: str) -> Iterator[None]:
    """The lock is beside the file, which may be replaced, and which others may read meanwhile."""
    import filelock  # a study with no file is spared its import

    folder, last = os.path.split(os.path.realpath(name))
    lock = filelock.FileLock(os.path.join(folder, f".{last}.fastboard-lock"))
    with errors_named(name):
        os.stat(folder)  # or the library would make it
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise OSError(errno.EAGAIN, "another sweep is writing to this file") from None
    try:
        yield
    finally:
        # It must go while it is held. Windows refuses, and there the library removes it.
        with contextlib.suppress(OSError):
            os.remove(lock.lock_file)
        lock.release()


def _resume(name: str, table: CostTable) -> None:
    try:
        with open(name, "rb") as file:
            saved = SavedRows(file, table)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if not saved.is_clean:
        chunks = row_chunks(table.question, saved.rows())
        write_whole(name, itertools.chain([HEADER.encode()], chunks))
    for point, seeds, costs in saved.rows():
        if point in table.costs_at:
            is_asked = np.isin(seeds, table.seeds)
            table.record([Solved(point, seeds[is_asked], costs[is_asked])])


def _append(file: io.FileIO, chunks: Iterable[bytes]) -> None:
    """A write that fails leaves only whole lines."""
    data, written = b"".join(chunks), 0
    with errors_named(file.name):
        length = file.seek(0, os.SEEK_END)
        try:
            while written < len(data):
                written += file.write(data[written:])
        except OSError:
            file.truncate(length + data.rfind(b"\n", 0, written) + 1)
            raise
