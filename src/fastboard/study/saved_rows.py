"""A study's file, as it was written or as a spreadsheet, an editor or `cat` has left it."""

import csv
import io
import re
import reprlib
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import webencodings

from ..board.arguments import probability
from ..board.arrays import UNREACHABLE
from ..errors import InputError
from ..formats.decimals import whole_decimal
from .cost_table import SEEDS_END, CostTable, Point, Solved
from .csv_lines import COLUMNS, HEADER, point_cells, question_cells

_LONGEST_HEADER = 1000
_NO_VALUE = "", "na", "nan"
_DRAWS = 2**32  # the generator tells probabilities apart to one part in so many
_ROUNDED_WITHIN = 1e-9  # a spreadsheet may save only nine decimals


class SavedRows:
    """The rows of a file that answers the table's question. Any other file is an InputError.

    `is_clean` says whether the file may be added to as it stands.
    """

    def __init__(self, file: BinaryIO, table: CostTable) -> None:
        self._table = table
        self._costs: dict[Point, dict[int, int]] = {}
        self._costs_by_text: dict[tuple[str, ...], dict[int, int]] = {}
        self._line_number = 0
        head = file.read(len(HEADER))
        self.is_clean = head == HEADER.encode()
        file.seek(0)
        encoding = webencodings.decode(head, "utf-8")[1].codec_info.name
        with io.TextIOWrapper(file, encoding, "replace") as text:
            self._read(text)
        self.is_clean &= self._line_number == 1 + sum(map(len, self._costs.values()))

    def rows(self) -> Iterator[Solved]:
        for point, costs in self._costs.items():
            yield Solved(point, np.fromiter(costs, np.int64), np.fromiter(costs.values(), np.int64))

    def _read(self, text: io.TextIOBase) -> None:
        header = "\n"
        while header and not header.strip("\ufeff \t\n,;"):
            header = text.readline(_LONGEST_HEADER)
            self._line_number += 1
        if _is_torn_header(header):
            return
        header = header.lstrip("\ufeff")
        delimiter = max(",;\t", key=header.count)
        if (names := _tidied(next(csv.reader([header], delimiter=delimiter)))) != COLUMNS:
            raise InputError(_why_not_a_header(names))
        try:
            for cells in csv.reader(self._lines(text), delimiter=delimiter, strict=True):
                self._add(cells)
        except (csv.Error, InputError) as error:
            raise InputError(f"line {self._line_number}: {error}") from None

    def _lines(self, text: Iterator[str]) -> Iterator[str]:
        for line in text:
            self._line_number += 1
            if not line.endswith("\n"):
                self.is_clean = False
                if _is_torn_row(line) or _is_torn_header(line):
                    return
            yield line.lstrip("\ufeff")  # files that are joined keep their byte-order marks

    def _add(self, cells: list[str]) -> None:
        """What lines share, which is all but the seed and the cost, is checked only once."""
        shared = *cells[:3], *cells[5:]
        costs = self._costs_by_text.get(shared)
        if costs is None:
            tidied = _tidied(cells)
            if tidied in ([], COLUMNS):
                return
            self.is_clean &= cells[5:] == question_cells(self._table.question)
            point = self._checked_point(tidied)
            self.is_clean &= cells[:3] == point_cells(point)
            costs = self._costs_by_text[shared] = self._costs.setdefault(point, {})
        seed = _whole("seed", cells[3])
        cost = UNREACHABLE if cells[4].strip().lower() in _NO_VALUE else _whole("cost", cells[4])
        if costs.setdefault(seed, cost) != cost:
            raise InputError(f"an earlier line has another cost for this board, of seed {seed}")

    def _checked_point(self, cells: list[str]) -> Point:
        if len(cells) != len(COLUMNS):
            raise InputError(
                f"it has {len(cells)} cells, where a row has {len(COLUMNS)}; "
                "delete a line that was cut short, and its board is solved again"
            )
        rows, columns, density, _seed, _cost, start, goal, limit, yellow, solvable = cells
        question = self._table.question
        limit = "" if limit in _NO_VALUE else str(_whole("limit", limit))
        yellow = repr(_share("yellow", yellow, [question.yellow]))
        found = start, goal, limit, yellow, solvable
        for name, there, here in zip(
            question._fields, found, question_cells(question), strict=True
        ):
            if there != here:
                raise InputError(
                    f"it answers another question, with {name} {reprlib.repr(there or 'none')} "
                    f"where you ask for {here or 'none'!r}; ask as it does, or name another file"
                )
        shape = _whole("rows", rows), _whole("columns", columns)
        may_be_rounded = [] if self.is_clean else self._table.densities
        return Point(shape, _share("density", density, may_be_rounded))


def _tidied(cells: list[str]) -> list[str]:
    tidied = [cell.strip().lower() for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    return tidied


def _is_torn_header(line: str) -> bool:
    return HEADER[:-2].startswith(line)


def _is_torn_row(line: str) -> bool:
    """Of a line with no end. After a power cut, a file may end in zero bytes."""
    return bool(re.match(r"[\d\0]", line)) and not re.search("true|false", line, re.IGNORECASE)


def _why_not_a_header(names: list[str]) -> str:
    if {"density", "seed"} <= set(names):
        return f"columns have been added, removed or moved; a sweep's are {HEADER.strip()}"
    beginning = reprlib.repr(",".join(names))
    return f"it is not a sweep's file: it begins with {beginning}, and not {HEADER.strip()}"


def _whole(name: str, cell: str) -> int:
    number = int(cell) if cell.isdecimal() and len(cell) < 20 else whole_decimal(cell.strip())
    if number is None or number >= SEEDS_END or "-" in cell:
        raise InputError(
            f"{name} is {reprlib.repr(cell)}, not a whole number from 0 in plain digits"
        )
    return number


def _share(name: str, cell: str, asked: list[float]) -> float:
    """A spreadsheet rounds 0.1 + 0.2 to 0.3. Where the boards are the same, that is undone."""
    try:
        share = probability(name, float(cell.replace(",", ".")))
    except ValueError:
        raise InputError(f"{name} is {reprlib.repr(cell)}, not a number from 0 to 1") from None
    nearest = min(asked, key=lambda each: abs(each - share), default=share)
    if int(nearest * _DRAWS) == int(share * _DRAWS):
        return nearest
    if abs(nearest - share) < _ROUNDED_WITHIN:
        raise InputError(f"{name} {share} may be {nearest}, rounded; give both the same digits")
    return share
