"""One contender's result at one task on one kind of board."""

import math
from collections.abc import Iterable
from typing import Any, NotRequired, TypedDict, cast, get_args

from .._core.kernels import KernelName
from .estimates import LogTime, log_time, log_time_of_summary

SCIPY, REFERENCE, OUR_PROGRAM = "scipy", "reference", "fastboard solve"
ALL_KERNELS: tuple[str, ...] = get_args(KernelName)  # a row may come from another processor


class Row(TypedDict):
    """docs/bench-method.md describes each key."""

    task: str
    size: int
    rows: int
    columns: int
    family: str
    density: float | None
    board: str | None
    seed: int
    boards: int
    cost: int
    solver: str
    threads: int | None
    status: str
    runs: int
    samples: list[float]
    seconds: float | None
    typical_seconds: float | None
    median_seconds: float | None
    spread: float | None
    cells_per_second: float | None
    speed_up: float | None
    speed_up_low: float | None
    speed_up_high: float | None
    baseline: str | None
    peak_megabytes: float | None
    added_megabytes: float | None
    note: str | None
    counterexample: str | None
    processor: str
    version: str
    ratio: NotRequired[float | None]
    ratio_low: NotRequired[float | None]
    ratio_high: NotRequired[float | None]
    change: NotRequired[str | None]


def listed_rows(rows: Iterable[Row]) -> list[Row]:
    """Iterating a DataFrame would give its labels."""
    listed = list(rows)
    if not all(isinstance(row, dict) for row in listed):
        raise TypeError("rows must be the list of dicts that `run` returns")
    return list(map(upgraded, listed))


def upgraded(stored: Any) -> Row:
    """A row of any release, with all of today's keys. What it holds is left as it is."""
    implied = {"rows": stored["size"], "columns": stored["size"], "samples": []}
    missing = [key for key in Row.__annotations__ if key in Row.__required_keys__ - stored.keys()]
    row = cast(Row, stored | {key: implied.get(key) for key in missing})
    if "typical_seconds" in missing and row["status"] == "ok":
        row["typical_seconds"] = math.exp(time_of(row).mean)
    return row


def time_of(row: Row) -> LogTime:
    """Its status must be ok."""
    if row["samples"]:
        return log_time(row["samples"])
    best, median, spread = row["seconds"], row["median_seconds"], row["spread"]
    assert best and median and spread is not None
    return log_time_of_summary(best, median, spread, row["runs"])


def is_users(row: Row) -> bool:
    """We know the threads of every function but the user's."""
    return row["threads"] is None and row["solver"] != OUR_PROGRAM


def kernel_of(row: Row) -> str | None:
    name = row["solver"].partition(", ")[0]
    return name if name in ALL_KERNELS and not is_users(row) else None
