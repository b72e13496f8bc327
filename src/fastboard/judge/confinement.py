"""Whether programs can be confined here, and the paths that one is then left with."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from . import _linux
from .supervisor import Access

_LEAST_LANDLOCK = 6  # of Linux 6.12, the first that stops signals


def can_confine() -> bool:
    return _linux.landlock_version() >= _LEAST_LANDLOCK


def access_to(
    readable: Iterable[Path], private: Iterable[Path], listable: Iterable[Path]
) -> Access:
    """Of the readable and private paths above a file, the nearest decides whether it can be read.

    Landlock can only allow, so a folder with something private in it is allowed entry by entry.
    """
    hidden = _real(private)
    above_hidden = {folder for path in hidden for folder in path.parents}
    allowed, opened_up, waiting = set(), set(), _real(readable)
    while waiting:
        path = waiting.pop()
        if path in hidden:
            continue
        if path in above_hidden:
            opened_up.add(path)
            waiting.update(entries_of(path))
        else:
            allowed.add(path)
    outermost = (path for path in allowed if allowed.isdisjoint(path.parents))
    return Access(sorted(map(str, outermost)), sorted(map(str, opened_up | _real(listable))))


def entries_of(folder: Path) -> list[Path]:
    """But for links, since a rule for a link would allow what it leads to."""
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        return [Path(entry) for entry in entries if not entry.is_symlink()]
    return []


def _real(paths: Iterable[Path]) -> set[Path]:
    return {Path(os.path.realpath(path)) for path in paths if os.path.exists(path)}
