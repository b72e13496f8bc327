"""Why a source fails: a fault of the machine, a wrong file name, or its confinement."""

import dataclasses
import re

from ..formats.text import text_of
from .build import build, require_programs_run
from .compiling import CompileError, Submission
from .denials import denial_hint
from .hunt import Finding, investigate
from .program import Program
from .scratch import INPUT_NAME, OUTPUT_NAME
from .verdict import Run, Verdict

_COMMENT_OR_FILE_NAME = re.compile(
    rb"""//.*|(?<=["'])[^"'\n]{0,200}?\b(in|out|ans)(?:put)?(?:\.txt)? ?(?=["'])""", re.IGNORECASE
)


def diagnose(submission: Submission, program: Program, failure: Run) -> Finding:
    """`investigate`, with the hints that only the source can give."""
    if failure.verdict == Verdict.RUNTIME_ERROR:
        require_programs_run(submission, program.limits)
    finding = investigate(program, failure)
    said = (finding.run.errors + finding.run.output).decode(errors="replace")
    return dataclasses.replace(
        finding,
        wrong_names=_wrong_names(submission, program, finding.run),
        denial=denial_hint(submission, said),
    )


def _wrong_names(submission: Submission, program: Program, failure: Run) -> tuple[str, ...]:
    """A name may stand in dead code, so it is blamed only if a copy with the right one passes."""
    wrong: dict[str, None] = {}

    def mended(match: re.Match[bytes]) -> bytes:
        if not match[1] or b"." not in match[0]:
            return match[0]
        right = (INPUT_NAME if match[1].lower() == b"in" else OUTPUT_NAME).encode()
        if match[0] not in (right, b"./" + right):
            wrong[text_of(match[0])] = None
        return right

    data = _COMMENT_OR_FILE_NAME.sub(mended, submission.source.read_bytes())
    if not wrong or failure.verdict == Verdict.UNSTEADY:
        return ()
    copy = submission.runner.new_folder() / submission.source.name
    copy.write_bytes(data)
    try:
        launch = build(dataclasses.replace(submission, source=copy))
    except CompileError:
        return ()
    run = Program(submission.runner, launch, program.limits, program.file_io).judge(failure.case)
    if run.passed and run.seconds < program.limits.seconds / 2:  # and not by luck with the clock
        return tuple(wrong)
    return ()
