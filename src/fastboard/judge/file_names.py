"""Finding out whether a program fails because it opens a file by the wrong name."""

import dataclasses
import re
from collections.abc import Sequence
from pathlib import Path

from ..formats.text import decoded
from .allowance import Allowance
from .build import build
from .compiling import CompileError
from .hunt import Finding
from .program import Program
from .runner import Runner
from .scratch import INPUT_NAME, OUTPUT_NAME
from .verdict import Verdict

_COMMENT_OR_FILE_NAME = re.compile(
    rb"""//.*|(?<=["'])[^"'\n]{0,200}?\b(in|out|ans)(?:put)?(?:\.txt)? ?(?=["'])""", re.IGNORECASE
)


def with_wrong_names(
    finding: Finding,
    program: Program,
    runner: Runner,
    source: Path,
    flags: Sequence[str],
    allowance: Allowance,
) -> Finding:
    """A name may stand in dead code, so it is blamed only if a copy with the right one passes."""
    wrong: dict[str, None] = {}

    def mended(match: re.Match[bytes]) -> bytes:
        if not match[1] or b"." not in match[0]:
            return match[0]
        right = (INPUT_NAME if match[1].lower() == b"in" else OUTPUT_NAME).encode()
        if match[0] not in (right, b"./" + right):
            wrong["".join(decoded([match[0]]))] = None
        return right

    data = _COMMENT_OR_FILE_NAME.sub(mended, source.read_bytes())
    if not wrong or finding.run.verdict == Verdict.UNSTEADY:
        return finding
    copy = runner.new_folder() / source.name
    copy.write_bytes(data)
    try:
        launch = build(runner, copy, flags, program.limits.megabytes, allowance)
    except CompileError:
        return finding
    run = Program(runner, launch, program.limits, program.file_io).judge(finding.run.case)
    if run.passed and run.seconds < program.limits.seconds / 2:  # and not by luck with the clock
        return dataclasses.replace(finding, wrong_names=tuple(wrong))
    return finding
