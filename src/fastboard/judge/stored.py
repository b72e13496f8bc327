"""Reading the user's own test cases from a file, a folder or a zip."""

import collections
import contextlib
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from ..errors import InputError
from ..formats.strict import LONGEST_SIDE, MOST_COLOURED
from ..formats.text import listed_cells, text_of
from ..language import _
from .case import Case
from .verdict import MEGABYTE

_MOST_MEGABYTES = 64
_ANSWER_SUFFIXES = ".out", ".ans"
_UTF8_NAME = 0x800  # a flag of a zip's entry
_TITLE = re.compile(r'^.*[^\d\s,;，；"+＋\u200b\ufeff].*$', re.MULTILINE)
_FEWEST_NUMBERS = 5  # a header and a cell


class StoredCase(NamedTuple):
    name: str
    case: Case | None  # None if the file is bad
    remarks: list[str]  # why it is bad, or what is odd about it


class _File(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        try:
            with self.open() as file:
                data = file.read(_MOST_MEGABYTES * MEGABYTE + 1)
        except Exception as error:  # zipfile passes on whatever each decompressor raises
            raise InputError(_(getattr(error, "strerror", None) or str(error) or "?")) from None
        if len(data) > _MOST_MEGABYTES * MEGABYTE:
            text = _("past the limit of {megabytes} MB for a test file")
            raise InputError(text.format(megabytes=_MOST_MEGABYTES))
        return data


def read_cases(path: Path) -> list[StoredCase]:
    """One file, or the .in files at any depth of a folder or zip. At least one must be good."""
    alone = []
    with contextlib.ExitStack() as stack:
        if path.is_dir():
            files = list(_files_under(path))
        elif path.suffix.lower() == ".zip":
            files = stack.enter_context(_files_in_zip(path))
        else:
            path.stat()
            files = [_on_disk(other, path.parent) for other in path.parent.iterdir()]
            alone = [_on_disk(path, path.parent)]
        inputs = alone or [file for file in files if _is_input(file.name)]
        answers = collections.defaultdict(list)
        for file in files:
            stem, suffix = os.path.splitext(file.name)
            if suffix.lower() in _ANSWER_SUFFIXES:
                answers[stem].append(file)
        stored = [
            each
            for file in sorted(inputs, key=lambda file: natural_order(file.name))
            for each in _cases_in(file, answers[os.path.splitext(file.name)[0]])
        ]
    if not stored:
        raise InputError(_("{path}: no .in files here").format(path=path))
    if not any(each.case for each in stored):
        raise InputError(stored[0].remarks[0])
    return stored


def files_of_tests(path: Path) -> list[Path]:
    """Those that hold the cases at `path`, or their answers."""
    if path.is_dir():
        files = [path / file.name for file in _files_under(path)]
    else:
        files = [other for other in path.parent.iterdir() if other.stem == path.stem]
    tests = [file for file in files if file.suffix.lower() in (".in", *_ANSWER_SUFFIXES)]
    return tests if path.is_dir() else [path, *tests]


def natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _is_input(name: str) -> bool:
    """Hidden files are left out: macOS puts one beside every file in a zip."""
    return name.lower().endswith(".in") and not PurePath(name).name.startswith(".")


def _on_disk(path: Path, root: Path) -> _File:
    return _File(path.relative_to(root).as_posix(), lambda: path.open("rb"))


def _files_under(root: Path) -> Iterator[_File]:
    seen, folders = set(), collections.deque([root])
    while folders:
        folder = folders.popleft()
        if folder.resolve() not in seen:  # links may lead in a circle
            seen.add(folder.resolve())
            for path in sorted(folder.iterdir()):
                if not path.is_dir():
                    yield _on_disk(path, root)
                elif not path.name.startswith("."):
                    folders.append(path)


@contextlib.contextmanager
def _files_in_zip(path: Path) -> Iterator[list[_File]]:
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        text = _("{path}: cannot read the zip: {cause}")
        raise InputError(text.format(path=path, cause=error)) from None
    with archive:
        entries = archive.infolist()
        yield [
            _File(name, partial(archive.open, entry))
            for name, entry in zip(_names_of(entries), entries, strict=True)
        ]


def _names_of(entries: list[zipfile.ZipInfo]) -> list[str]:
    """macOS writes UTF-8 and does not mark it. Other names are taken for a Chinese Windows's."""

    def names(encoding: str, errors: str) -> list[str]:
        return [
            entry.filename
            if entry.flag_bits & _UTF8_NAME
            else entry.orig_filename.encode("cp437").decode(encoding, errors)
            for entry in entries
        ]

    try:
        return names("utf-8", "strict")
    except UnicodeDecodeError:
        return names("gb18030", "replace")


def _cases_in(file: _File, answers: list[_File]) -> Iterator[StoredCase]:
    """Samples pasted one after another, each under its title, are each a case."""
    try:
        data = file.read()
    except InputError as error:
        yield StoredCase(file.name, None, [f"{file.name}: {error}"])
        return
    text = "\n".join(text_of(data).splitlines())
    parts = [part for part in _TITLE.split(text) if re.search(r"\d", part)]
    more = [part.encode() for part in parts[1:] if len(re.findall(r"\d+", part)) >= _FEWEST_NUMBERS]
    yield _stored_case(file.name, data, [] if more else answers)
    for number, sample in enumerate(more, 2):
        yield _stored_case(f"{file.name}#{number}", sample, [])


def _stored_case(name: str, data: bytes, answers: list[_File]) -> StoredCase:
    try:
        side, cells = listed_cells(data)
    except InputError as error:
        return StoredCase(name, None, [f"{name}: {error}"])
    lines = tuple((row - 1, column - 1, colour) for row, column, colour in cells)
    case = Case(_("the file {name}").format(name=name), side, lines)
    remarks = []
    for file in answers:
        try:
            said = text_of(file.read()).strip()
        except InputError as error:
            remarks.append(f"{file.name}: {error}")
            continue
        if said != str(case.answer):
            text = _("{name} says {said!r}, but the answer is {answer}")
            remarks.append(text.format(name=file.name, said=said[:20], answer=case.answer))
    if side > LONGEST_SIDE or len(lines) > MOST_COLOURED:
        text = _("{name} is past the contest's m ≤ {side}, n ≤ {cells}")
        remarks.append(text.format(name=name, side=LONGEST_SIDE, cells=MOST_COLOURED))
    return StoredCase(name, case, remarks)
