"""Test cases in folders and zips, in the form that online judges take."""

import contextlib
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath
from typing import IO, NamedTuple

from ..errors import BoardError
from ..formats.output import write_whole
from ..formats.text import decoded, listed_cells
from .case import Case

_MOST_BYTES = 2**20
_ANSWER_SUFFIXES = ".out", ".ans"


class StoredCase(NamedTuple):
    name: str
    case: Case
    answers: dict[str, str]  # what each answer file beside it says


def read_cases(path: Path) -> list[StoredCase]:
    """One file, or the .in files of a folder or zip, in natural order."""
    if path.is_file() and path.suffix.lower() == ".zip":
        try:
            with zipfile.ZipFile(path) as archive:
                names = archive.namelist()
                return _read(path, _inputs(path, names), names, archive.open)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise ValueError(f"{path}: cannot read the zip: {error}") from None
    folder = path if path.is_dir() else path.parent
    names = [entry.name for entry in folder.iterdir() if entry.is_file()]
    inputs = _inputs(path, names) if path.is_dir() else [path.name]
    return _read(folder, inputs, names, lambda name: (folder / name).open("rb"))


def write_suite(path: Path, cases: Sequence[Case]) -> None:
    """chessN.in and chessN.out, in a zip if the name ends so and else in a folder."""
    files = {}
    for number, case in enumerate(cases, 1):
        files[f"chess{number}.in"] = case.text.encode()
        files[f"chess{number}.out"] = b"%d\n" % case.answer
    if path.suffix.lower() == ".zip":
        _write_new({path: _zipped(files)})
    else:
        _write_new({path / name: data for name, data in files.items()})


def _inputs(path: Path, names: list[str]) -> list[str]:
    """Hidden files are left out: macOS puts one beside every file in a zip."""
    inputs = [
        name
        for name in names
        if name.lower().endswith(".in") and not PurePath(name).name.startswith(".")
    ]
    if not inputs:
        raise ValueError(f"{path}: no .in files here")
    return sorted(inputs, key=lambda name: re.sub(r"\d+", lambda run: run[0].zfill(20), name))


def _read(
    place: Path, inputs: list[str], names: list[str], opener: Callable[[str], IO[bytes]]
) -> list[StoredCase]:
    def contents(name: str) -> bytes:
        with opener(name) as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise ValueError(f"{place / name}: past the limit of 1 MiB for a test file")
        return data

    stored = []
    for name in inputs:
        try:
            side, cells = listed_cells(contents(name))
        except BoardError as error:
            raise BoardError(f"{place / name}: {error}") from None
        lines = tuple((row - 1, column - 1, colour) for row, column, colour in cells)
        stem = os.path.splitext(name)[0]
        answers = {
            other: "".join(decoded([contents(other)])).strip()
            for other in names
            if other.startswith(stem) and other[len(stem) :].lower() in _ANSWER_SUFFIXES
        }
        stored.append(StoredCase(name, Case(f"the file {name}", side, lines), answers))
    return stored


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with its fixed date, a seed gives the same bytes
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _write_new(files: dict[Path, bytes]) -> None:
    """All of the files or none."""
    for path in files:
        if os.path.lexists(path):
            raise ValueError(f"{path} already exists; nothing was written")
    with contextlib.ExitStack() as undo:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(path.unlink, missing_ok=True)
            write_whole(path, [data])
        undo.pop_all()
