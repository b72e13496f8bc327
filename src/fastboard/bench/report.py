"""The rows as text: a table for each kind of board as it ends, and then the whole."""

import itertools
from collections.abc import Iterable, Iterator

from ..printable import printable
from .conclusion import conclusion
from .kinds import BoardKind
from .layout import INDENT, milliseconds, span, table, times, wrapped
from .machine import machine, versions
from .rows import OUR_PROGRAM, Row
from .summary import Summary, at_largest, baseline_in, summaries

# The later tables are not yet known when the first is printed, and should line up with it.
_RACE_WIDTHS, _CHANGE_WIDTHS = (17, 7, 7, 6, 8, 13), (17, 7, 7, 10, 11, 12)


class RaceReport:
    def __init__(self) -> None:
        self._baseline: str | None = None

    def more(self, new_rows: list[Row]) -> Iterator[str]:
        """For the rows that have ended since the last call."""
        for title, group in itertools.groupby(map(_printable_row, new_rows), _title):
            rows = list(group)
            baseline = rows[0]["baseline"]
            if self._baseline is None:
                yield from _opening(rows)
            elif baseline != self._baseline:
                yield ""
                yield from wrapped(
                    f"{self._baseline} has failed, so speed-ups are now over {baseline}."
                )
            self._baseline = baseline
            yield ""
            yield from wrapped(title)
            yield from _race_table(rows)
            yield from _notes(rows)
            yield from _memory_table(rows)

    def ending(self, all_rows: list[Row]) -> Iterator[str]:
        rows = list(map(_printable_row, all_rows))
        if "ratio" in rows[0]:
            yield from ["", "Beside the earlier run:"]
            for title, group in itertools.groupby(rows, _title):
                yield from ["", *wrapped(title), *_change_table(group)]
        for groups in at_largest(summaries(rows)):
            if len(groups[0].rows) > 1:
                yield ""
                yield from _summary(groups)
        yield ""
        for sentence in conclusion(rows):
            yield from wrapped(sentence)


def report(rows: list[Row]) -> Iterator[str]:
    """All of it at once."""
    whole = RaceReport()
    yield from whole.more(rows)
    yield from whole.ending(rows)


def _printable_row(row: Row) -> Row:
    def safe(text: str | None) -> str | None:
        return text and printable(text)

    return {
        **row,
        "solver": printable(row["solver"]),
        "note": safe(row["note"]),
        "board": safe(row["board"]),
        "counterexample": safe(row["counterexample"]),
        "baseline": safe(row["baseline"]),
    }


def _opening(rows: list[Row]) -> Iterator[str]:
    row = rows[0]
    yield from wrapped("{processor}; cores: {cores}; {system}".format_map(machine()))
    software = ", ".join(map(" ".join, versions().items()))
    yield from wrapped(f"{software}; seed {row['seed']}")
    yield "Milliseconds a board. Typical is the mean of the faster half of the runs."
    yield from wrapped(f"Each speed-up is over {row['baseline']}, by the typical times.")
    if any(each["solver"] == OUR_PROGRAM for each in rows):
        yield "A program's time is its whole process: starting, reading and searching."


def _race_table(rows: list[Row]) -> list[str]:
    def cells(row: Row) -> list[str]:
        if row["status"] != "ok":
            return [row["solver"], row["status"]]
        ends = span([row["speed_up_low"], row["speed_up_high"]])
        return [
            row["solver"],
            milliseconds(row["typical_seconds"]),
            milliseconds(row["seconds"]),
            f"{row['spread']:.0%}" if row["runs"] > 1 else "",
            times(row["speed_up"]),
            "" if row["solver"] == row["baseline"] else ends,
        ]

    titles = "solver", "typical", "best", "spread", "speed-up", "95% within"
    return table(titles, map(cells, rows), _RACE_WIDTHS)


def _notes(rows: list[Row]) -> Iterator[str]:
    for row in rows:
        if row["note"]:
            yield from wrapped(f"{row['solver']}:")
            yield from wrapped(INDENT * 2 + row["note"])
        if row["counterexample"]:  # a path is to be copied, so it is never wrapped
            yield f"{INDENT * 2}saved as {row['counterexample']}"


def _memory_table(rows: list[Row]) -> list[str]:
    cells = [
        [row["solver"], f"{row['peak_megabytes']:,.0f}", f"{row['added_megabytes']:,.1f}"]
        for row in rows
        if row["peak_megabytes"]
    ]
    return table(["memory", "peak MB", "added"], cells, _RACE_WIDTHS) if cells else []


def _change_table(rows: Iterable[Row]) -> list[str]:
    def cells(row: Row) -> list[str]:
        now, ratio = row["typical_seconds"], row["ratio"]
        if now is None or ratio is None:
            return [row["solver"], "", milliseconds(now), "", "", "no ratio"]
        both, ends = map(milliseconds, (now / ratio, now)), [row["ratio_low"], row["ratio_high"]]
        return [row["solver"], *both, f"{ratio:.2f}", span(ends), row["change"] or ""]

    titles = "solver", "then", "now", "time ratio", "95% within", "change"
    return table(titles, map(cells, rows), _CHANGE_WIDTHS)


def _summary(groups: list[Summary]) -> Iterator[str]:
    task, size, _, kinds = groups[0]
    yield f"{task}, {size}: geometric mean and range over the {len(kinds)} kinds of board"
    titles, baseline = ["solver", "typical", "range", "speed-up", "range"], baseline_in(groups)
    if any(group.values("added_megabytes") for group in groups):
        titles.append("added MB")

    def cells(group: Summary) -> list[str]:
        if group.has_failed:
            return [group.solver, "failed"]
        added = group.values("added_megabytes")
        return [
            group.solver,
            milliseconds(group.time().value),
            span(seconds * 1e3 for seconds in group.values("typical_seconds")),
            times(group.speed_up(baseline).value if baseline else None),
            span(group.values("speed_up")),
            *([f"{max(added):,.1f}"] if added else []),
        ]

    yield from table(titles, map(cells, groups))


def _title(row: Row) -> str:
    boards = f"cost {row['cost']}" if row["boards"] == 1 else f"{row['boards']} boards"
    return f"{row['task']}, {BoardKind.of(row)}, {boards}"
