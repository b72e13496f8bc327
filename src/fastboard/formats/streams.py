"""Reading from anything that has `read`: a file, a pipe, a terminal or a user's own object."""

import contextlib
from collections.abc import Iterator
from typing import Any, Protocol

CHUNK = 2**16  # stays in the cache between reading, decoding and scanning


class Readable(Protocol):
    def read(self, size: int, /) -> Any: ...


def read_fully(file: Readable, size: int) -> Any:
    """Short only at the end of the file, which one call of `read` does not promise."""
    data = file.read(size)
    while data and len(data) < size and (more := file.read(size - len(data))):
        data = data + more
    return data


class Rereadable:
    """A file's head, and then its chunks, as often as they are asked for."""

    def __init__(self, file: Any, head_size: int) -> None:
        self._file = file
        self.typed: bool = hasattr(file, "isatty") and file.isatty()
        self.head = file.readline() if self.typed else read_fully(file, head_size)
        self._after_head = None
        with contextlib.suppress(AttributeError, OSError):
            self._after_head = file.tell() if file.seekable() else None
        self._kept: list[Any] = []  # a pipe cannot be read twice

    def chunks(self) -> Iterator[Any]:
        chunk = self.head
        while chunk:
            if self._after_head is None:
                self._kept.append(chunk)
            yield chunk
            chunk = self._file.readline() if self.typed else self._file.read(CHUNK)

    def again(self) -> Iterator[Any]:
        if self._after_head is None:
            return iter(self._kept)
        self._file.seek(self._after_head)
        return self.chunks()
