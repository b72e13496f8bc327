"""Writing test cases to a folder or zip, in the form that online judges take."""

import contextlib
import io
import os
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..formats.output import write_whole
from ..language import _
from .case import Case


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
            raise InputError(_("{path} already exists; nothing was written").format(path=path))
    with contextlib.ExitStack() as undo:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(path.unlink, missing_ok=True)
            write_whole(path, [data])
        undo.pop_all()
