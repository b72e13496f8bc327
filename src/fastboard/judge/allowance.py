"""Which of the user's files a source may use, besides what its language needs."""

import contextlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .confinement import entries_of

_CODE_SUFFIXES = (
    *(".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tcc", ".tpp"),
    *(".c", ".cc", ".cpp", ".cxx", ".o", ".pas", ".pp", ".ppu", ".py", ".pyc", ".so", ".java"),
)
_MOST_SEARCHED = 2**20  # bytes of each file


@dataclass(frozen=True)
class Allowance:
    home: Path | None = None  # where its headers, units, modules and classes are looked for
    own: Collection[Path] = ()  # the files and folders that it may read
    private: Collection[Path] = ()  # kept from it, even inside a folder that it may read
    python_packages: bool = False

    @classmethod
    def of_a_lone_source(cls, source: Path, private: Collection[Path]) -> Self:
        """Its folder may be the home folder, so it gets only the code there that it names."""
        return cls(source.absolute().parent, _code_named_by(source), private, python_packages=True)


def _code_named_by(source: Path) -> list[Path]:
    """Directly, or by way of other such code. A subfolder is entered only if it is named too."""
    found, words = [], {"__init__", *_words_in(source)}
    unnamed = set(entries_of(source.absolute().parent))
    while named := [path for path in unnamed if _words(path.name.partition(".")[0]) <= words]:
        unnamed.difference_update(named)
        for path in named:
            if path.suffix.lower() in _CODE_SUFFIXES and path.is_file():
                found.append(path)
                words |= _words_in(path)
            elif not path.name.startswith("."):
                unnamed.update(entries_of(path))
    return found


def _words_in(path: Path) -> set[str]:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return _words(file.read(_MOST_SEARCHED).decode(errors="replace"))
    return set()


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
