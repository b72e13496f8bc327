"""One time beside another: a contender and the baseline, or a run and an earlier one."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from .estimates import BETWEEN_RACES, WITHIN_A_RACE, Estimate, ratio
from .kinds import BoardKind
from .machine import machine
from .results import Results
from .rows import OUR_PROGRAM, REFERENCE, SCIPY, Row, is_users, kernel_of, listed_rows, time_of

INCONCLUSIVE = "inconclusive"
_BOARD_KEYS: Final = "seed", "boards", "cost"
_NO_ESTIMATE = None, None, None


class Comparison(NamedTuple):
    rows: list[Row]
    warnings: list[str]


def with_speed_ups(rows: list[Row], baseline: str | None = None) -> list[Row]:
    """One baseline serves every row."""
    name = _usual_baseline(rows) if baseline is None else baseline
    by_key = {key_of(row): row for row in rows}

    def over_baseline(row: Row) -> Row:
        theirs = by_key.get((row["task"], BoardKind.of(row), name))
        found = _ratio(theirs, row, WITHIN_A_RACE)
        value, low, high = (1.0, 1.0, 1.0) if found and row is theirs else found or _NO_ESTIMATE
        return {
            **row,
            "speed_up": value,
            "speed_up_low": low,
            "speed_up_high": high,
            "baseline": name,
        }

    return list(map(over_baseline, rows))


def compare(rows: Iterable[Row], earlier: Results) -> Comparison:
    """The rows of a run on this machine, each with its `ratio` and `change`.

    `ratio` is the typical time now over the earlier one, and `ratio_low` and `ratio_high` are
    the ends of its interval. `change` is "faster", "slower" or, if that holds 1, "inconclusive".
    """
    before = {key_of(row): row for row in listed_rows(earlier.rows)}
    pairs = [(row, before.get(key_of(row))) for row in listed_rows(rows)]
    warnings = [
        f"the machines differ in {name}: {earlier.machine.get(name)} then, {value} now"
        for name, value in machine().items()
        if earlier.machine.get(name) != value
    ]
    if {BoardKind.of(row) for row, _ in pairs} != set(map(BoardKind.of, before.values())):
        warnings.append("the boards differ: the runs have other sizes, densities or families")
    for name in _BOARD_KEYS:
        changes = ((old[name], row[name]) for row, old in pairs if old and old[name] != row[name])
        if change := next(changes, None):
            warnings.append("the boards differ: {} was {}, and is {}".format(name, *change))
            break
    return Comparison([_with_change(row, old) for row, old in pairs], warnings)


def gate_failures(compared: list[Row], most: float) -> Iterator[str]:
    """Why the user's contenders, or else ours, may not pass as at most so many times as slow."""
    ours = [row for row in compared if kernel_of(row) or row["solver"] == OUR_PROGRAM]
    for row in list(filter(is_users, compared)) or ours:
        where = f"{row['solver']} at {row['task']}, {BoardKind.of(row)},"
        if row["status"] != "ok":
            yield f"{where} has failed"
        elif row["ratio"] is None:
            yield f"{where} has no time in the earlier run"
        elif (low := row["ratio_low"]) and low > most:
            yield f"{where} takes {row['ratio']:.2f} times as long as before, past {most:g}"


def key_of(row: Row) -> tuple[str, BoardKind, str]:
    return row["task"], BoardKind.of(row), row["solver"]


def _usual_baseline(rows: list[Row]) -> str:
    """The first of the usual ones that has never failed."""
    solvers = {row["solver"]: kernel_of(row) for row in rows}
    failed = {row["solver"] for row in rows if row["status"] != "ok"}
    usual = [solver for solver in (OUR_PROGRAM, SCIPY, REFERENCE) if solver in solvers]
    slowest = next(filter(None, solvers.values()), "")  # the kernels race in that order
    usual += (solver for solver, kernel in solvers.items() if kernel == slowest)
    return next((solver for solver in usual if solver not in failed), usual[0])


def _ratio(row: Row | None, other: Row | None, drift: float) -> Estimate | None:
    if row and other and row["status"] == other["status"] == "ok":
        return ratio([time_of(row)], [time_of(other)], drift)
    return None


def _with_change(now: Row, old: Row | None) -> Row:
    found, change = _ratio(now, old, BETWEEN_RACES), None
    if found:
        change = "slower" if found.is_above(1) else "faster" if found.is_below(1) else INCONCLUSIVE
    value, low, high = found or _NO_ESTIMATE
    return {**now, "ratio": value, "ratio_low": low, "ratio_high": high, "change": change}
