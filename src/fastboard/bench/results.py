"""The results file. Every format version that was released stays readable."""

import json
import os
import shlex
import sys
from collections.abc import Iterable
from datetime import datetime
from types import NoneType
from typing import Any, NamedTuple

from ..errors import InputError
from ..formats.names import checked_suffix
from ..formats.output import PathLike, write_whole
from .machine import machine, versions
from .rows import Row, listed_rows

FORMAT, FORMAT_VERSION = "fastboard-bench", 1
_MOST_BYTES = 64 << 20
_NUMBER = int, float
# What a comparison reads from each row, and from each whose status is ok.
_KEYS: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(["task", "family", "solver", "status"], (str,)),
    **dict.fromkeys(["size", "seed", "boards", "cost", "runs"], (int,)),
    "density": (*_NUMBER, NoneType),
}
# The first files lack these.
_LATER_KEYS: dict[str, tuple[type, ...]] = {
    "rows": (int,),
    "columns": (int,),
    "board": (str, NoneType),
}
_TIMES = "seconds", "median_seconds"


class Results(NamedTuple):
    machine: dict[str, object]
    versions: dict[str, str]
    rows: list[Row]


def provenance(command: str | None) -> dict[str, str]:
    """The date with its time zone, and the command, which by default is this process's."""
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    return {"date": date, "command": command or shlex.join(sys.orig_argv)}


def save(rows: Iterable[Row], path: PathLike, *, command: str | None = None) -> None:
    """Write the rows of `run` as JSON, with the date, the command, the machine and the versions."""
    checked_suffix(path, ".json")
    results = Results(machine(), versions(), listed_rows(rows))
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **provenance(command)}
    write_whole(path, [json.dumps(content | results._asdict(), indent=1).encode(), b"\n"])


def load(path: PathLike) -> Results:
    """Read what `save` or `fastboard bench -o` wrote."""
    name = os.fspath(path)
    with open(name, "rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise InputError(f"{name} is past the limit of {_MOST_BYTES >> 20} MiB for a results file")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f"{name} is not a results file; `fastboard bench -o FILE.json` writes one")
    if (version := content.get("format_version")) != FORMAT_VERSION:
        raise InputError(
            f"{name} has format version {version!r}, and this fastboard reads {FORMAT_VERSION}"
        )
    for key, kind in ("machine", dict), ("versions", dict), ("rows", list):
        if not isinstance(content.get(key), kind):
            raise InputError(f"{name} is damaged: {key!r} is missing or wrong")
    for number, row in enumerate(content["rows"], 1):
        if bad := _bad_key(row if isinstance(row, dict) else {}):
            raise InputError(f"{name} is damaged: {bad!r} is missing or wrong in row {number}")
    return Results(content["machine"], content["versions"], content["rows"])


def _bad_key(row: dict[str, Any]) -> str | None:
    for key, kinds in _KEYS.items():
        if key not in row or not isinstance(row[key], kinds):
            return key
    for key, kinds in _LATER_KEYS.items():
        if key in row and not isinstance(row[key], kinds):
            return key
    for key in (*_TIMES, "spread") if row["status"] == "ok" else ():
        value = row.get(key)
        if not isinstance(value, _NUMBER) or not 0 <= value < sys.float_info.max:
            return key
        if key in _TIMES and value == 0:
            return key
    return None
