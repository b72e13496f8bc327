"""A judge's findings as text: on one screen, and in colour on a terminal."""

import itertools
import math
import os
import re
import signal
import sys
import tempfile

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from ..formats.output import write_whole
from ..judge.case import Case
from ..judge.hunt import Finding
from ..judge.program import ANSWER_LIMIT, DISK_LIMIT, Program
from ..judge.verdict import MEGABYTE, Run, Verdict
from ..language import Message, _
from ..picture.terminal import print_lines, render_lines
from ..printable import printable
from .show import caption, solved_scene

_SCREEN_LINES = 22  # 24, less a note and the prompt
SCREEN_WIDTH = 80
_LABEL_WIDTH = 10
_INPUT_WIDTH = 14
_COMPILER_LINES = 10


def verdict_text(verdict: Verdict) -> Text:
    return Text.assemble((_(verdict.value), verdict_style(verdict)))


def verdict_style(verdict: Verdict) -> str:
    if verdict in (Verdict.UNSTEADY, Verdict.BAD_TEST):
        return "bold yellow"
    return "green" if verdict == Verdict.ACCEPTED else "bold red"


def print_compile_error(said: str, denial: Message | None) -> None:
    """The first errors are the ones to mend."""
    lines = [_cut(line, 2 * SCREEN_WIDTH) for line in said.splitlines()]
    if len(lines) > _COMPILER_LINES:
        lines[_COMPILER_LINES:] = ["..."]
    if denial:
        lines.append(printable(str(denial)))
    print_lines(verdict_text(Verdict.COMPILE_ERROR), *lines)


def print_finding(finding: Finding, program: Program) -> bool:
    """Tells whether the input was short enough to be shown."""
    run = finding.run
    head = [verdict_text(run.verdict), Text(names_hint(finding) or _history(finding))]
    if finding.denial:
        head.append(Text(printable(str(finding.denial))))
    if explanation := _explanation(run, program):
        head[0].append(_(": ") + explanation)
    if sys.stdout.isatty():  # which would break a line in the middle of a word
        head = [part for line in head for part in _wrapped(line, SCREEN_WIDTH)]
    tail = [
        *_labelled(_("Expected:"), [str(run.case.answer)], "green"),
        *_labelled(_("Actual:"), excerpt(run.output, 3), "red"),
    ]
    if run.errors.strip():
        tail += _labelled(_("Stderr:"), excerpt(run.errors, 6), "")
    room = _SCREEN_LINES - _height(head + tail) - 2
    fits = len(run.case.lines) + 2 <= room
    print_lines(*head, "", *_board_lines(run.case, room, fits), "", *tail)
    return fits


def save_input(case: Case, name: str | None) -> str:
    """With no name, among the temporary files, where nothing of the user's can be replaced."""
    if name is None:
        descriptor, name = tempfile.mkstemp(".in", "counterexample-")
        os.close(descriptor)
    write_whole(name, [case.text.encode()])
    return name


