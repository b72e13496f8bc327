"""A class's grades in the terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ..judge.grading import Grade
from ..judge.stored import natural_order
from ..judge.verdict import Verdict
from ..language import _
from ..picture.terminal import key_lines, print_lines
from ..printable import printable
from .findings import (
    SCREEN_WIDTH,
    excerpt,
    save_input,
    verdict_style,
    verdict_text,
)
from .reasons import reason

_MARKS = {
    Verdict.ACCEPTED: ".",
    Verdict.WRONG_ANSWER: "W",
    Verdict.TIME_LIMIT: "T",
    Verdict.MEMORY_LIMIT: "M",
    Verdict.RUNTIME_ERROR: "R",
    Verdict.OUTPUT_LIMIT: "O",
    Verdict.NO_OUTPUT: "N",
    Verdict.COMPILE_ERROR: "C",
    Verdict.UNSTEADY: "U",
}
_GROUP = 5
_MOST_CELLS_ON_A_LINE = 10


class Scoreboard:
    """The columns are laid out first, so that each row can be printed as soon as it is known."""

    def __init__(self, entrants: Sequence[str], tests: Sequence[str]) -> None:
        self._tests = tests
        self._name_width = max(cell_len(printable(name)) for name in [_("name"), *entrants])
        self._firsts = range(0, len(tests), _GROUP)
        self._ruler = " ".join(
            str(first + 1).ljust(min(_GROUP, len(tests) - first)) for first in self._firsts
        )
        self._grades: list[Grade] = []

    def print_row(self, graded: Grade) -> None:
        heading = [] if self._grades else [self._heading()]
        self._grades.append(graded)
        marks = [(_MARKS[run.verdict], verdict_style(run.verdict)) for run in graded.runs]
        groups = (Text.assemble(*marks[first : first + _GROUP]) for first in self._firsts)
        row = Text(" ").join(groups)
        row.pad_right(len(self._ruler) - len(row))
        start = f"{self._padded(graded.name)} {graded.score:6g}  "
        print_lines(*heading, Text.assemble(start, row, "  ", verdict_text(graded.verdict)))

    def print_ending(self) -> None:
        """The key, and what is wrong with each program that has a row."""
        if not self._grades:
            return
        print_lines("", *_key(self._grades, self._tests))
        wrong = [each for each in self._grades if each.verdict != Verdict.ACCEPTED]
        wrong.sort(key=lambda each: natural_order(each.name))
        if wrong:
            print_lines("", *(line for each in wrong for line in _fault(each)))

    def _heading(self) -> Text:
        score = " " * (6 - cell_len(_("score"))) + _("score")
        return Text(f"{self._padded(_('name'))} {score}  {self._ruler}  {_('verdict')}", "bold")

    def _padded(self, name: str) -> str:
        return set_cell_size(printable(name), self._name_width)


def _key(grades: Sequence[Grade], tests: Sequence[str]) -> Iterator[Text]:
    seen = {run.verdict for each in grades for run in each.runs}
    key = (f"{mark} {_(verdict.value)}" for verdict, mark in _MARKS.items() if verdict in seen)
    yield from key_lines(key, SCREEN_WIDTH)
    if len(tests) == 1:
        text = _("The mark and the score are for {first}.")
    else:
        text = _("A mark for each test, {first} to {last}; the heading numbers them.")
    yield Text(printable(text.format(first=tests[0], last=tests[-1])))
    yield Text(_("The verdict also counts check's boards, which earn no points."))


def _fault(graded: Grade) -> Iterator[Text]:
    title = Text.assemble((printable(graded.name), "bold"), _(": "), verdict_text(graded.verdict))
    if graded.finding is None:
        yield title
        yield Text(f"  {reason(graded)}")
        return
    run = graded.finding.run
    text = _("; expected {answer}, actual {output}")
    printed = " ".join(excerpt(run.output, 3))
    yield title.append(text.format(answer=run.case.answer, output=printed))
    if why := reason(graded):
        yield Text(f"  {why}")
    if len(run.case.lines) <= _MOST_CELLS_ON_A_LINE:
        yield Text("  " + _("input: {board}").format(board="  ".join(run.case.text.splitlines())))
    else:
        text = _("input: m={side}, n={cells}, saved as {name}")
        name = printable(save_input(run.case, None))
        yield Text("  " + text.format(side=run.case.side, cells=len(run.case.lines), name=name))
