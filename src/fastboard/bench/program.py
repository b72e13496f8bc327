"""A program as a contender: a whole process that reads contest text and prints the cost."""

import shutil
import subprocess
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ..errors import InputError
from .contender import Contender
from .worker import Failure, ending

_MOST_OUTPUT_BYTES = 4096


def program_contender(command: Sequence[str]) -> Contender:
    if shutil.which(command[0]) is None:
        raise InputError(
            f"cannot start {command[0]!r}: there is no such program; "
            "no shell reads the command, and a program in this folder is ./NAME"
        )
    return Contender(partial(_printed_cost, list(command)), is_program=True)


def _printed_cost(command: list[str], file: Path) -> int | str:
    with (
        file.open("rb") as text,
        subprocess.Popen(command, stdin=text, stdout=subprocess.PIPE) as process,
    ):
        assert process.stdout
        printed = process.stdout.read(_MOST_OUTPUT_BYTES)
        if len(printed) == _MOST_OUTPUT_BYTES:
            process.kill()
        elif process.wait():
            raise Failure("error", ending(process.returncode))
    try:
        return int(printed)
    except ValueError:
        return printed.decode(errors="replace")