def excerpt(data: bytes, most_lines: int) -> list[str]:
    """Nothing that makes an answer wrong is hidden: not a byte-order mark, nor a leading space."""
    text = data.rstrip().decode(errors="replace").replace("\r\n", "\n")
    if not text:
        return [_("(nothing)")]
    lines = (f'"{text}"' if text[0].isspace() else text).split("\n")
    if len(lines) > most_lines:  # a traceback has its cause at one end
        lines[(most_lines - 1) // 2 : -(most_lines // 2)] = ["..."]
    return [
        _cut(line, SCREEN_WIDTH * (2 if index in (0, len(lines) - 1) else 1) - _LABEL_WIDTH)
        for index, line in enumerate(lines)
    ]


def names_hint(finding: Finding) -> str:
    if not finding.wrong_names:
        return ""
    text = _("It opens {names}. With the names chess.in and chess.out, it passes this board.")
    return text.format(names=printable(", ".join(f'"{name}"' for name in finding.wrong_names)))


def how_it_ended(run: Run) -> str:
    if run.status is not None and run.status < 0:
        text = _("signal {number} ({name})")
        return text.format(number=-run.status, name=_(signal.strsignal(-run.status) or "?"))
    return _("exit status {status}").format(status=run.status)


def _history(finding: Finding) -> str:
    case, origin = finding.run.case, finding.origin
    if finding.at_edge:
        return _(
            "It fails at m={side}, but passes with a row and a column fewer. Do the arrays reach "
            "the edge, the last row and column, and any neighbour past it that the program reads?"
        ).format(side=case.side)
    if case == origin or case.purpose != origin.purpose:
        text = _("The case tests: {purpose}").format(purpose=printable(_(case.purpose)))
        if case == origin:
            return text
        larger = _("It stands in for a larger failure: {purpose}.")
        return f"{text}\n{larger.format(purpose=printable(_(origin.purpose)))}"
    return _("It was shrunk from another board (m={side}, n={cells}: {purpose}).").format(
        side=origin.side, cells=len(origin.lines), purpose=printable(_(origin.purpose))
    )


def _explanation(run: Run, program: Program) -> str:
    match run.verdict:
        case Verdict.TIME_LIMIT:
            return _("still running after {seconds:g} s").format(seconds=program.limits.seconds)
        case Verdict.MEMORY_LIMIT:
            text = _("it needs over {megabytes} MB, stack included")
            return text.format(megabytes=program.limits.megabytes)
        case Verdict.RUNTIME_ERROR:
            return how_it_ended(run)
        case Verdict.OUTPUT_LIMIT:
            text = _("it wrote over {answer} MB of answer, or {disk} MB in all")
            return text.format(answer=ANSWER_LIMIT // MEGABYTE, disk=DISK_LIMIT // MEGABYTE)
        case Verdict.NO_OUTPUT if program.file_io:
            return _(
                "nothing is in chess.out. Check the name that the program opens, "
                "or leave out --file-io if it prints its answer."
            )
        case Verdict.NO_OUTPUT:
            return _("nothing was printed or is in chess.out. If it opens files, check the names.")
        case Verdict.UNSTEADY:
            return _(
                "it failed on this board, but passed when run again. "
                "Look for a variable that is never set, or a read outside an array."
            )
    return ""


def _board_lines(case: Case, room: int, with_input: bool) -> list[Text]:
    """The input, and the picture below it or beside it, as far as there is room."""
    if with_input:
        given = [Text(_("Input:"), "bold"), *map(Text, case.text.splitlines())]
    else:
        text = _("The input is too long to show: m={side}, n={cells}.")
        given = [Text(text.format(side=case.side, cells=len(case.lines)))]
    if case.side >= room:
        return given
    scene = solved_scene(case.board, (0, 0), (-1, -1))

    def picture(width: int) -> list[Text]:
        lines = [*render_lines(scene, width), Text(caption(scene))]
        return [part for line in lines for part in _wrapped(line, width)]

    if len(stacked := [*given, Text(), *picture(SCREEN_WIDTH)]) <= room:
        return stacked
    if with_input and len(beside := picture(SCREEN_WIDTH - _INPUT_WIDTH)) <= room:
        pairs = itertools.zip_longest(given, beside, fillvalue=Text())
        return [
            Text.assemble(left, " " * (_INPUT_WIDTH - left.cell_len), right) if right else left
            for left, right in pairs
        ]
    return given


def _wrapped(text: Text, width: int) -> list[Text]:
    lines = list(text.wrap(Console(), width))
    for line in lines:
        line.rstrip()
    return lines


def _height(texts: list[Text]) -> int:
    lines = (line for text in texts for line in text.plain.split("\n"))
    return sum(max(1, math.ceil(cell_len(line) / SCREEN_WIDTH)) for line in lines)


def _labelled(label: str, lines: list[str], style: str) -> list[Text]:
    labels = itertools.chain([label], itertools.repeat(""))
    return [
        Text.assemble((set_cell_size(name, _LABEL_WIDTH), "bold"), (line, style))
        for name, line in zip(labels, lines, strict=False)
    ]


def _cut(line: str, width: int) -> str:
    line = printable(re.sub(r"^\t", "    ", line[: width + 1]))
    return line if cell_len(line) <= width else set_cell_size(line, width - 3) + "..."
