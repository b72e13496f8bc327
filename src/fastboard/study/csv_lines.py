"""A study's rows as lines of CSV. Changing them would strand users' files."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..board.arrays import UNREACHABLE, Cell
from .cost_table import ROW, Point, Solved
from .question import Question

# The last is a word, so that no line that is cut short can pass for a whole one.
COLUMNS = [*(ROW.names or ()), *Question._fields]
HEADER = ",".join(COLUMNS) + "\n"
ROWS_A_CHUNK = 2**16


def point_cells(point: Point) -> list[str]:
    return [*map(str, point.shape), repr(point.density)]


def question_cells(question: Question) -> list[str]:
    start, goal, limit, yellow, solvable = question
    limit_text = "" if limit is None else str(limit)
    return [_end_text(start), _end_text(goal), limit_text, repr(yellow), str(solvable).lower()]


def _end_text(end: Cell | str) -> str:
    """Without the brackets, a spreadsheet would take -1 -1 for a sum."""
    return end if isinstance(end, str) else "[{} {}]".format(*end)


def row_chunks(question: Question, news: Iterable[Solved]) -> Iterator[bytes]:
    """No cell needs quotes, so one format serves many lines, far quicker than csv.writer."""
    for point, seeds, costs in news:
        line = ",".join([*point_cells(point), "%d", "%d", *question_cells(question)]) + "\n"
        for first in range(0, len(seeds), ROWS_A_CHUNK):
            part = slice(first, first + ROWS_A_CHUNK)
            numbers = np.column_stack([seeds[part], costs[part]])
            text = line.encode() * len(numbers) % tuple(numbers.ravel().tolist())
            yield text.replace(b",%d," % UNREACHABLE, b",,")
