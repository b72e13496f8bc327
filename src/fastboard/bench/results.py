"""Results files: JSON, of which every released form stays readable, and CSV."""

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
from ..formats.spreadsheet import as_text, write_csv
from .machine import machine, versions
from .rows import Row, listed_rows

FORMAT, FORMAT_VERSION = "fastboard-bench", 1
_MOST_BYTES = 64 << 20
_NUMBER = int, float
# Far past anything measured, and near enough that no interval overflows.
_SHORTEST_SECONDS, _LONGEST_SECONDS, _WIDEST_SPREAD = 1e-12, 1e7, 1e12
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
    "samples": (list,),
}
_TIMES = "seconds", "median_seconds"
_OUR_OWN_TEXT = "date", "version"  # a program that reads the CSV wants these as they are


class Results(NamedTuple):
    machine: dict[str, object]
    versions: dict[str, str]
    rows: list[Row]


def _provenance(command: str | None) -> dict[str, str]:
    """The date with its time zone, and the command, which by default is this process's."""
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    return {"date": date, "command": command or shlex.join(sys.orig_argv)}


def save(rows: Iterable[Row], path: PathLike, *, command: str | None = None) -> None:
    """Write the rows of `run` as JSON, with the date, the command, the machine and the versions."""
    checked_suffix(path, ".json")
    results = Results(machine(), versions(), listed_rows(rows))
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **_provenance(command)}
    write_whole(path, [json.dumps(content | results._asdict(), indent=1).encode(), b"\n"])


def save_csv(rows: Iterable[Row], path: PathLike, *, command: str | None = None) -> None:
    """A line for each row, with the date and the command. The samples share one cell."""
    checked_suffix(path, ".csv")
    source = _provenance(command)
    records: list[dict[str, object]] = [{**row, **source} for row in listed_rows(rows)]
    keys = list(dict.fromkeys(key for record in records for key in record))
    write_csv(path, [keys, *([_cell(key, record.get(key)) for key in keys] for record in records)])


def _cell(key: str, value: object) -> object:
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, str) and key not in _OUR_OWN_TEXT:
        return as_text(value)
    return value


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
    return Results(content["machine"], content["versions"], listed_rows(content["rows"]))


def _bad_key(row: dict[str, Any]) -> str | None:
    for key, kinds in _KEYS.items():
        if key not in row or not isinstance(row[key], kinds):
            return key
    for key, kinds in _LATER_KEYS.items():
        if key in row and not isinstance(row[key], kinds):
            return key
    if row["status"] != "ok":
        return None
    checks = {
        **{key: _is_time(row.get(key)) for key in _TIMES},
        "samples": all(map(_is_time, row.get("samples", []))),
        "spread": isinstance(row.get("spread"), _NUMBER) and 0 <= row["spread"] < _WIDEST_SPREAD,
        "runs": 0 < row["runs"] <= sys.maxsize,
    }
    return next((key for key, is_good in checks.items() if not is_good), None)


def _is_time(value: object) -> bool:
    return isinstance(value, _NUMBER) and _SHORTEST_SECONDS < value < _LONGEST_SECONDS
