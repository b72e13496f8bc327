"""The folder that a program runs in, so that it never runs among the user's own files."""

import contextlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from .supervisor import folder_bytes

INPUT_NAME, OUTPUT_NAME = "chess.in", "chess.out"
_MOST_COPIES = 256
_LARGEST_COPY = 2**22
_MOST_LITTER = 2**24


class Scratch:
    """It starts empty, or as a likeness of `model`, since a command may need what is there."""

    def __init__(self, new_folder: Callable[[], Path], model: Path | None) -> None:
        self._new_folder, self._model = new_folder, model
        self._make_anew()

    def clear(self) -> None:
        """After a run. A command keeps what it made, such as a cache, unless that is large."""
        if self._model is None:
            spoiled = not set(_names(self.folder)) <= {INPUT_NAME, OUTPUT_NAME}
        else:
            spoiled = folder_bytes(str(self.folder)) > self._bytes + _MOST_LITTER
        try:
            for path in self.input, self.output, self.stdout, self.stderr:
                path.unlink(missing_ok=True)
        except OSError:
            spoiled = True
        # A program may remove its folder, or change the folder's mode.
        if spoiled or not os.access(self.folder, os.R_OK | os.W_OK | os.X_OK):
            shutil.rmtree(self.root, ignore_errors=True)
            self._make_anew()

    def _make_anew(self) -> None:
        self.root = self._new_folder()
        self.folder, self.stdout, self.stderr = (self.root / name for name in ("run", "out", "err"))
        self.input, self.output = self.folder / INPUT_NAME, self.folder / OUTPUT_NAME
        self.folder.mkdir()
        if self._model is not None:
            _imitate(self._model, self.folder)
        self._bytes = folder_bytes(str(self.folder))


def _imitate(model: Path, folder: Path) -> None:
    """Small files are copied, the newest first. The rest are linked, where the system allows."""
    paths = [model / name for name in _names(model)]
    paths = [path for path in paths if path.name.lower() not in (INPUT_NAME, OUTPUT_NAME)]
    small = {}
    for path in paths:
        with contextlib.suppress(OSError):
            if path.is_file() and (facts := path.stat()).st_size <= _LARGEST_COPY:
                small[path] = facts.st_mtime
    copied = set(sorted(small, key=small.__getitem__)[-_MOST_COPIES:])
    for path in paths:
        with contextlib.suppress(OSError):
            if path in copied:
                shutil.copy2(path, folder)
            else:
                (folder / path.name).symlink_to(path, os.path.isdir(path))


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
