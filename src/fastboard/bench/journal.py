"""A worker's record of its calls, which outlasts its crash or its hang.

It is a mapped file. A pipe would wake the reader, and even a plain write slows the timed call that
follows it.
"""

import io
import mmap
import os
import pickle
import struct
from typing import IO, Any

_END = struct.Struct("Q")  # the file begins with the offset at which its entries end
_FIRST_BYTES = 2**16


class Journal:
    """The worker and its parent each have one, on the same unbuffered file."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._map = self._mapped(_FIRST_BYTES)

    @property
    def end(self) -> int:
        return int(_END.unpack_from(self._map)[0])

    def clear(self) -> None:
        _END.pack_into(self._map, 0, _END.size)

    def add(self, entry: object) -> None:
        start, data = self.end, pickle.dumps(entry, pickle.HIGHEST_PROTOCOL)
        end = start + len(data)
        self._reach(end)
        self._map[start:end] = data
        _END.pack_into(self._map, 0, end)

    def entries(self) -> list[Any]:
        end, found = self.end, []
        self._reach(end)
        stream = io.BytesIO(self._map[_END.size : end])
        while stream.tell() < end - _END.size:
            found.append(pickle.load(stream))
        return found

    def close(self) -> None:
        self._map.close()
        self._file.close()

    def _reach(self, end: int) -> None:
        if end > len(self._map):
            self._map.close()
            self._map = self._mapped(2 * end)

    def _mapped(self, size: int) -> mmap.mmap:
        """Zeros are written, so that a full disk is an error here and no crash later."""
        while (lacking := size - self._file.seek(0, os.SEEK_END)) > 0:
            self._file.write(bytes(lacking))
        return mmap.mmap(self._file.fileno(), size)
