"""Each solver's figures at each size, over all the kinds of board."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from ..board.arrays import Shape
from .estimates import Estimate, ratio, typical
from .kinds import BoardKind
from .rows import Row, kernel_of, listed_rows, time_of

_Key: TypeAlias = Literal["typical_seconds", "speed_up", "added_megabytes"]


class Size(NamedTuple):
    """A shape, or one of the user's boards, which is never averaged with others."""

    cells: int
    shape: Shape
    name: str

    def __str__(self) -> str:
        return self.name or "{}×{}".format(*self.shape)


class Summary(NamedTuple):
    task: str
    size: Size
    solver: str
    rows: list[Row]

    @property
    def threads(self) -> int | None:
        return self.rows[0]["threads"]

    @property
    def kernel(self) -> str | None:
        return kernel_of(self.rows[0])

    @property
    def has_failed(self) -> bool:
        return any(row["status"] != "ok" for row in self.rows)

    def time(self) -> Estimate:
        """It must not have failed."""
        return typical(list(map(time_of, self.rows)))

    def speed_up(self, other: "Summary") -> Estimate:
        """Neither may have failed."""
        return ratio(list(map(time_of, other.rows)), list(map(time_of, self.rows)))

    def values(self, key: _Key) -> list[float]:
        """One for each kind of board, or none if any is missing."""
        values = [value for row in self.rows if (value := row[key]) is not None]
        return values if len(values) == len(self.rows) else []


def summaries(rows: Iterable[Row]) -> list[Summary]:
    groups: dict[tuple[str, Size, str], list[Row]] = {}
    for row in listed_rows(rows):
        kind = BoardKind.of(row)
        size = Size(kind.cells, kind.shape, kind.name or "")
        groups.setdefault((row["task"], size, row["solver"]), []).append(row)
    return [Summary(*key, group) for key, group in groups.items()]


def baseline_in(table: list[Summary]) -> Summary | None:
    """Unless it has failed."""
    found = (each for each in table if each.solver == each.rows[0]["baseline"])
    return next((each for each in found if not each.has_failed), None)


def at_largest(groups: list[Summary]) -> list[list[Summary]]:
    """For each task, the solvers at its largest size, and on each of the user's boards."""
    tables: dict[tuple[str, Size], list[Summary]] = {}
    for group in groups:
        tables.setdefault((group.task, group.size), []).append(group)
    return [
        table
        for (task, size), table in tables.items()
        if size.name or size == max(other for of, other in tables if of == task and not other.name)
    ]
