"""A program as a contender: a whole process that reads contest text and prints the cost."""

import errno
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..judge.build import is_source
from ..judge.launch import Launch
from ..judge.scratch import Scratch
from .contender import Contender
from .worker import Failure, ending

_MOST_OUTPUT_BYTES = 4096


def program_contender(command: Sequence[str]) -> Contender:
    launch, name = Launch.typed(command), command[0]
    if shutil.which(name) is None:
        if is_source(name) and not name.endswith(".py"):
            raise InputError(f"{name} is a source file: build it, and give the program after --")
        cause = errno.EACCES if os.path.dirname(name) and os.path.exists(name) else errno.ENOENT
        raise InputError(launch.why_it_cannot_start(OSError(cause, os.strerror(cause))))
    program = _Program(launch)
    return Contender(program.printed_cost, renew=program.scratch_with, is_program=True)


class _Program:
    """As under `check`, it runs in a scratch folder, and may use chess.in and chess.out."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._scratch: Scratch | None = None

    def scratch_with(self, board: Path) -> Scratch:
        if self._scratch is None:  # beside the boards, so that it is removed with them
            self._scratch = Scratch(
                lambda: Path(tempfile.mkdtemp(dir=board.parent)), self._launch.home
            )
        self._scratch.clear()
        shutil.copyfile(board, self._scratch.input)
        return self._scratch

    def printed_cost(self, scratch: Scratch) -> int | str:
        words = self._launch.words_in(scratch.folder)
        with (
            scratch.input.open("rb") as text,
            subprocess.Popen(words, stdin=text, stdout=subprocess.PIPE, cwd=scratch.folder) as run,
        ):
            assert run.stdout
            printed = run.stdout.read(_MOST_OUTPUT_BYTES)
            if len(printed) == _MOST_OUTPUT_BYTES:
                run.kill()
            elif run.wait():
                raise Failure("error", f"{ending(run.returncode)}; `fastboard check` says more")
        if scratch.output.is_file():
            with scratch.output.open("rb") as file:
                printed = file.read(_MOST_OUTPUT_BYTES)
        try:
            return int(printed)
        except ValueError:
            return printed.decode(errors="replace")
