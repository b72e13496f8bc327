"""Why an entrant's program failed, in one line."""

import re

from ..judge.grading import Grade
from ..judge.verdict import Verdict
from ..language import Message, _
from ..printable import printable
from .findings import excerpt, how_it_ended, names_hint

_PYTHON_FRAME = re.compile(r'^ *File "(?:.*[/\\])?(?P<file>.*)", line (?P<line>[0-9]+).*', re.M)
_ERROR_WORD = re.compile("error|exception|fatal|undefined|错误", re.IGNORECASE)


def reason(graded: Grade) -> str:
    """In one line, what the verdict and the board do not tell."""
    cause = _cause(graded)
    if denial := graded.finding.denial if graded.finding else graded.denial:
        return f"{cause} ({printable(str(denial))})" if cause else printable(str(denial))
    return cause


def _cause(graded: Grade) -> str:
    if isinstance(graded.why_unbuilt, Message):
        return printable(str(graded.why_unbuilt))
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
