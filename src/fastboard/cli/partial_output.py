"""An output file that is saved again and again as long work goes on."""

import contextlib
import os
from collections.abc import Callable

from ..formats.output import can_be_rewritten
from ..language import _
from .messages import note


class PartialOutput:
    """A part never replaces an earlier file. It is kept beside it, as `name.partial.ext`."""

    def __init__(self, name: str, write: Callable[[str], None]) -> None:
        self.name, self._write = name, write
        stem, suffix = os.path.splitext(name)
        is_taken = os.path.isfile(name) and can_be_rewritten(name)
        self._part_name = f"{stem}.partial{suffix}" if is_taken else name
        self._has_saved_part = False

    def save_part(self) -> None:
        if can_be_rewritten(self._part_name):  # a pipe is written only once, at the end
            self._write(self._part_name)
            self._has_saved_part = True

    def finish(self, *, is_whole: bool) -> None:
        self._write(self.name if is_whole else self._part_name)
        if self._part_name == self.name:
            return
        if not is_whole:
            text = _("{name} is left as it was, and the finished rows are in {part}")
            note(text.format(name=self.name, part=self._part_name))
        elif self._has_saved_part:
            with contextlib.suppress(FileNotFoundError):
                os.remove(self._part_name)
