"""Finding each entrant's program in a class's folder."""

import collections
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..language import _
from .build import SOURCE_SUFFIXES, is_source
from .stored import natural_order

_PROBLEM = "chess"
_TEST_FOLDERS = "test", "tests", "data", "cases"
_MOST_SAMPLES = 4  # an entrant may keep the paper's samples, and a board or two besides
_NOT_HANDED_IN = ".", "__"
# What systems and tools leave in a folder. Nothing else is passed over in silence.
_LITTER = re.compile(
    r"\._.*|\.DS_Store|\.git.*|\.fastboard-.*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
)


class Entrant(NamedTuple):
    name: str
    source: Path | None
    misnamed: tuple[str, ...] = ()  # what was handed in, if there is no source
    folder: Path | None = None  # the entrant's own, unless the source lies among classmates'


def find_entrants(folder: Path, warn: Callable[[str], None]) -> list[Entrant]:
    """NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp, in any language and any letter case."""
    sources: dict[str, list[Path]] = collections.defaultdict(list)
    misnamed: dict[str, list[Path]] = collections.defaultdict(list)
    for path in sorted(folder.iterdir()):
        if _LITTER.fullmatch(path.name):
            continue
        if path.name.startswith(_NOT_HANDED_IN):
            warn(_("{name} is left out: its name begins with . or __").format(name=path))
        elif _leads_out(path, path):
            warn(_link_warning(path))
        elif path.is_dir():
            try:
                inside = list(_sources_in(path))
                if links := [source for source in inside if _leads_out(source, path)]:
                    warn(_link_warning(links[0]))
                    inside = [source for source in inside if source not in links]
                if inside:
                    sources[path.name] += inside
                elif links:
                    continue
                elif inside := _misnamed_in(path):
                    misnamed[path.name] += inside
                else:
                    text = _(
                        "{name} is left out: it holds no chess.cpp, nor one in another language"
                    )
                    warn(text.format(name=path))
            except OSError as error:
                warn(f"{error.filename}: {_(str(error.strerror))}")
        elif is_source(path) and path.is_file():
            sources[path.stem].append(path)
        elif path.is_file() and _has_source_suffix(path):
            misnamed[_before_source_suffix(path)].append(path)
        else:
            text = _("{name} is left out: it is no source file; unpack or rename it to grade it")
            warn(text.format(name=path))
    if not sources and not misnamed:
        text = _("{folder}: no NAME.cpp, NAME/chess.cpp or NAME/chess/chess.cpp, in any language")
        raise InputError(text.format(folder=folder))
    entrants = []
    for name in sorted(sources | misnamed, key=natural_order):
        if name not in sources:
            found = tuple(path.relative_to(folder).as_posix() for path in misnamed[name])
            entrants.append(Entrant(name, None, found))
            continue
        source = min(sources[name], key=lambda path: SOURCE_SUFFIXES.index(path.suffix.lower()))
        if len(sources[name]) > 1 or name in misnamed:
            warn(_("{name} has several sources; {used} is graded").format(name=name, used=source))
        own_folder = None if source.parent == folder else folder / name
        entrants.append(Entrant(name, source, folder=own_folder))
    return entrants


def _leads_out(path: Path, entry: Path) -> bool:
    """Whether links lead from `path` to something that is not in this entry of the class."""
    return not Path(os.path.realpath(path)).is_relative_to(entry.parent.resolve() / entry.name)


def _link_warning(path: Path) -> str:
    text = _("{name} is left out: it is a link to {target}; put a copy there to grade it")
    return text.format(name=path, target=os.path.realpath(path))


def _sources_in(folder: Path, deeper: bool = True) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if deeper and path.name.lower() == _PROBLEM and path.is_dir():
            yield from _sources_in(path, deeper=False)
        elif path.is_file() and (
            path.name == "Main.java" or (path.stem.lower() == _PROBLEM and is_source(path))
        ):
            yield path


def _misnamed_in(folder: Path) -> list[Path]:
    """What looks meant as a program. A folder of tests has none, though it may hold a generator."""
    files = [
        path
        for pattern in ("*", "*/*", "*/*/*")
        for path in sorted(folder.glob(pattern))
        if path.is_file()
        and not any(part.startswith(_NOT_HANDED_IN) for part in path.relative_to(folder).parts)
    ]
    inputs = sum(path.suffix.lower() == ".in" for path in files)
    if inputs > _MOST_SAMPLES or (inputs and folder.name.lower() in _TEST_FOLDERS):
        return []
    return [
        path
        for path in files
        if _has_source_suffix(path)
        or (path.stem.lower() == _PROBLEM and path.suffix.lower() in ("", ".txt", ".exe"))
    ]


def _has_source_suffix(path: Path) -> bool:
    """Also before another, as in chess.cpp.txt."""
    return any(suffix.lower() in SOURCE_SUFFIXES for suffix in path.suffixes)


def _before_source_suffix(path: Path) -> str:
    while not is_source(path):
        path = Path(path.stem)
    return path.stem
