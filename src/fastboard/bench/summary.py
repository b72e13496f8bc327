"""Each solver's figures at each size, over all the kinds of board."""

from collections.abc import Iterable
from statistics import geometric_mean
from typing import NamedTuple

from .results import Row, listed_rows


class Summary(NamedTuple):
    task: str
    size: int
    solver: str
    rows: list[Row]

    def values(self, key: str) -> list[float]:
        """One for each kind of board, or none if any is missing."""
        values = [row[key] for row in self.rows]
        return [] if None in values else values

    def mean(self, key: str) -> float | None:
        values = self.values(key)
        return geometric_mean(values) if values else None


def summaries(rows: Iterable[Row]) -> list[Summary]:
    groups: dict[tuple[str, int, str], list[Row]] = {}
    for row in listed_rows(rows):
        groups.setdefault((row["task"], row["size"], row["solver"]), []).append(row)
    return [Summary(*key, group) for key, group in groups.items()]
