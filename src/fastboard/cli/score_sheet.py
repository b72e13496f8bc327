"""A class's grades as a CSV file that Excel reads rightly."""

from collections.abc import Sequence

from ..formats.spreadsheet import as_text, is_shown_as_written, write_csv
from ..judge.grading import Grade
from ..judge.stored import natural_order
from ..language import _
from .findings import excerpt, save_input
from .reasons import reason

_LONGEST_EXCEL_CELL = 32767


class ScoreSheet:
    def __init__(self, tests: Sequence[str]) -> None:
        self._tests = tests
        self._rows: dict[str, list[object]] = {}

    def add(self, graded: Grade) -> None:
        self._rows[graded.name] = _row(graded)

    def save(self, path: str) -> None:
        titles = _("verdict"), _("counterexample"), _("expected"), _("actual"), _("reason")
        heading = [_("name"), _("score"), *map(as_text, self._tests), *titles]
        rows = [self._rows[name] for name in sorted(self._rows, key=natural_order)]
        write_csv(path, [heading, *rows])


def _row(graded: Grade) -> list[object]:
    row: list[object] = [as_text(graded.name), graded.score]
    row += [_(run.verdict.value) for run in graded.runs]
    row.append(_(graded.verdict.value))
    if graded.finding and (board := graded.finding.counterexample):
        run = graded.finding.run
        if len(board) > _LONGEST_EXCEL_CELL:
            board = as_text(save_input(run.case, None))
        printed = " ".join(excerpt(run.output, 3))
        is_number = is_shown_as_written(printed)
        row += [board, run.case.answer, printed if is_number else as_text(printed)]
    else:
        row += ["", "", ""]
    return [*row, as_text(reason(graded))]
