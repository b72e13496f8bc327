"""A class's grades, for the terminal and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ..judge.grading import Grade
from ..judge.verdict import Verdict
from ..language import _
from ..picture.terminal import key_lines
from .findings import (
    SCREEN_WIDTH,
    excerpt,
    how_it_ended,
    names_hint,
    print_lines,
    save_input,
    verdict_style,
    verdict_text,
)
from .messages import printable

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
_PYTHON_FRAME = re.compile(r'^ *File "(?:.*[/\\])?(?P<file>.*)", line (?P<line>[0-9]+).*', re.M)
_ERROR_WORD = re.compile("error|exception|fatal|undefined|错误", re.IGNORECASE)
_GROUP = 5
_MOST_CELLS_ON_A_LINE = 10
_LONGEST_EXCEL_CELL = 32767


def print_scoreboard(grades: Sequence[Grade], tests: Sequence[str]) -> None:
    print_lines(*_table(grades, len(tests)), "", *_key(grades, tests))
    wrong = [each for each in grades if each.verdict != Verdict.ACCEPTED]
    if wrong:
        print_lines("", *(line for each in wrong for line in _fault(each)))


def scores_csv(grades: Sequence[Grade], tests: Sequence[str]) -> bytes:
    """The byte-order mark is how Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    titles = _("verdict"), _("counterexample"), _("expected"), _("actual"), _("reason")
    writer.writerow([_("name"), _("score"), *map(_inert, tests), *titles])
    for each in grades:
        row: list[object] = [_inert(each.name), each.score]
        row += [_(run.verdict.value) for run in each.runs]
        row.append(_(each.verdict.value))
        if each.finding and (board := each.finding.counterexample):
            run = each.finding.run
            if len(board) > _LONGEST_EXCEL_CELL:
                board = _inert(save_input(run.case, None))
            printed = " ".join(excerpt(run.output, 3))
            is_number = re.fullmatch(r"-?[0-9]{1,15}", printed)
            row += [board, run.case.answer, printed if is_number else _inert(printed)]
        else:
            row += ["", "", ""]
        writer.writerow([*row, _inert(_reason(each))])
    return text.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _table(grades: Sequence[Grade], count: int) -> Iterator[Text]:
    names = [_("name"), *(printable(each.name) for each in grades)]
    width = max(map(cell_len, names))
    names = [set_cell_size(name, width) for name in names]
    firsts = range(0, count, _GROUP)
    ruler = " ".join(str(first + 1).ljust(min(_GROUP, count - first)) for first in firsts)
    score = " " * (6 - cell_len(_("score"))) + _("score")
    yield Text(f"{names[0]} {score}  {ruler}  {_('verdict')}", "bold")
    for name, each in zip(names[1:], grades, strict=True):
        marks = [(_MARKS[run.verdict], verdict_style(run.verdict)) for run in each.runs]
        groups = (Text.assemble(*marks[first : first + _GROUP]) for first in firsts)
        row = Text(" ").join(groups)
        row.pad_right(len(ruler) - len(row))
        yield Text.assemble(f"{name} {each.score:6g}  ", row, "  ", verdict_text(each.verdict))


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
        yield Text(f"  {_reason(graded)}")
        return
    run = graded.finding.run
    text = _("; expected {answer}, actual {output}")
    printed = " ".join(excerpt(run.output, 3))
    yield title.append(text.format(answer=run.case.answer, output=printed))
    if reason := _reason(graded):
        yield Text(f"  {reason}")
    if len(run.case.lines) <= _MOST_CELLS_ON_A_LINE:
        yield Text("  " + _("input: {board}").format(board="  ".join(run.case.text.splitlines())))
    else:
        text = _("input: m={side}, n={cells}, saved as {name}")
        name = printable(save_input(run.case, None))
        yield Text("  " + text.format(side=run.case.side, cells=len(run.case.lines), name=name))


def _reason(graded: Grade) -> str:
    """In one line, what the verdict and the board do not tell."""
    if graded.finding is None:
        return _error_line(graded.why_unbuilt or "")
    run = graded.finding.run
    if graded.finding.wrong_names or run.verdict != Verdict.RUNTIME_ERROR:
        return names_hint(graded.finding)
    said = _error_line(run.errors.decode(errors="replace"))
    return _(": ").join(filter(None, [how_it_ended(run), said]))


def _error_line(said: str) -> str:
    """Python puts the place on a line of its own, above the source line and the error."""
    place = ""
    if frames := list(_PYTHON_FRAME.finditer(said)):
        place = f"{frames[-1]['file']}:{frames[-1]['line']}: "
        said = re.sub(r"(?m)^ .*", "", said[frames[-1].end() :])
    lines = [line.strip() for line in said.splitlines() if line.strip()]
    if not lines:
        return ""
    line = next(filter(_ERROR_WORD.search, lines), lines[0])
    return excerpt((place + line).encode(errors="replace"), 1)[0]
